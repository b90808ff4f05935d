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
//! A digit goes into one triad of each line and of each box, so it has six layouts: the falling
//! diagonals and the rising ones. All that the kernel knows follows from striking out layouts, for
//! the nine digits at once.
//!
//! The description says "the next box along" and leaves open where that is: in other vectors, or
//! in the next lane of the same.

use std::array::from_fn;

use super::geometry::{cell, cells_of};
use super::program::{Expr, Function};

const TRIADS: &str =
    "// A triad is the three cells in which line l crosses box b; its names end in lb.\n";

/// Where the three boxes of a band or a stack lie.
#[derive(Clone, Copy)]
enum Along {
    /// In vectors of their own.
    Vectors,
    /// In lanes, which this method rotates.
    Lanes(&'static str),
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
            Self::Lanes(_) => {
                let bound = if name == "Choose" { "Boxes + Ranked" } else { "Boxes" };
                f.finish_boxes(&name.to_lowercase(), bound, documentation, result)
            }
        }
    }
}

/// Combines values pairwise, which keeps the chains of dependent operations short.
fn tree(values: &[Expr], method: &str) -> Expr {
    if let [value] = values {
        return value.clone();
    }
    let (left, right) = values.split_at(values.len().div_ceil(2));
    tree(left, method).call(method, &[&tree(right, method)])
}

fn of_three(method: &str, [a, b, c]: &[Expr; 3]) -> Expr {
    a.call(method, &[b, c])
}

/// Eliminates within three lines, where `place(line, position)` is the index of a cell.
fn chute(name: &str, along: Along, place: fn(usize, usize) -> usize) -> String {
    let cells = |l: usize, b: usize| [0, 1, 2].map(|i| Expr::cell(place(l, b * 3 + i)));
    let mut f = Function::default();

    f.comment("The digits that each triad has as candidates, and those fixed in one of its cells.");
    let (mut open, mut fixed): ([PerBox; 3], [PerBox; 3]) = Default::default();
    for (l, b) in (0..3).flat_map(|l| along.each(|b| (l, b))) {
        let singles = cells(l, b).map(|cell| cell.call("single", &[]));
        open[l].push(f.bind(format!("open{l}{b}"), of_three("any", &cells(l, b))));
        fixed[l].push(f.bind(format!("fixed{l}{b}"), of_three("any", &singles).settled()));
    }

    f.comment(
        "A digit can follow a diagonal if it is open all along it, and fixed on no parallel one.",
    );
    let [falling, rising] = [("falling", 1), ("rising", 2)].map(|(name, slope)| {
        let diagonal =
            |triads: &[PerBox; 3], b: usize| from_fn(|l| along.on(&triads[l], b, slope * l));
        let held = along
            .each(|b| f.bind(format!("fixed_{name}{b}"), of_three("any", &diagonal(&fixed, b))));
        along.each(|b| {
            let elsewhere = along.on(&held, b, 1) | &along.on(&held, b, 2);
            f.bind(
                format!("{name}{b}"),
                of_three("all", &diagonal(&open, b)).call("without", &[&elsewhere]),
            )
        })
    });

    if let Along::Vectors = along {
        f.statement("let cells = W::fence(cells)");
    }
    let mut possible = None;
    for l in 0..3 {
        f.comment(&format!(
            "Line {l}. A triad keeps the digits of its two diagonals: pointing and claiming."
        ));
        let allowed = [0, 1, 2].map(|b| {
            let diagonals = along.on(&falling, 0, b + 2 * l) | &along.on(&rising, 0, b + l);
            f.bind(format!("allowed{l}{b}"), diagonals)
        });
        possible.get_or_insert_with(|| f.bind("possible".to_owned(), of_three("any", &allowed)));
        along.each(|b| {
            let indices = from_fn(|i| place(l, b * 3 + i));
            narrow_triad(&mut f, &format!("{l}{b}"), indices, from_fn(|i| &allowed[(b + i) % 3]));
        });
    }
    let documentation = "Eliminates within three lines and their three boxes.\n\
        Returns the digits that still fit in them: all nine, or the board is dead.";
    along.finish(f, name, place(2, 8) + 1, documentation, possible.unwrap_or_else(|| Expr::cell(0)))
}

/// Updates a triad's cells. `allowed` holds its own digits, then those of its line's other triads.
fn narrow_triad(f: &mut Function, triad: &str, indices: [usize; 3], allowed: [&Expr; 3]) {
    let [a, b, c] =
        [0, 1, 2].map(|i| f.bind(format!("{}{triad}", ["a", "b", "c"][i]), Expr::cell(indices[i])));
    let twice = a.call("most", &[&b, &c]);
    // A digit with no second place in the line, nor in the triad, is a hidden single.
    let lone = f.bind(format!("lone{triad}"), allowed[1].call("lone", &[allowed[2], &twice]));
    for (index, cell) in indices.into_iter().zip([a, b, c]) {
        f.store(index, cell.call("narrow", &[allowed[0], &lone]));
    }
}

/// The sum of the cells, and the least of them.
fn reductions(along: Along, count: usize) -> String {
    let kinds = [
        ("Total", "accumulate", "The sum of the cells, which falls with every elimination."),
        ("Least", "lesser", "The least cell: zero if one has no candidate."),
    ];
    let source = |(name, method, documentation): (&str, &str, &str)| {
        let mut f = Function::default();
        let nine = |n: usize| {
            let value = tree(&from_fn::<_, 9, _>(|i| Expr::cell(9 * n + i)), method);
            if count == 9 { value } else { f.bind(format!("nine{n}"), value) }
        };
        let nines = Vec::from_iter((0..count / 9).map(nine));
        along.finish(f, name, count, documentation, tree(&nines, method))
    };
    kinds.map(source).concat()
}

