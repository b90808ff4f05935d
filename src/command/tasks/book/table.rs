//! The keys and values of a plan, from a TOML file or from flags. Each knows its line.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use toml::de::{DeTable, DeValue};

use crate::command::failure::{Failure, name_of};

const LISTS: [&str; 3] = ["copyright", "against", "files"];
/// The keys whose values are not printed.
const NAMES: [&str; 4] = ["font", "against", "files", "column"];

#[derive(Clone)]
struct Entry {
    key: String,
    line: usize,
    /// One, or a list. Names of files need not be Unicode.
    values: Vec<OsString>,
}

#[derive(Clone, Default)]
pub(super) struct Table {
    /// None for flags.
    file: Option<PathBuf>,
    line: usize,
    entries: Vec<Entry>,
    tables: Vec<(String, Self)>,
}

impl Table {
    pub(super) fn parse(file: &Path, text: &str) -> Result<Self, Failure> {
        let ends = Vec::from_iter(text.match_indices('\n').map(|own| own.0));
        let line_at = |offset: usize| ends.partition_point(|&end| end < offset) + 1;
        let empty = Self { file: Some(file.to_owned()), line: 1, ..Self::default() };
        match DeTable::parse(text) {
            Ok(parsed) => empty.filled(parsed.get_ref(), &line_at),
            Err(error) => {
                let line = line_at(error.span().map_or(0, |span| span.start));
                Err(empty.fault_at(line, format_args!("this is not TOML: {}", error.message())))
            }
        }
    }

    fn filled(
        mut self,
        source: &DeTable<'_>,
        line_at: &dyn Fn(usize) -> usize,
    ) -> Result<Self, Failure> {
        let mut pairs = Vec::from_iter(source);
        pairs.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in pairs {
            let (line, key, mut values) =
                (line_at(key.span().start), key.get_ref().to_string(), Vec::new());
            let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
            for item in items {
                values.push(match item.get_ref() {
                    DeValue::String(text) => text.replace("\r\n", "\n"),
                    DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
                    DeValue::Float(number) => number.as_str().to_owned(),
                    DeValue::Boolean(truth) => truth.to_string(),
                    DeValue::Table(inner) => {
                        let line = line_at(item.span().start);
                        let table = Self { file: self.file.clone(), line, ..Self::default() };
                        self.tables.push((key.clone(), table.filled(inner, line_at)?));
                        continue;
                    }
                    _ => {
                        let cause = format!("{}: put the value in quotes", name_of(key));
                        return Err(self.fault_at(line, cause));
                    }
                });
            }
            let values = Vec::from_iter(values.into_iter().map(OsString::from));
            self.entries.extend((!values.is_empty()).then_some(Entry { key, line, values }));
        }
        Ok(self)
    }

    /// Adds values to a key.
    pub(super) fn put<V: Into<OsString>>(
        &mut self,
        key: &str,
        values: impl IntoIterator<Item = V>,
    ) {
        let values = Vec::from_iter(values.into_iter().map(Into::into));
        match self.entries.iter_mut().find(|entry| entry.key == key) {
            Some(entry) => entry.values.extend(values),
            None if values.is_empty() => {}
            None => self.entries.push(Entry { key: key.to_owned(), line: 0, values }),
        }
    }

    pub(super) fn put_table(&mut self, key: &str, table: Self) {
        self.tables.push((key.to_owned(), table));
    }

    pub(super) fn remove_tables(&mut self, key: &str) {
        self.tables.retain(|own| own.0 != key);
    }

    pub(super) fn tables<'t>(&'t self, key: &'t str) -> impl Iterator<Item = &'t Self> {
        self.tables.iter().filter(move |own| own.0 == key).map(|own| &own.1)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| &*entry.key)
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    fn values(&self, key: &str) -> impl Iterator<Item = &OsString> {
        self.entry(key).into_iter().flat_map(|entry| &entry.values)
    }

    pub(super) fn texts(&self, key: &str) -> Vec<String> {
        self.values(key).map(|value| value.to_string_lossy().into_owned()).collect()
    }

