//! Either/or as one step of a sweep.

use super::program::{Check, Program, Step, Tables};
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet, Digits};
use crate::variant::model::Model;
use crate::variant::work::Work;

/// Choices are written out flat: `Open`, then each choice's demands and a `Next`, and then `Close`.
pub(super) enum Turn {
    Open,
    Keep(Cell, Digits),
    Step(Step),
    Next,
    Close,
}

/// The tables of the choices' relations join those of the program.
pub(super) fn step(
    choices: Vec<Model>,
    relations: &mut Vec<Tables>,
    work: &Work<'_>,
) -> Result<Step, Undecided> {
    let (mut turns, mut cells) = (vec![Turn::Open], CellSet::default());
    for choice in choices {
        // Without houses, its steps change no cells but their own.
        let (all, program) = (choice.digits(), Program::among(choice, &[], work)?);
        if program.start.contains(&0) {
            continue;
        }
        let first = turns.len();
        for (cell, &digits) in (0..=Cell::MAX).zip(&program.start).filter(|own| *own.1 != all) {
            cells.insert(cell);
            turns.push(Turn::Keep(cell, digits));
        }
        for step in program.steps {
            cells = cells | CellSet::of(&step.cells);
            match step.check {
                Check::Either(inner) => turns.extend(inner),
                _ => turns.push(Turn::Step(step)),
            }
        }
        for turn in &mut turns[first..] {
            if let Turn::Step(Step { check: Check::Pairs(index), .. }) = turn {
                *index += relations.len();
            }
        }
        relations.extend(program.relations);
        turns.push(Turn::Next);
    }
    turns.push(Turn::Close);
    Ok(Step { cells: cells.to_vec(), check: Check::Either(turns) })
}
