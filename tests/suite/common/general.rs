//! The general rules as their plain definitions, and random data for them.

use std::collections::BTreeSet;

use quickcheck::Gen;
use serde_json::{Value, json};

use super::arbitrary::below;
use super::definitions::{Filled, list, place, places};

pub const KEYS: [&str; 6] =
    ["relation", "linepattern", "weightedsum", "digitcount", "anyof", "allof"];
const SYMBOLS: &[u8] = b"0123456789ABCDEFG";

/// Of a, b and n.
type Meaning = fn(i32, i32, i32) -> bool;

pub const FORMULAS: [(&str, Meaning); 9] = [
    ("abs(a - b) >= 2", |a, b, _| (a - b).abs() >= 2),
    ("a<b and a%2==b%2", |a, b, _| a < b && a % 2 == b % 2),
    ("a + b * 2 > n + 1 || a = b", |a, b, n| a + b * 2 > n + 1 || a == b),
    ("not a / b == 2 and (a - b) % 3 != 2", |a, b, _| {
        (a != 2 * b || b == 0) && (a - b).rem_euclid(3) != 2
    }),
    ("max(a, b) - min(a, 3) - 1 <= 1", |a, b, _| a.max(b) - a.min(3) <= 2),
    ("(a > n / 2) != (b > n / 2)", |a, b, n| (2 * a > n) != (2 * b > n)),
    ("a == 1 or a == 2 && !(b > 2)", |a, b, _| a == 1 || (a == 2 && b <= 2)),
    ("-a + b >= -1", |a, b, _| b - a >= -1),
    ("a != b", |a, b, _| a != b),
];

/// Each with a chance of so many in four.
pub fn some_digits(g: &mut Gen, values: &[usize], chance: usize) -> Vec<usize> {
    let sure = *g.choose(values).unwrap();
    values.iter().copied().filter(|&digit| digit == sure || below(g, 4) < chance).collect()
}

pub fn regex(g: &mut Gen, values: &[usize], depth: usize) -> String {
    let part = |g: &mut Gen| regex(g, values, depth - 1);
    match below(g, if depth == 0 { 4 } else { 12 }) {
        0 => ".".to_owned(),
        1 => char::from(SYMBOLS[*g.choose(values).unwrap()]).to_string(),
        2 | 3 => {
            let digits = some_digits(g, values, 2).into_iter();
            format!("[{}]", String::from_iter(digits.map(|digit| char::from(SYMBOLS[digit]))))
        }
        4..=6 => part(g) + &part(g),
        7 | 8 => format!("({}|{})", part(g), part(g)),
        _ => format!("({}){}", part(g), g.choose(&["*", "*", "+", "?", "{1,3}", "{2,2}"]).unwrap()),
    }
}

pub fn automaton(g: &mut Gen, values: &[usize]) -> Value {
    let moves = (0..6).map(|_| json!([below(g, 3), some_digits(g, values, 2), below(g, 3)]));
    let moves = Vec::from_iter(moves);
    json!({ "start": [0, below(g, 2)], "accept": [below(g, 3), below(g, 3)], "moves": moves })
}

/// The indexes that lie outside all round brackets, or close the outermost.
fn outermost(regex: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    regex.bytes().enumerate().filter_map(move |(index, byte)| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        (depth == 0).then_some(index)
    })
}

/// By trying every way to split the digits.
fn matches(regex: &str, digits: &[i32]) -> bool {
    if let Some(bar) = outermost(regex).find(|&index| regex[index..].starts_with('|')) {
        return matches(&regex[..bar], digits) || matches(&regex[bar + 1..], digits);
    }
    let (atom, rest) = regex.split_at(match regex.bytes().next() {
        None => return digits.is_empty(),
        Some(b'[') => regex.find(']').unwrap() + 1,
        _ => outermost(regex).next().unwrap() + 1,
    });
    let (least, most, rest) = match rest.as_bytes() {
        [b'*', ..] => (0, digits.len(), &rest[1..]),
        [b'+', ..] => (1, digits.len().max(1), &rest[1..]),
        [b'?', ..] => (0, 1, &rest[1..]),
        [b'{', least, _, most, ..] => ((least - b'0').into(), (most - b'0').into(), &rest[5..]),
        _ => (1, 1, rest),
    };
    let fits = |some: &[i32]| match (atom.strip_prefix('('), some) {
        (Some(inner), _) => matches(&inner[..inner.len() - 1], some),
        (None, &[digit]) => atom == "." || atom.as_bytes().contains(&SYMBOLS[digit as usize]),
        _ => false,
    };
    let mut ends = BTreeSet::from([0]);
    (0..=most).any(|count| {
        let holds = count >= least && ends.iter().any(|&end| matches(rest, &digits[end..]));
        let is_next = |&next: &usize| ends.range(..=next).any(|&end| fits(&digits[end..next]));
        ends = (0..=digits.len()).filter(is_next).collect();
        holds
    })
}

fn accepts(automaton: &Value, state: &Value, digits: &[i32]) -> bool {
    let [digit, rest @ ..] = digits else { return list(&automaton["accept"]).contains(state) };
    list(&automaton["moves"]).iter().any(|own| {
        own[0] == *state
            && list(&own[1]).contains(&json!(digit))
            && accepts(automaton, &own[2], rest)
    })
}

impl Filled<'_> {
    pub fn weighted(&self, side: &Value) -> i64 {
        let terms = self.along(&places(&side["cells"])).into_iter().enumerate();
        terms.map(|(at, digit)| i64::from(digit) * side["factors"][at].as_i64().unwrap_or(1)).sum()
    }

    pub fn obeys_general(&self, key: &str, clue: &Value) -> bool {
        let digits = self.along(&places(&clue["cells"]));
        let mut lines = list(&clue["lines"]).iter().map(|line| self.along(&places(line)));
        let holds = |part| Filled { puzzle: part, ..*self }.broken().is_empty();
        match key {
            "relation" => {
                let related = |a, b| match FORMULAS.iter().find(|own| clue["formula"] == own.0) {
                    Some((_, meaning)) => meaning(a, b, self.board.greatest()),
                    None => list(&clue["table"]).contains(&json!([a, b])),
                };
                lines.all(|line| line.windows(2).all(|pair| related(pair[0], pair[1])))
                    && (0..digits.len()).all(|b| (0..b).all(|a| related(digits[a], digits[b])))
            }
            "linepattern" => lines.all(|line| match (clue["regex"].as_str(), &clue["automaton"]) {
                (Some(regex), _) => matches(regex, &line),
                (None, own) => list(&own["start"]).iter().any(|start| accepts(own, start, &line)),
            }),
            "weightedsum" => {
                self.weighted(clue) - self.weighted(&clue["equals"])
                    == clue["value"].as_i64().unwrap_or(0)
            }
            "digitcount" => {
                let count = match list(&clue["digits"]) {
                    [] => BTreeSet::from_iter(&digits).len(),
                    some => digits.iter().filter(|digit| some.contains(&json!(digit))).count(),
                };
                match &clue["counter"] {
                    Value::Null => list(&clue["value"]).contains(&json!(count)),
                    cell => self.at(place(cell)) == count as i32,
                }
            }
            "anyof" => list(&clue["rules"]).iter().any(holds),
            _ => list(&clue["rules"]).iter().all(holds),
        }
    }
}
