//! `kernel.rs`: candidate elimination and the choice of a guess, for one board in each lane.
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
//! A digit goes into one triad of each line and of each box, so it has six layouts. All that the
//! kernel knows follows from striking out layouts, for the nine digits at once.

use std::array::from_fn;

use super::geometry::{cell, cells_of};
use super::program::{Expr, Function};

const PREFACE: &str = "//\n// Each pass works on one board in each lane, without a branch or \
    a shuffle.\n// A triad is the three cells in which line l crosses box b; its names end in lb.\n";

type Triads<T> = [[T; 3]; 3];

fn triads<T>(mut each: impl FnMut(usize, usize) -> T) -> Triads<T> {
    from_fn(|line| from_fn(|block| each(line, block)))
}

/// Combines values pairwise, which keeps the chains of dependent operations short.
fn tree(values: &[Expr], combine: fn(&Expr, &Expr) -> Expr) -> Expr {
    if let [value] = values {
        return value.clone();
    }
    let (left, right) = values.split_at(values.len().div_ceil(2));
    combine(&tree(left, combine), &tree(right, combine))
}

fn union([a, b, c]: &[Expr; 3]) -> Expr {
    a.call("any", &[b, c])
}

fn plus(a: &Expr, b: &Expr) -> Expr {
    a.call("plus", &[b])
}

fn sum(values: &[Expr]) -> Expr {
    tree(values, plus)
}

fn greatest(values: &[Expr]) -> Expr {
    tree(values, |a, b| a.call("greater", &[b]))
}

/// Eliminates within three lines, where `place(line, position)` is the index of a cell.
fn chute(name: &str, place: fn(usize, usize) -> usize) -> String {
    let indices = triads(|l, b| [0, 1, 2].map(|i| place(l, b * 3 + i)));
    let mut f = Function::default();

    f.comment("The digits that each triad has as candidates, and those fixed in one of its cells.");
    let gathered = triads(|l, b| {
        let cells = indices[l][b].map(Expr::cell);
        let singles = cells.each_ref().map(|cell| cell.call("single", &[]));
        (
            f.bind(format!("open{l}{b}"), union(&cells)),
            f.bind(format!("fixed{l}{b}"), union(&singles)),
        )
    });
    let fixed = triads(|l, b| gathered[l][b].1.clone());

    f.comment("A fixed digit leaves the other triads of its line and its box.");
    let in_line = [0, 1, 2].map(|l| f.bind(format!("line{l}"), union(&fixed[l])));
    let in_box = [0, 1, 2]
        .map(|b| f.bind(format!("box{b}"), union(&fixed.each_ref().map(|l| l[b].clone()))));
    let free = triads(|l, b| {
        let kept = gathered[l][b].0.call("without", &[&(&in_line[l] | &in_box[b])]);
        f.bind(format!("free{l}{b}"), kept | &fixed[l][b])
    });

    f.comment("The digits that can follow each of the six diagonals.");
    let mut diagonals = |name: &str, step: usize| {
        [0, 1, 2].map(|b| {
            let on_line = |l: usize| &free[l][(b + step * l) % 3];
            f.bind(format!("{name}{b}"), on_line(0).call("all", &[on_line(1), on_line(2)]))
        })
    };
    let (falling, rising) = (diagonals("falling", 1), diagonals("rising", 2));

    f.statement("let cells = W::fence(cells)");
    let mut possible = Expr::constant(0);
    for (l, line) in indices.iter().enumerate() {
        f.comment(&format!(
            "Line {l}. A triad keeps the digits of its two diagonals: pointing and claiming."
        ));
        let allowed = [0, 1, 2].map(|b| {
            f.bind(format!("allowed{l}{b}"), &falling[(b + 2 * l) % 3] | &rising[(b + l) % 3])
        });
        if l == 0 {
            possible = f.bind("possible".to_owned(), union(&allowed));
        }
        for (b, triad) in line.iter().enumerate() {
            narrow_triad(&mut f, &format!("{l}{b}"), *triad, from_fn(|i| &allowed[(b + i) % 3]));
        }
    }
    f.finish(
        name,
        place(2, 8) + 1,
        "Eliminates within the three lines that start at `cells[0]`.\n\
         Returns the digits that still fit in them: all nine, or the board is dead.",
        possible,
    )
}

