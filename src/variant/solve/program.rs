//! A model as the steps of one sweep.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::choices::{self, Turn};
use super::crossings::{self, Sights};
use super::relaxation::Relaxation;
use super::symmetry::Symmetry;
use crate::budget::Undecided;
use crate::simd::Table;
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Cell, CellSet, Digits, combinations, each_digit, only};
use crate::variant::derive;
use crate::variant::layout::Layout;
use crate::variant::model::{Cases, Frequency, Group, MOST_SETS, Model, Relation, Spread, Sum};
use crate::variant::work::Work;

/// What a rule parts among its cells before any failure: the first guesses go where the rules are.
const FIRST_WEIGHT: f32 = 5.0;

/// A function of a cell's candidates, as a table for each four of them.
pub(super) type Tables = [Table; 4];

/// The tables that join what `of` gives for each digit.
pub(super) fn tables(of: impl Fn(usize) -> u16, join: fn(u16, u16) -> u16) -> Tables {
    std::array::from_fn(|nibble| {
        let mut words = [0; 16];
        for bits in 1..16_usize {
            let lowest = 4 * nibble + bits.trailing_zeros() as usize + 1;
            words[bits] = join(words[bits & (bits - 1)], of(lowest));
        }
        Table::new(words)
    })
}

/// How some cells lie across a house.
pub(super) struct Overlap {
    /// Those of them outside the house.
    pub(super) beyond: Vec<Cell>,
    /// The house's other cells.
    pub(super) rest: Vec<Cell>,
}

/// Terms of a sum that have one factor, and whose cells differ.
pub(super) struct Terms {
    pub(super) cells: Vec<Cell>,
    pub(super) factor: u16,
    pub(super) is_negative: bool,
}

/// A sum with each negative term turned round: digit d then counts as size + 1 - d.
pub(super) struct Bounds {
    pub(super) terms: Vec<Terms>,
    /// Its total, and the total with every term turned round.
    pub(super) totals: [u16; 2],
    pub(super) condition: Vec<(Cell, Digits)>,
}

pub(super) enum Check {
    House,
    Distinct(Vec<Overlap>),
    Sets(Vec<Digits>, Vec<Overlap>),
    Cases(Vec<Digits>, Vec<Overlap>),
    /// The first cell narrows the others, by the tables with this index.
    Pairs(usize),
    /// Each half of the cells has the same digits.
    Twins,
    /// So many lines that lie in as many boxes. Each line's cells come box by box.
    Band(usize),
    /// The cells have only digits of these others.
    Within(Vec<Cell>),
    Sum(Bounds),
    Skyline(usize),
    Pattern(Arc<Automaton>),
    Spread(Spread),
    Either(Vec<Turn>),
}

pub(super) struct Step {
    pub(super) cells: Vec<Cell>,
    pub(super) check: Check,
}

impl Step {
    /// How many cells it goes through. One in a case, or a move, takes a fraction of the time.
    fn length(&self) -> usize {
        let of_turn = |turn: &Turn| match turn {
            Turn::Step(step) => step.length(),
            Turn::Keep(..) => 1,
            _ => self.cells.len(),
        };
        self.cells.len()
            + match &self.check {
                Check::Cases(rows, _) => rows.len() / 4,
                Check::Sets(sets, _) if sets.len() > MOST_SETS => sets.len() * self.cells.len() / 4,
                Check::Pattern(automaton) => automaton.moves() / 2,
                Check::Either(turns) => turns.iter().map(of_turn).sum(),
                _ => 0,
            }
    }
}

pub(super) struct Program {
    pub(super) size: usize,
    pub(super) start: Vec<Digits>,
    pub(super) steps: Vec<Step>,
    /// So many of them are houses, which come first.
    pub(super) house_steps: usize,
    pub(super) relations: Vec<Tables>,
    /// Turns each digit d into size + 1 - d.
    pub(super) mirror: Tables,
    /// The digits to place before the others.
    pub(super) first_digits: Digits,
    /// The digits that no rule tells apart.
    pub(super) symmetry: Symmetry,
    /// For each cell, at the start.
    pub(super) weights: Vec<f32>,
    /// Without the deeper steps.
    length: usize,
    sights: Sights,
    deeper: OnceLock<Vec<Step>>,
    pub(super) relaxation: Relaxation,
}

