//! `kernel.rs` and `boxes.rs`: candidate elimination, for a board in each lane and for a box in each.
//!
//! A band or a stack is three lines crossed by three boxes. Where they cross lies a triad:
//!
//! ```text
//!             box 0      box 1      box 2
//! line 0    a00 b00 c00 | a01 b01 c01 | a02 b02 c02
//! line 1    a10 b10 c10 | a11 b11 c11 | a12 b12 c12
//! line 2    a20 b20 c20 | a21 b21 c21 | a22 b22 c22
//! ```
//!
//! A digit goes into one triad of each line and of each box, so it has six ways: the falling
//! diagonals and the rising ones. All that the kernel knows follows from striking out ways, for
//! the nine digits at once.
//!
//! A single of either kind confines its digit to one triad, and every pass acts on that. So a pass
//! need not look for both kinds, or for any: see [`Extra`].
//!
//! The description says "the next box along" and leaves open where that is: in other vectors, or
//! in the next lane of the same.

use std::array::from_fn;

use super::geometry::cell;
use super::program::{Expr, Function};

const TRIADS: &str =
    "// A triad is the three cells in which line l crosses box b; its names end in lb.\n";

/// The names of a triad's cells.
const CELLS: [&str; 3] = ["a", "b", "c"];

/// Where the three boxes of a band or a stack lie.
#[derive(Clone, Copy)]
enum Along {
    /// In vectors of their own.
    Vectors,
    /// In lanes, which this method rotates.
    Lanes(&'static str),
}

/// What a pass may look for, besides striking out ways.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    /// Cells with one candidate.
    NakedSingles,
    /// For a sweep whose other pass does not see fixed cells: their digits leave the rest of the triad.
    ClearTriads,
    /// Digits with one place in a box.
    HiddenSingles,
    /// Three digits that have no other triad in a line fill theirs.
    FullTriads,
    /// Whether the pass has struck out anything, which only a pass without other extras can tell.
    Rest,
}

impl Extra {
    fn words(self) -> &'static str {
        match self {
            Self::NakedSingles => "\nIt sees naked singles.",
            Self::ClearTriads => " They also leave the rest of their triads.",
            Self::HiddenSingles => "\nIt sees hidden singles.",
            Self::FullTriads => "\nThree digits that have no other triad in a line fill theirs.",
            Self::Rest => "\nIf it changes nothing, it adds `AT_REST` to its result.",
        }
    }
}

/// A value for each box that has vectors of its own.
type PerBox = Vec<Expr>;

impl Along {
    fn each<T>(self, value: impl FnMut(usize) -> T) -> Vec<T> {
        (0..if matches!(self, Self::Vectors) { 3 } else { 1 }).map(value).collect()
    }

    /// The value of the box that is `steps` on from box `b`.
    fn on(self, values: &PerBox, b: usize, steps: usize) -> Expr {
        match (self, steps % 3) {
            (Self::Lanes(method), steps @ 1..) => {
                values[b].call(&format!("{method}::<{steps}>"), &[])
            }
            _ => values[(b + steps) % 3].clone(),
        }
    }

    fn finish(
        self,
        f: Function,
        name: &str,
        span: usize,
        documentation: &str,
        result: Expr,
    ) -> String {
        match self {
            Self::Vectors => f.finish_pass(name, span, documentation, result),
            Self::Lanes(_) => f.finish_boxes(name, documentation, result),
        }
    }
}

fn of_three(method: &str, [a, b, c]: &[Expr; 3]) -> Expr {
    a.call(method, &[b, c])
}

