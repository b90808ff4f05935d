//! Pictures of games, steps and hints.

use super::{Game, Hint, Inspection, Puzzle};
use crate::Level;
use crate::picture::Picture;
use crate::picture::marking::{Mark, Marking, Role};
use crate::picture::painter::Panel;
use crate::variant::{Candidate, Grid, Part, Step, Technique};

impl Game {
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
        // On a classic board, a lone pencilmark that clashes with another is no given.
        let givens =
            self.on_board().map_or_else(|| self.puzzle().givens(), |own| own.givens.into());
        Panel {
            givens: givens.digits().to_vec(),
            entries: Grid::of(&self.entries, self.puzzle().geometry()).digits().to_vec(),
            solved: vec![0; self.marks.len()],
            marks: self.marks.clone(),
            marking: Marking::default(),
            caption: None,
            note: String::new(),
            backdrop: Box::new(self.definition.backdrop()),
        }
    }

    fn mark(&self, Candidate { row, column, digit }: Candidate) -> Mark {
        let geometry = self.puzzle().geometry();
        (geometry.index(row, column).unwrap_or_default(), geometry.numerals().digit(digit.into()))
    }

    fn marking(&self, step: &Step) -> Marking {
        if let Some((game, step)) = self.on_board().zip(step.classic()) {
            return Marking::of_step(step, &game);
        }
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
            link.placement().into_iter().for_each(|own| marking.give(Role::Main, self.mark(own)));
            marks(link.eliminations()).into_iter().for_each(|mark| marking.give(Role::Other, mark));
            marking.areas[1].extend(link.broken.iter().map(usize::from));
        }
        marking
    }
}

/// Pictures of any puzzle. Unless it has another caption, a board has its title and its rules below it.
impl Picture {
    /// The givens, the entries, and the marks of the cells that have any.
    pub fn of_variant(game: &Game) -> Self {
        Self::new(game.as_drawn().panel(), false)
    }

    /// The game, with the solution's digits in its empty cells and in place of wrong entries.
    pub fn of_variant_solution(game: &Game, solution: &Grid) -> Self {
        Self::new(game.panel().solved(solution.digits()), false)
    }

    /// A step on the game as it is before, with the step's sentence for a caption. Of a nested chain,
    /// only what it eliminates is shown. The step of a clue shows only the marks of its own cells.
    pub fn of_variant_step(state: &Game, step: &Step) -> Self {
        let mut panel = Panel { marking: state.marking(step), ..state.panel() };
        for (cell, marks) in (0..).zip(&mut panel.marks).filter(|_| !step.needs_marks()) {
            let is_own =
                step.placement().is_none() && step.areas.iter().any(|area| area.contains(cell));
            *marks = if is_own { *marks } else { 0 };
        }
        // A long chain would make the picture several times as high.
        let is_long = step.classic().is_some() || step.technique() == Technique::LongContradiction;
        let text = step.to_string();
        Self::new(panel, true).caption(text.lines().next().filter(|_| is_long).unwrap_or(&text))
    }

    /// A game's hint: its mistakes, or where to look, or each of its steps.
    pub fn of_variant_hint(game: &Game, hint: &Hint, level: Level) -> Self {
        let (game, steps) = (game.as_drawn(), hint.states.iter().zip(hint.steps_at(level)));
        let of_step =
            |(state, step)| Self::of_variant_step(&game.clone().with_work_of(state), step);
        steps.map(of_step).reduce(Self::above).unwrap_or_else(|| {
            let mistakes = hint.mistakes.iter().map(|own| (game.mark(own.candidate), own.kind));
            let mut marking = Marking::of_mistakes(mistakes, level);
            let region = hint.steps.iter().take(1).flat_map(|step| step.areas[0].iter());
            marking.areas[0].extend(region.map(usize::from));
            Self::new(Panel { marking, ..game.panel() }, true).caption(&hint.advice(level))
        })
    }
}

impl Picture {
    /// A conflict's parts alone, with the suspects in a second tint; or else the whole puzzle, with its
    /// spare parts tinted.
    pub fn of_inspection(puzzle: &Puzzle, found: &Inspection) -> Self {
        let shown = match found.status {
            0 => puzzle.definition().with_only(&Vec::from_iter(&found.conflict)).into(),
            _ => puzzle.clone(),
        };
        let cells = |parts: &[Part]| {
            Vec::from_iter(parts.iter().flat_map(|own| own.set.iter()).map(usize::from))
        };
        let areas =
            [[cells(&found.conflict), cells(&found.spare)].concat(), cells(&found.suspects)];
        let panel = Panel {
            marking: Marking { areas, ..Marking::default() },
            ..Game::new(shown).restarted().panel()
        };
        Self::new(panel, true).caption(&found.to_string())
    }
}

/// The same for the types of the classic engine.
impl Picture {
    /// As [`of_variant`](Self::of_variant).
    pub fn of_game(game: &crate::Game) -> Self {
        Self::of_variant(&game.into())
    }

    /// As [`of_variant_solution`](Self::of_variant_solution).
    pub fn of_solution(game: &crate::Game, solution: &crate::Grid) -> Self {
        Self::of_variant_solution(&game.into(), &(*solution).into())
    }

    /// As [`of_variant_step`](Self::of_variant_step).
    pub fn of_step(state: &crate::Game, step: &crate::Step) -> Self {
        Self::of_variant_step(&state.into(), &step.clone().into())
    }

    /// As [`of_variant_hint`](Self::of_variant_hint).
    pub fn of_hint(game: &crate::Game, hint: &crate::Hint, level: Level) -> Self {
        let game = Game::from(game);
        Self::of_variant_hint(&game, &game.of_classic(hint.clone()), level)
    }
}
