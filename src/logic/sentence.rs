//! Puts steps into words.

use std::fmt::{self, Display};

use super::Technique::{self, *};
use super::step::{Basis, Node, Pattern, Variant};
use super::{Candidate, Step};
use crate::board::{Cell, DigitSet};

/// `a`, `a and b`, `a, b and c`.
fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &words[..] {
        [most @ .., _, _] if !words.is_empty() => {
            format!("{} {last} {}", words[..=most.len()].join(", "), words[words.len() - 1])
        }
        _ => words.concat(),
    }
}

fn sorted<T: Ord + Copy>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort_unstable();
    items
}

/// The parts of a pattern, in words.
#[derive(Default)]
struct Words {
    cells: String,
    any_cell: String,
    digits: String,
    any_digit: String,
    units: String,
}

impl Words {
    fn of(Pattern { cells, digits, units }: &Pattern) -> Self {
        Self {
            cells: list(sorted(cells), "and"),
            any_cell: list(sorted(cells), "or"),
            digits: list(digits.iter(), "and"),
            any_digit: list(digits.iter(), "or"),
            units: list(sorted(units), "and"),
        }
    }
}

impl Step {
    fn reason(&self) -> String {
        let [a, b, c] = [0, 1, 2].map(|i| self.patterns.get(i).map(Words::of).unwrap_or_default());
        match self.technique {
            LastCell => format!("{} is the last empty cell of {}", a.cells, a.units),
            HiddenSingleInBox | HiddenSingleInLine => {
                format!("in {}, {} fits only in {}", a.units, a.digits, a.cells)
            }
            NakedSingle => format!("{} is the only candidate left in {}", a.digits, a.cells),
            Pointing | Claiming => {
                format!(
                    "in {}, {} fits only in {}, so it is nowhere else in {}",
                    a.units, a.digits, a.any_cell, b.units
                )
            }
            DirectPointing | DirectClaiming => format!(
                "in {}, {} fits only in {}, so it is nowhere else in {}. That leaves it one place in {}",
                a.units, a.digits, a.any_cell, b.units, c.units
            ),
            NakedPair | NakedTriple | NakedQuad => format!(
                "{} can hold only {}, which are therefore nowhere else in {}",
                a.cells, a.digits, a.units
            ),
            HiddenPair | HiddenTriple | HiddenQuad => {
                format!(
                    "in {}, {} fit only in {}, which therefore hold nothing else",
                    a.units, a.digits, a.cells
                )
            }
            DirectHiddenPair | DirectHiddenTriple => format!(
                "in {}, {} fit only in {}, which therefore hold nothing else. That leaves {} one place there",
                a.units, a.digits, a.cells, b.digits
            ),
            XWing | Swordfish | Jellyfish => format!(
                "in {}, {} fits only in {}, so it is nowhere else in those",
                a.units, a.digits, b.units
            ),
            XyWing | XyzWing => format!(
                "{} is {}, and sees {} ({}) and {} ({}). Whichever it is, one of {} is {}",
                a.cells,
                a.any_digit,
                b.cells,
                b.any_digit,
                c.cells,
                c.any_digit,
                if self.technique == XyWing { "those two" } else { "the three" },
                list(
                    self.patterns[1..].iter().fold(DigitSet::ALL, |both, p| both & p.digits).iter(),
                    "or"
                )
            ),
            UniqueRectangle | UniqueLoop => format!(
                "if {} held only {}, those could change places, and there would be two solutions. {}",
                a.cells,
                a.digits,
                self.escape(&b, &c)
            ),
            BivalueUniversalGrave => format!(
                "without {} in {}, every empty cell would have two candidates and every digit two \
                 places in each unit, and such a board never has just one solution. {}",
                b.any_digit,
                b.cells,
                self.escape(&b, &c)
            ),
            AlignedPairExclusion | AlignedTripleExclusion => format!(
                "try every way of filling {}. Each that uses a candidate named below repeats a digit \
                 in a unit, or leaves no candidate in {}",
                a.cells, b.any_cell
            ),
            XCycle | YCycle | Cycle => "this chain leads back to its start, and read backwards it \
                holds too. So either its true candidates are all true or its false ones are, and \
                what sees one of each must go"
                .to_owned(),
            XChain | ForcingChain => "this assumption refutes itself".to_owned(),
            Nishio | CellForcingChains | RegionForcingChains | DynamicForcingChains => match self
                .variant
            {
                Variant::EveryCandidate => {
                    format!("{} is {}, and each leads to the same", a.cells, a.any_digit)
                }
                Variant::EveryPlace => {
                    format!(
                        "in {}, {} fits only in {}, and each leads to the same",
                        a.units, a.digits, a.any_cell
                    )
                }
                Variant::EitherWay => "an assumption and its opposite lead to the same".to_owned(),
                _ => "one assumption leads to two results that contradict each other".to_owned(),
            },
        }
    }