impl Program {
    pub(super) fn new(
        mut model: Model,
        layout: &Layout,
        work: &Work<'_>,
    ) -> Result<Self, Undecided> {
        // The derived sums follow from the relaxation's equations.
        let stated = model.sums.clone();
        let houses = derive::add_all(&mut model, layout, work)?;
        let relaxation = Relaxation::new(model.size, houses.clone(), stated);
        let bands = crossings::bands(model.size, houses.split_at(layout.full_lines()));
        let mut program = Self::among(model, &houses, work)?;
        program.length += bands.iter().map(Step::length).sum::<usize>();
        program.steps.splice(program.house_steps..program.house_steps, bands);
        (program.relaxation, program.sights.houses) = (relaxation, houses);
        Ok(program)
    }

    /// Adds the steps that take longer to find than a short search does.
    pub(super) fn deepen(&self) {
        self.deeper.get_or_init(|| self.sights.steps(self.size, &self.start, &self.steps));
    }

    /// Those that it has so far.
    pub(super) fn deeper_steps(&self) -> &[Step] {
        self.deeper.get().map_or(&[], |steps| steps)
    }

    /// How many cells a sweep goes through. One of the deeper steps takes as long as two do.
    pub(super) fn length(&self) -> usize {
        self.length + 2 * self.deeper_steps().len()
    }

    /// Of a model to which nothing is added. Its steps may narrow the other cells of these houses.
    pub(super) fn among(
        mut model: Model,
        houses: &[CellSet],
        work: &Work<'_>,
    ) -> Result<Self, Undecided> {
        let size = model.size;
        let symmetry = symmetry(&model);
        let first_digits = first_digits(&model);
        let mut sums = Vec::new();
        for sum in std::mem::take(&mut model.sums) {
            work.spend(64 + 16 * sum.terms.len().pow(2))?;
            sums.extend(simplest(&mut model, sum));
        }
        work.spend(32 * model.pairs.len())?;
        let (mut steps, mut relations) = pairs(&mut model);
        let mut groups =
            Vec::from_iter(model.groups.drain(..).map(|group| (CellSet::of(&group.cells), group)));
        // A group with sets makes the same one without them needless.
        groups.sort_by_key(|(set, group)| (Reverse(set.len() < size), *set, group.sets.is_none()));
        groups.dedup_by(|next, kept| next.0 == kept.0 && next.1.sets.is_none());
        let mut whole = Vec::new();
        for (set, Group { cells, sets }) in groups {
            work.spend(4 * houses.len())?;
            match sets {
                Some(sets) if sets.is_empty() || cells.len() < size => {
                    steps.push(Step { cells, check: Check::Sets(sets, overlaps(set, houses)) });
                }
                _ if cells.len() == size => whole.push(Step { cells, check: Check::House }),
                _ if cells.len() < 2 => {}
                _ => steps.push(Step { cells, check: Check::Distinct(overlaps(set, houses)) }),
            }
        }
        for Cases { cells, rows } in model.cases.drain(..) {
            let points = cells.len() < size && rows.first().is_some_and(|&needed| needed != 0);
            let overlaps = if points { overlaps(CellSet::of(&cells), houses) } else { Vec::new() };
            steps.push(Step { cells, check: Check::Cases(rows, overlaps) });
        }
        steps.extend(sums);
        let skylines = model.skylines.drain(..);
        steps.extend(skylines.map(|(cells, count)| Step { cells, check: Check::Skyline(count) }));
        let patterns = model.patterns.drain(..);
        steps.extend(patterns.map(|(cells, own)| Step { cells, check: Check::Pattern(own) }));
        let spreads = model.spreads.drain(..);
        steps.extend(
            spreads.map(|own| Step { cells: own.cells.clone(), check: Check::Spread(own) }),
        );
        for choices in model.eithers.drain(..) {
            steps.push(choices::step(choices, &mut relations, work)?);
        }
        let mut weights = vec![1.0; model.start.len()];
        for step in &steps {
            for &cell in &step.cells {
                weights[usize::from(cell)] += FIRST_WEIGHT / step.cells.len() as f32;
            }
        }
        let house_steps = whole.len();
        steps.splice(..0, whole);
        let twins = model.twins.iter().map(|[a, b]| a.iter().chain(b.iter()).collect());
        steps.extend(twins.map(|cells| Step { cells, check: Check::Twins }));
        let mirror =
            tables(|digit| if digit <= size { only(size + 1 - digit) } else { 0 }, |a, b| a | b);
        let length = steps.iter().map(Step::length).sum();
        Ok(Self {
            size,
            length,
            house_steps,
            relaxation: Relaxation::new(size, Vec::new(), Vec::new()),
            sights: Sights { peers: model.peers, houses: Vec::new() },
            deeper: OnceLock::new(),
            start: model.start,
            steps,
            relations,
            mirror,
            first_digits,
            symmetry,
            weights,
        })
    }
}