/// Updates a triad's cells. `allowed` holds its own digits, then those of its line's other triads.
fn narrow_triad(f: &mut Function, triad: &str, indices: [usize; 3], allowed: [&Expr; 3]) {
    let [a, b, c] =
        [0, 1, 2].map(|i| f.bind(format!("{}{triad}", ["a", "b", "c"][i]), Expr::cell(indices[i])));
    let twice = a.call("most", &[&b, &c]);
    // A digit with no second place in the line, nor in the triad, is a hidden single.
    let hidden = f.bind(format!("hidden{triad}"), twice.call("none", &allowed[1..]));
    for (index, cell) in indices.into_iter().zip([a, b, c]) {
        f.store(index, cell.call("narrow", &[allowed[0], &hidden]));
    }
}

/// Folds `combine` over the rows of the board, then over their results.
fn reduction(name: &str, documentation: &str, combine: fn(&Expr, &Expr) -> Expr) -> String {
    let mut f = Function::default();
    let rows: [Expr; 9] = from_fn(|r| {
        let cells: [Expr; 9] = from_fn(|c| Expr::cell(cell(r, c)));
        f.bind(format!("row{r}"), tree(&cells, combine))
    });
    f.finish(name, 81, documentation, tree(&rows, combine))
}

fn covered() -> String {
    let mut f = Function::default();
    let units: [Expr; 27] = from_fn(|unit| {
        // Going by triads lets rows and boxes share their operations.
        let cells = cells_of(unit);
        let thirds = from_fn(|third| union(&from_fn(|i| Expr::cell(cells[third * 3 + i]))));
        f.bind(format!("unit{unit}"), union(&thirds))
    });
    let covered = tree(&units, |a, b| a & b);
    f.finish("Covered", 81, "The digits that every unit has.", covered)
}

/// See `Word::rank` for the fields of a key.
fn choose() -> String {
    const WEIGHT: usize = 0x3f00;
    let mut f = Function::default();

    f.comment("Rank the cells, and add up the weights in each unit.");
    let mut ranks = Vec::new();
    let triads: [[Expr; 3]; 9] = from_fn(|r| {
        from_fn(|b| {
            for index in (0..3).map(|i| cell(r, b * 3 + i)) {
                ranks.push(f.bind(format!("rank{index}"), Expr::cell(index).call("rank", &[])));
            }
            f.bind(format!("triad{r}{b}"), sum(&ranks[ranks.len() - 3..]))
        })
    });

    f.comment("A cell's index is split between its row and its column.");
    let weight = |values: &[Expr]| sum(values) & &Expr::constant(WEIGHT);
    let rows: [Expr; 9] =
        from_fn(|r| f.bind(format!("row{r}"), weight(&triads[r]) | &Expr::constant((8 - r) * 9)));
    let boxes: [Expr; 9] = from_fn(|b| {
        f.bind(format!("box{b}"), weight(&[0, 1, 2].map(|i| triads[b / 3 * 3 + i][b % 3].clone())))
    });
    let columns: [Expr; 9] = from_fn(|c| {
        let cells: [Expr; 9] = from_fn(|r| ranks[cell(r, c)].clone());
        f.bind(format!("column{c}"), weight(&cells) | &Expr::constant(8 - c))
    });

    f.comment("Keep the greatest key, adding each unit's weight as late as possible.");
    let best: [Expr; 9] = from_fn(|r| {
        let in_triads = [0, 1, 2].map(|b| {
            let keys = [0, 1, 2].map(|i| plus(&ranks[cell(r, b * 3 + i)], &columns[b * 3 + i]));
            f.bind(format!("best{r}{b}"), plus(&greatest(&keys), &boxes[r / 3 * 3 + b]))
        });
        f.bind(format!("best{r}"), plus(&greatest(&in_triads), &rows[r]))
    });
    f.finish(
        "Choose",
        81,
        "The key of the cell to guess in: its rank plus its units' weights in the high byte,\n\
         and 80 less its index in the low byte.",
        greatest(&best),
    )
}

pub fn source() -> String {
    [
        PREFACE.to_owned(),
        chute("Band", cell),
        chute("Stack", |line, position| cell(position, line)),
        reduction("Total", "The sum of the cells, which falls with every elimination.", |a, b| {
            a.call("accumulate", &[b])
        }),
        reduction("Least", "The least cell: zero if one has no candidate.", |a, b| {
            a.call("lesser", &[b])
        }),
        covered(),
        choose(),
    ]
    .concat()
}