    /// How a pattern that must not arise is avoided.
    fn escape(&self, extra: &Words, set: &Words) -> String {
        let either = format!("So {} is {}", extra.any_cell, extra.any_digit);
        match self.variant {
            Variant::NakedSet => format!(
                "{either}. Together with {}, that uses up {} in {}",
                set.cells, set.digits, set.units
            ),
            Variant::HiddenSet => format!(
                "{either}. In {}, {} fit only in those two cells and in {}, which therefore can hold nothing else",
                set.units, set.digits, set.cells
            ),
            Variant::LockedDigit => format!(
                "{either}, and the other is {}, which fits nowhere else in {}",
                set.digits, set.units
            ),
            _ => either,
        }
    }

    fn conclusion(&self) -> String {
        if let Some(Candidate { cell, digit }) = self.placement {
            return format!("Place {digit} in {cell}");
        }
        // Cells that lose the same digits are named together.
        let mut losses: Vec<(DigitSet, Vec<Cell>)> = Vec::new();
        for in_cell in self.eliminations.chunk_by(|a, b| a.cell == b.cell) {
            let digits = in_cell.iter().map(|candidate| candidate.digit).collect();
            match losses.iter_mut().find(|(others, _)| *others == digits) {
                Some((_, cells)) => cells.push(in_cell[0].cell),
                None => losses.push((digits, vec![in_cell[0].cell])),
            }
        }
        let phrase = |(digits, cells): &(DigitSet, Vec<Cell>)| {
            format!("{} from {}", list(digits.iter(), "and"), list(cells, "and"))
        };
        format!("Remove {}", losses.iter().map(phrase).collect::<Vec<_>>().join("; "))
    }
}

fn title(technique: Technique) -> String {
    let words = match technique {
        HiddenSingleInBox | HiddenSingleInLine => "hidden single".to_owned(),
        XyWing | XyzWing => technique.name().to_uppercase().replace("WING", "wing"),
        XWing | XCycle | YCycle | XChain => technique.name().to_owned(),
        _ => technique.name().replace('-', " "),
    };
    words[..1].to_uppercase() + &words[1..]
}

fn write_branch(f: &mut fmt::Formatter<'_>, branch: &[Node]) -> fmt::Result {
    let mut previous = None;
    for Node { candidate, holds, basis } in branch {
        let claim =
            format!("{}{}{}", candidate.cell, if *holds { '=' } else { '≠' }, candidate.digit);
        match basis {
            Basis::Assumed => write!(f, "\nIf {claim}"),
            Basis::Rival(rival) if previous == Some(rival) => write!(f, " → {claim}"),
            Basis::Rival(rival) => write!(f, " → {claim} (as {}={})", rival.cell, rival.digit),
            Basis::LastInCell => write!(f, " → {claim} (its last candidate)"),
            Basis::LastIn(unit) => write!(f, " → {claim} (last place in {unit})"),
        }?;
        previous = Some(candidate);
    }
    Ok(())
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({}): {}. {}.",
            title(self.technique),
            self.rating,
            self.reason(),
            self.conclusion()
        )?;
        self.branches.iter().try_for_each(|branch| write_branch(f, branch))
    }
}
