//! The page of rules, with a worked first step.

use once_cell::sync::Lazy;

use super::BookError;
use super::design::THIN;
use super::grids::{Filling, centre};
use super::pagination::Part;
use super::section::FIRST_STEP;
use super::sheet::{LEADING, Sheet, flush_left};
use crate::board::symbol;
use crate::picture::scene::{Colour, Ink, Typeface};
use crate::variant::{Game, Puzzle, Technique};
use crate::{Cell, Explanation, Generator, Grade, Grid, Pattern, Recipe, Symmetry, Unit, UnitKind};

/// A puzzle, and a first digit for it. Cells are counted in reading order.
#[derive(Clone)]
struct Example {
    puzzle: Puzzle,
    /// The cell and its digit, unless the techniques find none.
    found: Option<(usize, u8)>,
    /// The cells that it follows from.
    shaded: Vec<usize>,
    /// The middle of the box that it is looked for in.
    outlined: Option<usize>,
}

impl Example {
    /// An easy puzzle with a digit that has only one place in a box.
    fn classic() -> Self {
        let recipe =
            Recipe { grade: Some(Grade::Easy), symmetry: Symmetry::HalfTurn, ..Recipe::default() };
        // From a seed that no book is likely to have.
        let puzzles = (0..)
            .flat_map(|number| Generator::new(u64::MAX - 9).made_to(&recipe, [number]))
            .flatten();
        puzzles.filter_map(Self::of).next().expect("the supply is endless")
    }

    /// If its first step shows both a row and a column at work, and little else.
    fn of(puzzle: Grid) -> Option<Self> {
        let step = Explanation::new(&puzzle).ok()?.next()?;
        let (&Pattern::HiddenSingle { unit }, found) = (step.pattern(), step.placement()?) else {
            return None;
        };
        let holds =
            |line: &Unit| line.cells().iter().any(|&cell| puzzle[cell] == Some(found.digit));
        let open = unit.cells().into_iter().filter(|&cell| puzzle[cell].is_none());
        let mut lines = Vec::from_iter(open.flat_map(Cell::units).filter(holds));
        lines.sort_unstable();
        lines.dedup();
        let kinds = Vec::from_iter(lines.iter().map(|line| line.kind()));
        (unit.kind() == UnitKind::Box && kinds == [UnitKind::Row, UnitKind::Column]).then(|| Self {
            puzzle: puzzle.into(),
            found: Some((found.cell.index(), found.digit.get())),
            shaded: lines.iter().flat_map(|line| line.cells()).map(Cell::index).collect(),
            outlined: Some(unit.cells()[4].index()),
        })
    }

    fn of_variant(puzzle: Puzzle) -> Self {
        let hint = Game::new(puzzle.clone()).restarted().hint(FIRST_STEP);
        let hint = hint.ok().and_then(Result::ok).unwrap_or_default();
        let found = hint.placement().map(|own| (own.row * puzzle.size() + own.column, own.digit));
        let mut shaded = Vec::from_iter(hint.steps.iter().flat_map(|step| step.cells_in_play()));
        // A hidden single also rests on the givens that keep its digit out of the other empty cells.
        if hint.steps.last().is_some_and(|step| step.technique() <= Technique::HiddenSingleInLine) {
            let (givens, peers) = (puzzle.givens(), puzzle.peers());
            let open = shaded.iter().filter(|&&cell| givens.digits()[cell] == 0);
            let seen = Vec::from_iter(open.flat_map(|&cell| &peers[cell]).copied());
            shaded.extend(
                seen.into_iter()
                    .filter(|&cell| Some(givens.digits()[cell]) == found.map(|own| own.1)),
            );
        }
        Self { puzzle, found, shaded, outlined: None }
    }

    fn draw(&self, sheet: &mut Sheet<'_>, top: f32, side: f32) {
        let (corner, size) = ([(sheet.block.width - side) / 2.0, top], self.puzzle.size());
        let mut digits = self.puzzle.givens().digits().to_vec();
        self.found.iter().for_each(|&(cell, digit)| digits[cell] = digit);
        let bold = Vec::from_iter(self.found.map(|own| own.0));
        let area = sheet.board(
            &self.puzzle.definition(),
            &Filling { digits, bold, shaded: self.shaded.clone() },
            corner,
            side,
        );
        if let Some(middle) = self.outlined.map(|cell| centre(area, size, cell)) {
            sheet.scene.square(
                middle,
                1.5 * area.step - 2.0 * THIN,
                Ink::Solid(Colour::BLACK, 5.0 * THIN),
            );
        }
        if let Some((cell, _)) = self.found {
            // A cage's sum must stay in sight.
            let radius = if self.puzzle.is_plain() { 0.42 } else { 0.36 } * area.step;
            sheet.scene.circle(
                centre(area, size, cell),
                radius,
                Ink::Solid(Colour::BLACK, 1.5 * THIN),
            );
        }
    }
}

impl Sheet<'_> {
    /// The part's rules, and its example on the same page if it fits there.
    pub(super) fn rules(self, heading: &str, part: &Part<'_>) -> Result<Vec<Self>, BookError> {
        // A book is laid out once to check it, and then for each gutter that is tried.
        static CLASSIC: Lazy<Example> = Lazy::new(Example::classic);
        let (words, block) = (self.words, self.block);
        let (rules, example, key) = match part.example.filter(|_| !part.rules.is_empty()) {
            Some(entry) => {
                let rules = part.rules.iter().flat_map(|rule| ["\n".to_owned(), words.rule(rule)]);
                let rules = words.get("variant_rules").to_owned() + &String::from_iter(rules);
                (rules, Example::of_variant(entry.puzzle().clone()), "variant_example")
            }
            None => (words.get("rules").to_owned(), CLASSIC.clone(), "example"),
        };
        let style = flush_left(Typeface::Regular, block.sizes.text);
        let caption = example.found.map(|own| words.with(key, &[("digit", &symbol(own.1.into()))]));
        let (caption, mut last) =
            (self.wrapped(&caption.unwrap_or_default(), style), self.another());
        let (mut sheets, end) = self.flow(heading, &rules)?;
        let (below, least) =
            (style.size * (1.0 + LEADING * caption.len() as f32), block.least_side(part.measure));
        let room = |top: f32| (block.body()[1] - top - below).min(block.width);
        let mut top = end + style.size / 2.0;
        if room(top) >= least {
            last = sheets.pop().unwrap_or(last);
        } else if room(0.0) >= least {
            top = 0.0;
        } else {
            let cause = "the page is too small for the rules: choose larger paper";
            return Err(BookError::Fit(cause.to_owned()));
        }
        let side = room(top).min((0.75 * block.width).max(least));
        example.draw(&mut last, top, side);
        last.lines(&caption, top + side + style.size, style);
        sheets.push(last);
        Ok(sheets)
    }
}