fn symmetry(model: &Model) -> Symmetry {
    let blind =
        [Relation::new(model.size, |a, b| a != b), Relation::new(model.size, |a, b| a == b)];
    // Without a house, a solution may lack some digits, and then has fewer renamings.
    let may_have_any = model.groups.iter().any(|group| group.cells.len() == model.size)
        && model.sums.is_empty()
        && model.skylines.is_empty()
        && model.patterns.is_empty()
        && model.spreads.is_empty()
        && model.eithers.is_empty()
        && model.groups.iter().all(|group| group.sets.is_none())
        && model.relations.iter().all(|relation| blind.contains(relation));
    let most = if may_have_any { Symmetry::full(model.size) } else { Symmetry::NONE };
    model.cases.iter().fold(most, |symmetry, cases| symmetry.parted(&cases.rows))
}

/// Where most rules compare neighbours, the two lowest and the two highest digits have few places,
/// and among skyscrapers the three highest. To settle those first takes a fifth of the guesses or less.
/// The same holds for a digit that some cells must have in nearly every row.
fn first_digits(model: &Model) -> Digits {
    let (size, less) = (model.size, Relation::new(model.size, |a, b| a < b));
    let is_order =
        |index: usize| [index, index ^ 1].iter().any(|&index| model.relations[index] == less);
    let ordered = model.pairs.iter().filter(|&&(_, relation)| is_order(relation)).count();
    let others =
        model.pairs.len() - ordered + model.sums.len() + model.cases.len() + model.patterns.len();
    let is_frequent = |own: &&Frequency| own.counts.iter().all(|count| count + 3 > size);
    let frequent = model.frequencies.iter().filter(is_frequent).fold(0, |all, own| all | own.digit);
    match () {
        () if frequent != 0 => frequent,
        () if model.skylines.len() >= others.max(size / 2) => 0b111 << (size - 3),
        () if ordered >= others.max(size) => 0b11 | 0b11 << (size - 2),
        () => model.digits(),
    }
}

/// The houses that share two or more of the cells.
fn overlaps(cells: CellSet, houses: &[CellSet]) -> Vec<Overlap> {
    let shared =
        houses.iter().filter(|&&house| house.meets(cells) && (house & cells).lone().is_none());
    let overlap = |&house: &CellSet| Overlap {
        beyond: (cells - house).to_vec(),
        rest: (house - cells).to_vec(),
    };
    shared.map(overlap).collect()
}

/// Adds a short sum to the model as a table, which sees more. Returns the step for any other.
fn simplest(model: &mut Model, sum: Sum) -> Option<Step> {
    let (cells, total, all) = (sum.cells(), sum.total, model.digits());
    if !sum.condition.is_empty() {
        return Some(bounds(model, sum));
    }
    let is_cage = sum.terms.iter().all(|term| term.1 == 1) && model.are_distinct(cells);
    let sets = is_cage.then(|| combinations(all, cells.len(), total));
    let sets = sets.filter(|sets| sets.len() <= MOST_SETS && cells.len() > 1);
    match sum.terms[..] {
        [] if total == 0 => {}
        [] => model.contradict(),
        [(cell, factor)] => {
            model.allow(
                cell,
                each_digit(all).filter(|&d| d as i32 * factor == total).map(only).sum(),
            );
        }
        [(a, p), (b, q)] => model.pairs([[a, b]], |x, y| p * x as i32 + q * y as i32 == total),
        _ if sets.is_none() => return Some(bounds(model, sum)),
        _ => {}
    }
    if sets.is_some() {
        model.group(Group { cells: cells.to_vec(), sets });
    }
    None
}