    /// The first key whose text has this letter, with its table.
    pub(super) fn text_with(&self, letter: char) -> Option<(&Self, &str)> {
        let has_it = |key: &&str| !NAMES.contains(key) && self.texts(key).concat().contains(letter);
        let own = self.keys().find(has_it).map(|key| (self, key));
        own.or_else(|| self.tables.iter().find_map(|inner| inner.1.text_with(letter)))
    }

    /// Those of a plan's file start from its directory.
    pub(super) fn paths(&self, key: &str) -> Vec<PathBuf> {
        let directory = self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let path = |name: &OsString| if name == "-" { name.into() } else { directory.join(name) };
        self.values(key).map(path).collect()
    }

    pub(super) fn read<T, E: Display>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        match &self.texts(key)[..] {
            [] => Ok(None),
            [text] => read(text).map(Some).map_err(|cause| self.fault(key, cause)),
            _ => Err(self.fault(key, "expected one value, and found a list")),
        }
    }

    pub(super) fn get<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, Failure> {
        self.read(key, str::parse)
    }

    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, Failure> {
        let fault = |text: &str| format!("expected a whole number, found `{}`", name_of(text));
        self.read(key, |text| text.parse().map_err(|_| fault(text)))
    }

    pub(super) fn is_set(&self, key: &str) -> Result<bool, Failure> {
        let truth = self.read(key, |text| text.parse().map_err(|_| "expected true or false"))?;
        Ok(truth.unwrap_or(false))
    }

    /// A misspelt key would otherwise be ignored in silence.
    pub(super) fn allow_only(&self, keys: &str, tables: &[&str]) -> Result<(), Failure> {
        if let Some(stray) = self.keys().find(|key| keys.split(", ").all(|known| known != *key)) {
            return Err(self.fault(stray, format_args!("the keys here are {keys}")));
        }
        self.allow_tables(tables)
    }

    pub(super) fn allow_tables(&self, tables: &[&str]) -> Result<(), Failure> {
        let Some((key, stray)) = self.tables.iter().find(|own| !tables.contains(&&*own.0)) else {
            return Ok(());
        };
        let cause = format!("{}: the tables are [[section]], [[page]] and [words]", name_of(key));
        Err(stray.fault("", cause))
    }

    /// At the key's line, or else at the table's own. A flag is named as it is typed.
    pub(super) fn fault(&self, key: &str, cause: impl Display) -> Failure {
        let Some(entry) = self.entry(key) else { return self.fault_at(self.line, cause) };
        let name =
            if self.file.is_some() { name_of(key) } else { format!("--{}", key.replace('_', "-")) };
        self.fault_at(entry.line, format_args!("{name}: {cause}"))
    }

    fn fault_at(&self, line: usize, cause: impl Display) -> Failure {
        let place = self.file.as_ref().map(|file| format!("{}:{line}: ", name_of(file)));
        Failure::Usage(format!("{}{cause}", place.unwrap_or_default()))
    }
}

/// A number or a truth value needs no quotes, if it reads back the same. TOML's numbers end at 2⁶³.
fn as_toml(value: &OsString) -> String {
    let text = value.to_string_lossy();
    if text.parse::<bool>().is_ok() || text.parse::<i64>().is_ok_and(|own| own.to_string() == text)
    {
        return text.into_owned();
    }
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// As TOML.
impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Entry { key, values, .. } in &self.entries {
            let values = Vec::from_iter(values.iter().map(as_toml)).join(", ");
            let is_list = LISTS.contains(&&**key);
            writeln!(f, "{key} = {}", if is_list { format!("[{values}]") } else { values })?;
        }
        self.tables.iter().try_for_each(|(key, table)| match &**key {
            "words" => write!(f, "\n[words]\n{table}"),
            "section" if table.entry("title").is_none() => {
                write!(f, "\n[[section]]\n{table}# title = \"A heading of your own\"\n")
            }
            _ => write!(f, "\n[[{key}]]\n{table}"),
        })
    }
}
