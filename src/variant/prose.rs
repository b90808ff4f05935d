//! What a setter has written about a puzzle, in which there may be rules that cannot be enforced.

use std::collections::BTreeSet;

use super::Definition;
use super::read::json::texts;

pub(super) const PROSE: &str = "ruleset";
/// In a link, where they look like a player's notes.
pub(super) const GIVEN_MARKS: &str = "A cell that starts with small digits holds one of them.";

/// The words of "Normal sudoku rules apply", as setters vary it.
const USUAL_RULES: &str = "the all normal standard classic regular usual default ordinary sudoku rule rules apply applies";
/// The words of "Each row, column and box holds the digits 1 to 9 once", as setters vary it.
const HOUSES: &str = "each every row rows column columns and box boxes region regions must contain \
    contains hold holds fill place with in into all the digit digits number numbers from 1 to exactly once";

impl Definition {
    /// Whether it has prose or drawings of its setter's, in which there may be more rules.
    pub fn may_have_other_rules(&self) -> bool {
        self.has_own_drawings() || !self.prose().is_empty()
    }

    /// What its setter has written, but for the lines that tell only the rules of all sudoku, and
    /// for our own sentences.
    pub fn prose(&self) -> String {
        let lines = self.setters_lines();
        let says_more = |line: &&str| !line.split(['.', '!', ':']).all(|part| self.is_common(part));
        Vec::from_iter(lines.iter().map(|line| line.trim()).filter(says_more)).join("\n")
    }

    /// Its prose, but for our own sentences.
    pub(super) fn setters_lines(&self) -> Vec<String> {
        let ruleset = self.ruleset();
        if ruleset.is_empty() {
            return Vec::new();
        }
        let of_rules = self.rules.iter().map(|rule| rule.sentence(&self.layout, false));
        let ours = of_rules.chain(self.board_sentences()).map(|own| own.text());
        let ours = BTreeSet::from_iter(ours.chain([GIVEN_MARKS.to_owned()]));
        ruleset.lines().filter(|line| !ours.contains(line.trim())).map(str::to_owned).collect()
    }

    /// With these words after its own.
    #[cfg(feature = "format")]
    #[must_use]
    pub(crate) fn with_prose(mut self, text: &str) -> Self {
        let mut prose = self.ruleset();
        append(&mut prose, text.trim());
        self.document.extend((!prose.is_empty()).then(|| (PROSE.to_owned(), prose.into())));
        self
    }

    /// All of its prose.
    pub(super) fn ruleset(&self) -> String {
        let parts = self.document.get(PROSE).map(texts).unwrap_or_default();
        parts.join("\n").trim().to_owned()
    }

    /// Whether a sentence says only what holds for every board of its size.
    fn is_common(&self, sentence: &str) -> bool {
        let sentence = sentence.to_lowercase().replace('×', "x");
        let is_gap = |c: char| c.is_whitespace() || "-–+*•,()".contains(c);
        let (size, [high, wide]) = (self.size(), self.box_shape().unwrap_or_default());
        let sizes = format!("{size} {size}x{size} {high}x{wide} {wide}x{high}");
        let has_only = |known: &str| {
            let is_known = |word| known.split(' ').chain(sizes.split(' ')).any(|own| own == word);
            sentence.split(is_gap).all(|word| word.is_empty() || is_known(word))
        };
        let has_regions = self.layout.regions.iter().all(Option::is_some);
        let has_houses = has_regions && self.geometry().is_told_by_count();
        has_only(USUAL_RULES)
            || (has_only(HOUSES)
                && has_houses
                && sentence.contains("row")
                && sentence.contains("column"))
    }
}

/// On a line of its own, unless it is there already.
pub(super) fn append(prose: &mut String, text: &str) {
    if !prose.contains(text) {
        prose.extend([if prose.is_empty() { "" } else { "\n" }, text]);
    }
}