/// The more cells of a term differ, the closer its bounds are.
fn bounds(model: &Model, sum: Sum) -> Step {
    let (mut terms, mut left) = (Vec::new(), sum.cells());
    let (mut total, mut span) = (sum.total, 0);
    while !left.is_empty() {
        let open = sum.terms.iter().filter(|term| left.contains(term.0));
        let grown = open.map(|&(cell, factor)| {
            let alike = sum.terms.iter().filter(|term| term.1 == factor).map(|term| term.0);
            (distinct_with(model, cell, left & alike.collect()), factor)
        });
        let Some((cells, factor)) = grown.min_by_key(|(cells, _)| Reverse(cells.len())) else {
            break;
        };
        let range = factor.abs() * (cells.len() * (model.size + 1)) as i32;
        (left, span, total) =
            (left - cells, span + range, total + if factor < 0 { range } else { 0 });
        terms.push(Terms {
            cells: cells.to_vec(),
            factor: factor.unsigned_abs() as u16,
            is_negative: factor < 0,
        });
    }
    // Out of range, or without terms, it can only fail where its condition holds.
    let totals = [total, span - total].map(|total| total.clamp(0, span) as u16);
    let check = Check::Sum(Bounds { terms, totals, condition: sum.condition.clone() });
    Step { cells: sum.cells().to_vec(), check }
}

/// The cell, with as many of the others as can greedily be found to differ all round.
fn distinct_with(model: &Model, cell: Cell, others: CellSet) -> CellSet {
    let peers = |cell: Cell| model.peers[usize::from(cell)];
    let (mut chosen, mut open) = (CellSet::of(&[cell]), others & peers(cell));
    while let Some(next) = open.iter().max_by_key(|&next| (open & peers(next)).len()) {
        chosen.insert(next);
        open = open & peers(next);
    }
    chosen
}

/// Joins the relations between the same two cells, and gives each cell a step for each relation.
/// The steps go along the pairs and then back, so that one sweep settles a line.
fn pairs(model: &mut Model) -> (Vec<Step>, Vec<Tables>) {
    let mut pairs = Vec::from_iter(model.pairs.drain(..).enumerate());
    pairs.sort_unstable_by_key(|&(order, ([a, b], _))| (a.min(b), a.max(b), order));
    let differ = model.relation(|a, b| a != b);
    let mut joined = Vec::new();
    for same in pairs.chunk_by(|(_, (a, _)), (_, (b, _))| a == b || *a == [b[1], b[0]]) {
        let (order, ([a, b], mut relation)) = same[0];
        let are_peers = model.peers[usize::from(a)].contains(b);
        let others =
            same[1..].iter().map(|&(_, ([first, _], other))| other ^ usize::from(first != a));
        for other in others.chain(are_peers.then_some(differ)) {
            let [own, more] = [relation, other].map(|index| model.relations[index].0);
            let both = std::array::from_fn(|digit| own[digit] & more[digit]);
            if both != own {
                relation = model.index_of(Relation(both));
            }
        }
        let is_mutual = model.relations[relation] == model.relations[relation ^ 1];
        joined.push((order, a, b, relation));
        joined.push((2 * pairs.len() - order, b, a, relation ^ usize::from(!is_mutual)));
    }
    joined.sort_unstable();
    let (mut steps, mut relations) = (Vec::<Step>::new(), Vec::new());
    let mut slots = vec![None; model.relations.len()];
    let mut own_steps = vec![Vec::new(); model.start.len()];
    for (_, from, to, relation) in joined {
        let slot = *slots[relation].get_or_insert_with(|| {
            relations.push(tables(|digit| model.relations[relation].0[digit - 1], |a, b| a | b));
            relations.len() - 1
        });
        let own: &mut Vec<(usize, usize)> = &mut own_steps[usize::from(from)];
        match own.iter().find(|known| known.0 == slot) {
            Some(&(_, step)) => steps[step].cells.push(to),
            None => {
                own.push((slot, steps.len()));
                steps.push(Step { cells: vec![from, to], check: Check::Pairs(slot) });
            }
        }
    }
    (steps, relations)
}
