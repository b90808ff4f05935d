//! One rule of a puzzle: a kind, with its cells and its value.

use std::sync::Arc;

use super::{Custom, Drawing, Figure, Kind, Look, Number, Shape, cages, counts, sums};
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::layout::Layout;
use crate::variant::model::Model;
use crate::variant::work::Work;

/// The key of the document that a rule was read from, and its index there.
pub(in crate::variant) type Origin = (&'static str, usize);

#[derive(Clone)]
pub(in crate::variant) struct Rule {
    pub(in crate::variant) kind: &'static Kind,
    pub(in crate::variant) cells: Vec<Cell>,
    pub(in crate::variant) others: Vec<Cell>,
    pub(in crate::variant) value: Option<usize>,
    pub(in crate::variant) custom: Option<Arc<Custom>>,
    pub(in crate::variant) origin: Origin,
    /// Whether its value is yet to be chosen.
    pub(in crate::variant) is_open: bool,
}

impl Rule {
    pub(in crate::variant) fn new(
        kind: &'static Kind,
        cells: Vec<Cell>,
        others: Vec<Cell>,
        value: Option<usize>,
    ) -> Self {
        Self { kind, cells, others, value, custom: None, origin: (kind.key, 0), is_open: false }
    }

    /// Whether it lacks a value that it needs.
    pub(in crate::variant) fn says_nothing(&self) -> bool {
        self.value.is_none() && matches!(self.kind.number, Number::Any(_))
    }

    /// Whether it could be given a value, or digits, which would say more.
    pub(in crate::variant) fn lacks_value(&self) -> bool {
        match (self.kind.shape, self.kind.number) {
            (Shape::Corner, _) => self.others.is_empty(),
            (_, number) => {
                self.value.is_none() && matches!(number, Number::Any(_) | Number::Positive(_))
            }
        }
    }

    pub(in crate::variant) fn with_value(self, value: Option<usize>) -> Self {
        Self { value, ..self }
    }

    /// With the value or the digits that suit a full board, if it is open, unless none do.
    pub(in crate::variant) fn filled(&self, values: &[usize], layout: &Layout) -> Option<Self> {
        let mut rule = Self { is_open: false, ..self.clone() };
        if self.is_open && self.kind.shape == Shape::Corner {
            rule.others.extend(self.cells.iter().map(|&cell| values[usize::from(cell)] as Cell));
            rule.others.sort_unstable();
        } else if self.is_open {
            rule.value = Some(self.measured(values, layout)?);
        }
        Some(rule)
    }

    /// The value that suits a full board, which has a value for each cell.
    pub(in crate::variant) fn measured(&self, values: &[usize], layout: &Layout) -> Option<usize> {
        let (Number::Any(measure) | Number::Positive(measure)) = self.kind.number else {
            return None;
        };
        let own = Vec::from_iter(self.cells.iter().map(|&cell| values[usize::from(cell)]));
        let least = usize::from(matches!(self.kind.number, Number::Positive(_)));
        measure(&own, layout.numerals()).filter(|&value| value >= least)
    }

    pub(in crate::variant) fn figure(&self) -> Option<Figure> {
        match (&self.custom, self.kind.drawing) {
            (Some(custom), _) => Some(custom.figure),
            (None, Drawing::Added(Look::Figure(figure, ..))) => Some(figure),
            _ => None,
        }
    }

    /// The cells on which it is drawn.
    pub(in crate::variant) fn shown(&self) -> &[Cell] {
        if self.custom.is_some() && !self.others.is_empty() { &self.others } else { &self.cells }
    }

    /// The cells that it names. A rule for the whole board names all.
    pub(in crate::variant) fn named(&self, layout: &Layout) -> CellSet {
        let counter = self.custom.as_ref().and_then(|custom| custom.statement.counter());
        match self.kind.shape {
            Shape::Switch | Shape::Negative => layout.cells().collect(),
            Shape::Copy | Shape::Arrow => CellSet::of(&self.cells) | CellSet::of(&self.others),
            _ => self.cells.iter().copied().chain(counter).collect(),
        }
    }

    /// A bound on the moves of its automata, for the named kinds that can have very many.
    pub(in crate::variant) fn most_moves(&self, layout: &Layout) -> usize {
        let (cells, value) = (self.cells.len(), self.value_on(layout));
        let states = match () {
            () if self.is(&sums::SUM_LINE) => value.pow(1 + u32::from(self.is_loop())),
            () if self.is(&counts::SAME_DIGITS) => 4 * cells,
            () => 0,
        };
        states.saturating_mul(cells * layout.size)
    }

    /// Its value, or else its kind's default, or else 0.
    pub(in crate::variant) fn value_on(&self, layout: &Layout) -> usize {
        self.value.unwrap_or_else(|| self.kind.default_on(layout))
    }

    /// The sum, if it is a cage with one.
    pub(in crate::variant) fn cage_sum(&self) -> Option<usize> {
        self.value.filter(|_| self.is(&cages::KILLER_CAGE))
    }

    pub(in crate::variant) fn is(&self, kind: &Kind) -> bool {
        std::ptr::eq(self.kind, kind)
    }

    /// Whether it is a line that ends on its first cell.
    pub(super) fn is_loop(&self) -> bool {
        self.kind.shape == Shape::Line && self.cells.first() == self.cells.last()
    }

    /// Its cells, of which a loop's first counts once.
    pub(in crate::variant) fn counted(&self) -> &[Cell] {
        &self.cells[..self.cells.len() - usize::from(self.is_loop())]
    }

    /// Each cell with the next.
    pub(super) fn links(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells.array_windows().copied()
    }
}

/// What a rule may depend on, besides itself.
pub(in crate::variant) struct Setting<'a> {
    pub(in crate::variant) layout: &'a Layout,
    pub(in crate::variant) rules: &'a [Rule],
}

impl Setting<'_> {
    /// Adds one of its rules to a model.
    pub(in crate::variant) fn compile(
        &self,
        rule: &Rule,
        model: &mut Model,
        work: &Work<'_>,
    ) -> Result<(), Undecided> {
        let (cases, pairs, patterns) = (model.cases.len(), model.pairs.len(), model.patterns.len());
        match &rule.custom {
            Some(custom) => custom.statement.compile(rule, self, model, work)?,
            None => (rule.kind.compile)(rule, self, model),
        }
        let moves: usize = model.patterns[patterns..].iter().map(|own| own.1.moves()).sum();
        let rows: usize = model.cases[cases..].iter().map(|own| own.rows.len()).sum();
        // A rule may look at each of the others.
        let parts = model.pairs.len() - pairs + moves + rule.cells.len();
        work.spend(rows + 8 * parts + self.rules.len())
    }

    pub(super) fn rules_of(&self, kind: &Kind) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.is(kind))
    }
}
