//! Pictures of games, steps and hints.

use super::{Game, Hint};
use crate::Level;
use crate::picture::Picture;
use crate::picture::marking::{Mark, Marking, Role};
use crate::picture::painter::{Backdrop, Panel};
use crate::variant::{Candidate, Grid, Step, Technique};

impl Game {
    /// A classic board has none, unless its setter has drawn or written something.
    fn backdrop(&self) -> Option<Box<dyn Backdrop>> {
        self.puzzle().check_classic().is_err().then(|| self.definition.backdrop())
    }

    /// Where all digits may be givens, none is drawn as an entry.
    fn as_drawn(&self) -> Self {
        let mut game = self.clone();
        if self.puzzle().is_plain() && self.puzzle().givens().clue_count() == 0 {
            let start = self.entered_on(&self.definition.start);
            game = Self::new(self.definition.starting_with(start).into());
        }
        game.with_work_of(self)
    }

    fn with_work_of(mut self, other: &Self) -> Self {
        (self.entries, self.marks) = (other.entries.clone(), other.marks.clone());
        self
    }

    fn panel(&self) -> Panel {
        if let Some(game) = self.on_board() {
            return Panel { backdrop: self.backdrop(), ..Panel::new(&game) };
        }
        Panel {
            givens: self.puzzle().givens().0,
            entries: Grid::of(&self.entries).0,
            solved: vec![0; self.marks.len()],
            marks: self.marks.clone(),
            marking: Marking::default(),
            caption: None,
            note: String::new(),
            backdrop: self.backdrop(),
        }
    }

    fn mark(&self, Candidate { row, column, digit }: Candidate) -> Mark {
        (row * self.puzzle().size() + column, digit.into())
    }

    fn marking(&self, step: &Step) -> Marking {
        let marks =
            |candidates: &[Candidate]| Vec::from_iter(candidates.iter().map(|&own| self.mark(own)));
        let mut marking = Marking {
            areas: step.areas.map(|cells| cells.iter().map(usize::from).collect()),
            struck: marks(step.eliminations()),
            placed: marks(step.placement().as_slice()),
            has_all_marks: true,
            ..Marking::default()
        };
        marks(&step.grounds).into_iter().for_each(|mark| marking.give(Role::Main, mark));
        marking.links.extend(
            step.arrows().into_iter().map(|(ends, holds)| (ends.map(|end| self.mark(end)), holds)),
        );
        for link in step.chain() {
            marks(link.placement().as_slice())
                .into_iter()
                .for_each(|mark| marking.give(Role::Main, mark));
            marks(link.eliminations()).into_iter().for_each(|mark| marking.give(Role::Other, mark));
            marking.areas[1].extend(link.broken.iter().map(usize::from));
        }
        marking
    }
}

/// The same pictures for any puzzle. Unless it has another caption, a board that is not classic has its
/// title and its rules below it.
impl Picture {
    /// As [`of_game`](Self::of_game).
    pub fn of_variant(game: &Game) -> Self {
        Self::new(vec![game.as_drawn().panel()], false)
    }

    /// As [`of_solution`](Self::of_solution).
    pub fn of_variant_solution(game: &Game, solution: &Grid) -> Self {
        Self::new(vec![game.panel().solved(solution.digits())], false)
    }

    /// As [`of_step`](Self::of_step). The step of a clue shows only the marks of its own cells.
    pub fn of_variant_step(state: &Game, step: &Step) -> Self {
        if let Some((game, step)) = state.on_board().zip(step.classic()) {
            return Self::of_step(&game, step).on(|| state.backdrop());
        }
        let mut panel = Panel { marking: state.marking(step), ..state.panel() };
        for (cell, marks) in (0..=u8::MAX).zip(&mut panel.marks).filter(|_| !step.needs_marks()) {
            let is_own =
                step.placement().is_none() && step.areas.iter().any(|area| area.contains(cell));
            *marks = if is_own { *marks } else { 0 };
        }
        // A long chain would make the picture several times as high.
        let (text, is_long) = (step.to_string(), step.technique() == Technique::LongContradiction);
        Self::new(vec![panel], true)
            .caption(text.lines().next().filter(|_| is_long).unwrap_or(&text))
    }

    /// As [`of_hint`](Self::of_hint).
    pub fn of_variant_hint(game: &Game, hint: &Hint, level: Level) -> Self {
        let (game, steps) = (game.as_drawn(), hint.states.iter().zip(hint.steps_at(level)));
        steps
            .map(|(state, step)| Self::of_variant_step(&game.clone().with_work_of(state), step))
            .reduce(Self::above)
            .unwrap_or_else(|| {
                let mut marking = Marking::of_mistakes(
                    hint.mistakes.iter().map(|own| (game.mark(own.candidate), own.kind)),
                    level,
                );
                marking.areas[0].extend(
                    hint.steps
                        .iter()
                        .take(1)
                        .flat_map(|step| step.areas[0].iter().map(usize::from)),
                );
                Self::new(vec![Panel { marking, ..game.panel() }], true)
                    .caption(&hint.advice(level))
            })
    }
}
