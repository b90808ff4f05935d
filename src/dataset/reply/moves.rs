//! The placements that a reply asserts, apart from its suppositions, sums and lists of candidates.

const CLAUSE_ENDS: &str = ". , ; ! ( ) so therefore thus hence because since as but";
/// They start a line of thought, in which no placement is meant.
const SUPPOSING: &str = "suppose supposing assume assuming if try trying guess case were unless";
/// They end it.
const REFUTING: &str = "contradiction contradicts impossible clash clashes conflict conflicts \
    violates fails invalid wrong";
/// They take back their own clause.
const DOUBTING: &str =
    "? not cannot cant isnt doesnt would could might may maybe perhaps whether or";

/// A row and a column, from 1.
type Place = [usize; 2];

#[derive(Clone, Copy)]
enum Token<'a> {
    Cell(Place),
    Number(&'a str),
    /// Or a sign.
    Word(&'a str),
}
use Token::{Cell, Number, Word};

impl Token<'_> {
    fn is_among(&self, known: &str) -> bool {
        matches!(self, Word(word) if known.split(' ').any(|own| own == *word))
    }
}

/// Each with the word for its digit, in their order.
pub(super) fn placements(text: &str) -> Vec<(Place, String)> {
    let text = text.replace("**", "").replace("->", "→").replace(",\n", ", ");
    let text = text.replace(|c| "\"'’`$_{}".contains(c), "");
    // The cell of the supposition that holds. It ends with its line, unless the next goes on from it.
    let (mut found, mut supposed) = (Vec::new(), None);
    for line in text.lines() {
        let (tokens, mut end) = (tokens(line), 0);
        supposed = supposed.filter(|_| tokens.iter().take(2).any(|own| own.is_among("then")));
        for clause in tokens.split_inclusive(|token| token.is_among(CLAUSE_ENDS)) {
            let has = |words| clause.iter().any(|token| token.is_among(words));
            let ([supposes, refutes, doubts], start) =
                ([SUPPOSING, REFUTING, DOUBTING].map(has), end);
            end += clause.len();
            for (place, digit) in (start..end).filter_map(|at| placement(&tokens, start, at)) {
                if supposes {
                    supposed = supposed.or(Some(place));
                } else if !refutes && !doubts && supposed.is_none_or(|own| own == place) {
                    // To come back to the supposed cell is to conclude.
                    supposed = None;
                    found.push((place, digit.to_owned()));
                }
            }
            supposed = supposed.filter(|_| !refutes);
        }
    }
    found
}

/// That of the cell at a token, whose clause begins at `start`.
fn placement<'a>(tokens: &[Token<'a>], start: usize, at: usize) -> Option<(Place, &'a str)> {
    let (before, [Cell(place), after @ ..]) = (&tokens[start..at], &tokens[at..]) else {
        return None;
    };
    let (digit, rest) = match (before, after) {
        ([.., Word("place" | "put"), digit, Word("in" | "at")], rest) => (digit, rest),
        // It is one of several cells, or a term.
        ([.., Cell(_)] | [.., Cell(_), Word(_)], _) => return None,
        ([.., Number(_), Word("+" | "-" | "*" | "×" | "/")], [Word("="), ..]) => return None,
        (_, [Word(":" | "=" | "→" | "is"), digit, rest @ ..])
        | (_, [Word("must"), Word("be"), digit, rest @ ..])
        | (_, [Word(","), Word("value" | "digit"), Word(":"), digit, rest @ ..]) => (digit, rest),
        _ => return None,
    };
    match (digit, rest) {
        (_, [Word("+" | "-" | "*" | "×" | "/" | ","), Number(_), ..]) => None,
        // A dash may part two placements.
        (Number(digit), [Word("-"), Cell(_), Word(":"), ..]) => Some((*place, digit)),
        (_, [Word("+" | "-" | "*" | "×"), Cell(_), ..] | [Word("more" | "less"), ..]) => None,
        (Number(digit), _) => Some((*place, digit)),
        // A letter, but not the article.
        (Word(letter), [] | [Cell(_), ..] | [Word("." | "," | ";"), ..])
            if letter.len() == 1 && letter.starts_with(char::is_alphabetic) =>
        {
            Some((*place, letter))
        }
        _ => None,
    }
}

/// A cell is `r1c2`, or `row 1, column 2`.
fn tokens(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let word = &rest[..length.max(first.len_utf8())];
        let (token, after) = match cell(rest) {
            Some((place, after)) => (Cell(place), after),
            None if word.parse::<u64>().is_ok() => (Number(word), &rest[word.len()..]),
            None => (Word(word), &rest[word.len()..]),
        };
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// The cell with which a text starts, and what follows.
fn cell(text: &str) -> Option<(Place, &str)> {
    fn number<'a>(text: &'a str, names: &[&str]) -> Option<(usize, &'a str)> {
        let text = names.iter().find_map(|name| text.strip_prefix(name))?;
        let text = text.trim_start_matches([' ', ':']);
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (row, rest) = number(text, &["row", "r"])?;
    let (column, rest) = number(rest.trim_start_matches([' ', ',']), &["column", "col", "c"])?;
    Some(([row, column], rest))
}