/// Eliminates within three lines, where `place(line, position)` is the index of a cell.
fn chute(name: &str, along: Along, extras: &[Extra], place: fn(usize, usize) -> usize) -> String {
    let indices = |l: usize, b: usize| [0, 1, 2].map(|i| place(l, b * 3 + i));
    let triads = || (0..3).flat_map(|l| along.each(|b| (l, b)));
    let mut f = Function::default();

    let sees_fixed = extras.contains(&Extra::NakedSingles);
    f.comment(match sees_fixed {
        false => "The digits that each triad has as candidates.",
        true => {
            "The digits that each triad has as candidates, and those fixed in one of its cells."
        }
    });
    let (mut open, mut fixed): ([PerBox; 3], [PerBox; 3]) = Default::default();
    for (l, b) in triads() {
        let cells = indices(l, b).map(Expr::cell);
        open[l].push(f.bind(format!("open{l}{b}"), of_three("any", &cells)));
        if sees_fixed {
            let mut own = cells.map(|cell| cell.call("single", &[]));
            if extras.contains(&Extra::ClearTriads) {
                own = clear_triad(&mut f, &format!("{l}{b}"), indices(l, b), own);
            }
            fixed[l].push(f.bind(format!("fixed{l}{b}"), of_three("any", &own).settled()));
        }
    }

    f.comment(match sees_fixed {
        false => "A digit can follow a diagonal if it is open all along it.",
        true => "A digit can follow a diagonal if it is open all along it, and fixed on no parallel one.",
    });
    let [falling, rising] = [("falling", 1), ("rising", 2)].map(|(name, slope)| {
        let diagonal =
            |triads: &[PerBox; 3], b: usize| from_fn(|l| along.on(&triads[l], b, slope * l));
        let held = sees_fixed.then(|| {
            along
                .each(|b| f.bind(format!("fixed_{name}{b}"), of_three("any", &diagonal(&fixed, b))))
        });
        along.each(|b| {
            let mut digits = of_three("all", &diagonal(&open, b));
            if let Some(held) = &held {
                digits = digits.call("without", &[&(along.on(held, b, 1) | &along.on(held, b, 2))]);
            }
            f.bind(format!("{name}{b}"), digits)
        })
    });

    if let Along::Vectors = along {
        f.statement("let cells = W::fence(cells)");
    }
    let (mut possible, mut struck) = (None, Vec::new());
    for (l, open) in open.iter().enumerate() {
        f.comment(&format!(
            "Line {l}. A triad keeps the digits of its two diagonals: pointing and claiming."
        ));
        let diagonals = |b: usize| along.on(&falling, 0, b + 2 * l) | &along.on(&rising, 0, b + l);
        // The other triads of a line are needed for some extras, and once for the result.
        let is_whole =
            l == 0 || extras.contains(&Extra::HiddenSingles) || extras.contains(&Extra::FullTriads);
        let needed = if is_whole { vec![0, 1, 2] } else { along.each(|b| b) };
        let allowed: PerBox =
            needed.into_iter().map(|b| f.bind(format!("allowed{l}{b}"), diagonals(b))).collect();
        let from = |b: usize| from_fn(|i| allowed[(b + i) % allowed.len()].clone());
        possible.get_or_insert_with(|| f.bind("possible".to_owned(), of_three("any", &from(0))));
        along.each(|b| {
            let [mut kept, next, last] = from(b);
            if extras.contains(&Extra::FullTriads) {
                kept = f.bind(format!("kept{l}{b}"), kept.call("fill", &[&(&next | &last)]));
            }
            if extras.contains(&Extra::Rest) {
                struck.push(f.bind(format!("struck{l}{b}"), open[b].call("without", &[&kept])));
            }
            if extras.contains(&Extra::HiddenSingles) {
                narrow_triad(&mut f, &format!("{l}{b}"), indices(l, b), [kept, next, last]);
            } else {
                indices(l, b).into_iter().for_each(|i| f.store(i, Expr::cell(i) & &kept));
            }
        });
    }
    let mut result = possible.unwrap_or_else(|| Expr::cell(0));
    if let Some(struck) = struck.into_iter().reduce(|all, own| all | &own) {
        result = result.call("at_rest_unless", &[&struck]);
    }
    let documentation = format!(
        "Eliminates within three lines and their three boxes.{}\n\
        Returns the digits that still fit in them: all nine, or the board is dead.",
        String::from_iter(extras.iter().map(|extra| extra.words()))
    );
    along.finish(f, name, place(2, 8) + 1, &documentation, result)
}

/// Takes the digit of each fixed cell from the other two. Returns the `singles` by name.
fn clear_triad(
    f: &mut Function,
    triad: &str,
    indices: [usize; 3],
    singles: [Expr; 3],
) -> [Expr; 3] {
    let singles: [Expr; 3] =
        from_fn(|i| f.bind(format!("single_{}{triad}", CELLS[i]), singles[i].clone()));
    for (i, index) in indices.into_iter().enumerate() {
        let others = &singles[(i + 1) % 3] | &singles[(i + 2) % 3];
        f.store(index, Expr::cell(index).call("without", &[&others]));
    }
    singles
}

/// Updates a triad's cells. `allowed` holds its own digits, then those of its line's other triads.
fn narrow_triad(f: &mut Function, triad: &str, indices: [usize; 3], allowed: [Expr; 3]) {
    let [a, b, c] =
        [0, 1, 2].map(|i| f.bind(format!("{}{triad}", CELLS[i]), Expr::cell(indices[i])));
    let twice = a.call("most", &[&b, &c]);
    // A digit with no second place in the line, nor in the triad, is a hidden single.
    let lone = f.bind(format!("lone{triad}"), allowed[1].call("lone", &[&allowed[2], &twice]));
    for (index, cell) in indices.into_iter().zip([a, b, c]) {
        f.store(index, cell.call("narrow", &[&allowed[0], &lone]));
    }
}

/// These passes keep their cells in memory, where clearing a triad would cost a second store.
pub fn lanes() -> String {
    use Extra::*;
    let turned = |line, position| cell(position, line);
    [
        format!("//\n// Each pass works on one board in each lane, without a branch or a shuffle.\n{TRIADS}"),
        chute("FillBand", Along::Vectors, &[NakedSingles, FullTriads], cell),
        chute("FillStack", Along::Vectors, &[NakedSingles, FullTriads], turned),
        chute("Band", Along::Vectors, &[NakedSingles, HiddenSingles], cell),
        chute("Stack", Along::Vectors, &[NakedSingles], turned),
        chute("QuickStack", Along::Vectors, &[Rest], turned),
    ]
    .concat()
}

pub fn boxes() -> String {
    use Extra::*;
    let (row, column) =
        (|line, position| 3 * line + position, |line, position| 3 * position + line);
    let (across, down) = (Along::Lanes("across"), Along::Lanes("down"));
    [
        format!("//\n// Each pass works on all of one board: a vector for each place within a box, and a box in\n// each lane. So it does three bands, or three stacks, at once.\n{TRIADS}"),
        chute("bands", across, &[NakedSingles, ClearTriads], row),
        chute("stacks", down, &[HiddenSingles], column),
    ]
    .concat()
}
