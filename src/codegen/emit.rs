//! Prints nested arrays of numbers as Rust statics.

/// A number, or an array of equally shaped values.
pub enum Value {
    Number(usize),
    Array(Vec<Value>),
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}

impl Value {
    fn greatest(&self) -> usize {
        match self {
            Self::Number(number) => *number,
            Self::Array(items) => items.iter().map(Self::greatest).max().unwrap_or(0),
        }
    }

    fn rust_type(&self, number: &str) -> String {
        match self {
            Self::Number(_) => number.to_owned(),
            Self::Array(items) => format!("[{}; {}]", items[0].rust_type(number), items.len()),
        }
    }

    /// An array of 81 numbers is laid out as a board; other arrays of numbers take one line.
    fn literal(&self, indent: &str) -> String {
        let items = match self {
            Self::Number(number) => return format!("{number:2}"),
            Self::Array(items) => items,
        };
        let inner = format!("{indent}    ");
        let literals: Vec<String> = items.iter().map(|item| item.literal(&inner)).collect();
        let per_line = match (&items[0], items.len()) {
            (Self::Array(_), _) => 1,
            (Self::Number(_), 81) => 9,
            (Self::Number(_), _) => return format!("[{}]", literals.join(", ")),
        };
        let lines: Vec<String> = literals
            .chunks(per_line)
            .map(|line| format!("{inner}{},\n", line.join(", ")))
            .collect();
        format!("[\n{}{indent}]", lines.concat())
    }
}

/// A documented `pub static`.
pub fn table(name: &str, documentation: &str, value: Value) -> String {
    let number = if value.greatest() > 255 { "u16" } else { "u8" };
    let (rust_type, literal) = (value.rust_type(number), value.literal(""));
    format!("\n/// {documentation}\npub static {name}: {rust_type} = {literal};\n")
}
