//! A puzzle in words, for a reader who cannot see it.

use serde_json::Value;

use super::Definition;
use super::cells::each_digit;
use super::drawings::items;
use super::rules::{Kind, Shape};

/// It ends the first line, and so tells a statement from a board with remarks.
pub(super) const CELLS: &str =
    "The cell r1c2 is in row 1 from the top, and in column 2 from the left.";
const AUTOMATA: &str = "- An automaton reads a line's digits in order, from a start to an accepting state. \
    A move is a state, the digits that it takes, and the next state.";

impl Definition {
    /// It has no empty line, so that one can stand between two puzzles; and never the solution.
    pub(super) fn statement(&self) -> String {
        let mut lines = vec![format!("This is {}. {CELLS}", self.description())];
        lines.extend(self.title().map(|title| format!("Title: {title}")));
        lines.extend(self.author().map(|author| format!("Author: {author}")));
        let sections = [
            ("Rules:", [self.board_lines(), self.rule_lines()].concat()),
            ("The general rules that are named above, as data:", self.general_rules()),
            ("The setter's words:", self.prose().lines().map(str::to_owned).collect()),
            ("The setter's drawings:", self.drawing_lines()),
            ("Givens, row by row, with . for an empty cell:", self.given_lines()),
            ("Cells that hold one of a few digits:", self.mark_lines()),
        ];
        for (heading, own) in sections.into_iter().filter(|section| !section.1.is_empty()) {
            lines.push(heading.to_owned());
            lines.extend(own);
        }
        lines.join("\n")
    }

    fn board_lines(&self) -> Vec<String> {
        let (layout, geometry) = (&self.layout, self.geometry());
        let mut lines = self
            .board_sentences()
            .iter()
            .map(|own| format!("- {}", own.text()))
            .collect::<Vec<_>>();
        let areas = layout.areas().into_iter().filter(|area| !area.is_empty());
        let regions = match self.box_shape() {
            Some([1, _]) => Vec::new(),
            Some([high, wide]) => {
                vec![format!("  - A box is {high} rows high and {wide} columns wide.")]
            }
            None => areas
                .map(|area| format!("  - region: {}", layout.small_names(area.iter())))
                .collect(),
        };
        lines.splice(1..1, regions);
        if geometry.overlaps() {
            let corners = geometry.corners().iter().filter_map(|&corner| layout.cell(corner));
            let (size, corners) = (self.size(), layout.small_names(corners));
            lines.push(format!(
                "- The grids are {size}×{size}, and their top left cells are {corners}."
            ));
        }
        lines
    }

    /// Each sentence once, with the clues that it is for.
    fn rule_lines(&self) -> Vec<String> {
        let mut groups: Vec<Vec<String>> = Vec::new();
        for clue in self.rules.iter().map(|rule| rule.clue(&self.layout)) {
            let sentence = format!("- {}", clue.sentence);
            let at = groups.iter().position(|group| group[0] == sentence).unwrap_or_else(|| {
                groups.push(vec![sentence]);
                groups.len() - 1
            });
            groups[at].extend((!clue.text.is_empty()).then(|| format!("  - {}", clue.text)));
        }
        groups.concat()
    }

    /// Those that no sentence of ours states: an automaton has none, and a setter's may leave things out.
    fn general_rules(&self) -> Vec<String> {
        let is_general =
            |key| Kind::of(key, false).is_some_and(|own| matches!(own.shape, Shape::General(_)));
        let lists = self.document.iter().filter(|(key, _)| is_general(key));
        let all = lists.flat_map(|(key, list)| items(list).iter().map(|own| as_data(key, own)));
        let has_automaton = |line: &String| line.contains("\"automaton\":{");
        let mut lines = Vec::from_iter(
            all.filter(|line| has_automaton(line) || line.contains("\"sentence\":\"")),
        );
        lines.extend(lines.iter().any(has_automaton).then(|| AUTOMATA.to_owned()));
        lines
    }

    fn drawing_lines(&self) -> Vec<String> {
        let name = |cell| format!("the colour of {}", self.layout.small_name(cell));
        let colours = self.own_colours().map(|(cell, colour)| as_data(&name(cell), colour));
        self.own_drawings().map(|(key, drawing)| as_data(key, drawing)).chain(colours).collect()
    }

    /// A gap between grids is left white.
    fn given_lines(&self) -> Vec<String> {
        let cells = self.geometry().with_gaps(&Vec::from_iter(self.givens().to_string().chars()));
        let row = |row: &[Option<char>]| {
            String::from_iter(row.iter().flat_map(|own| [own.unwrap_or(' '), ' ']))
        };
        cells.chunks(self.geometry().columns()).map(|own| row(own).trim_end().to_owned()).collect()
    }

    fn mark_lines(&self) -> Vec<String> {
        let layout = &self.layout;
        let cells = layout.cells().zip(self.start.iter().copied());
        let marked =
            cells.filter(|&(_, digits)| !digits.is_power_of_two() && digits != layout.digits());
        let symbols =
            |digits| each_digit(digits).flat_map(|own| [' ', layout.numerals().symbol(own)]);
        marked
            .map(|(cell, own)| {
                format!("- {}:{}", layout.small_name(cell), String::from_iter(symbols(own)))
            })
            .collect()
    }
}

fn as_data(name: &str, value: &Value) -> String {
    format!("- {name}: {value}")
}