/// Each of `units` is three triads.
fn covered(along: Along, units: impl Iterator<Item = [Expr; 3]>) -> String {
    let mut f = Function::default();
    let unit = |(index, triads)| f.bind(format!("unit{index}"), of_three("any", &triads));
    let units = Vec::from_iter(units.enumerate().map(unit));
    let all = units[1..].iter().fold(units[0].clone(), |all, unit| all & unit);
    along.finish(f, "Covered", 81, "The digits that every unit has.", all)
}

fn triad(cells: [usize; 3]) -> Expr {
    of_three("any", &cells.map(Expr::cell))
}

/// Scores every cell. `side` is 9, or 3 if the boxes lie in lanes.
fn choose(across: Along, down: Along, side: usize) -> String {
    const WEIGHT: usize = 0x3f00;
    let mut f = Function::default();
    let (lines, boxes) = (0..side, side / 3);

    f.comment("Rank the cells, and add up the weights in each unit.");
    let (mut ranks, mut triads) = (Vec::new(), Vec::<Expr>::new());
    for t in 0..side * boxes {
        for i in 3 * t..3 * t + 3 {
            ranks.push(f.bind(format!("rank{i}"), Expr::cell(i).call("rank", &[])));
        }
        let sum = tree(&ranks[3 * t..], "plus").settled();
        triads.push(f.bind(format!("triad{}{}", t / boxes, t % boxes), sum));
    }

    f.comment("A cell's index is split between its row and its column.");
    let weight = |values: &[Expr]| tree(values, "plus") & &Expr::constant(WEIGHT);
    let line = |f: &mut Function, name: String, along: Along, parts: &[Expr], index: usize| {
        let parts = match along {
            Along::Vectors => parts.to_vec(),
            Along::Lanes(_) => {
                let part = vec![f.bind(format!("{name}_here"), tree(parts, "plus"))];
                Vec::from_iter((0..3).map(|steps| along.on(&part, 0, steps)))
            }
        };
        f.bind(name, weight(&parts) | &Expr::constant(index))
    };
    let row =
        |r| line(&mut f, format!("row{r}"), across, &triads[r * boxes..][..boxes], (8 - r) * 9);
    let rows = Vec::from_iter(lines.clone().map(row));
    let around = Vec::from_iter((0..boxes * boxes).map(|b| {
        let triad = |i: usize| triads[(b / boxes * 3 + i) * boxes + b % boxes].clone();
        f.bind(format!("box{b}"), weight(&[0, 1, 2].map(triad)))
    }));
    let columns = Vec::from_iter(lines.clone().map(|c| {
        let cells = Vec::from_iter(ranks[c..].iter().step_by(side).cloned());
        line(&mut f, format!("column{c}"), down, &cells, 8 - c)
    }));

    f.comment("Keep the greatest key, adding each unit's weight as late as possible.");
    let best = |keys: &[Expr], unit: &Expr| tree(keys, "greater").call("plus", &[unit]);
    let in_rows = Vec::from_iter(lines.map(|r| {
        let in_triads = across.each(|b| {
            let key = |c: usize| ranks[r * side + c].call("plus", &[&columns[c]]);
            let keys = [0, 1, 2].map(|i| key(3 * b + i));
            f.bind(format!("best{r}{b}"), best(&keys, &around[r / 3 * boxes + b]))
        });
        f.bind(format!("best{r}"), best(&in_triads, &rows[r]).settled())
    }));
    let documentation = "The key of the cell to guess in: its rank plus its units' weights in the high byte,\n\
        and 80 less its index in the low byte. A box in a lane is numbered as the first box is.";
    across.finish(f, "Choose", 81, documentation, tree(&in_rows, "greater"))
}

pub fn lanes() -> String {
    let units =
        (0..27).map(cells_of).map(|cells| from_fn(|t| triad(from_fn(|i| cells[3 * t + i]))));
    [
        format!("//\n// Each pass works on one board in each lane, without a branch or a shuffle.\n{TRIADS}"),
        chute("Band", Along::Vectors, cell),
        chute("Stack", Along::Vectors, |line, position| cell(position, line)),
        reductions(Along::Vectors, 81),
        covered(Along::Vectors, units),
        choose(Along::Vectors, Along::Vectors, 9),
    ]
    .concat()
}

pub fn boxes() -> String {
    let (across, down) = (Along::Lanes("across"), Along::Lanes("down"));
    let line =
        |along: Along, cells: [usize; 3]| from_fn(|steps| along.on(&vec![triad(cells)], 0, steps));
    let rows = (0..3).map(|row| line(across, from_fn(|i| 3 * row + i)));
    let columns = (0..3).map(|column| line(down, from_fn(|i| 3 * i + column)));
    let whole = from_fn(|row| triad(from_fn(|i| 3 * row + i)));
    [
        format!("//\n// Each pass works on all of one board: a vector for each place within a box, and a box in\n// each lane. So it does three bands, or three stacks, at once.\n{TRIADS}"),
        chute("Bands", across, |line, position| 3 * line + position),
        chute("Stacks", down, |line, position| 3 * position + line),
        reductions(across, 9),
        covered(across, rows.chain(columns).chain([whole])),
        choose(across, down, 3),
    ]
    .concat()
}
