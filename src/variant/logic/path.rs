//! How hard the steps that solve a puzzle are, taken together.

use super::{Facts, Technique};
use crate::Grade;

/// The points from which a 9×9 puzzle is hard, expert and extreme. One hard or expert
/// step is seldom enough for the first.
const THRESHOLDS: [(Grade, u32); 3] =
    [(Grade::Hard, 20), (Grade::Expert, 50), (Grade::Extreme, 150)];

/// A measure of some steps.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::variant) struct Path {
    pub(in crate::variant) hardest: Option<Technique>,
    /// In thousandths of a point.
    cost: u32,
}

impl Path {
    /// A step costs its technique's weight on a half-empty board. It is harder to find where more of
    /// the board is `open`, in percent, and half as hard again if it is the only one that is `offered`.
    pub(super) fn add(&mut self, technique: Technique, open: usize, offered: usize) {
        let [open, offered] = [open, offered.max(1)].map(|own| own as u32);
        self.hardest = self.hardest.max(Some(technique));
        self.cost += technique.weight() * (50 + open) * (2 * offered + 1) / (2 * offered);
    }

    /// As on a board of 9×9 cells. A larger one has more steps, without being harder for that.
    pub(in crate::variant) fn points(self, facts: &Facts) -> u32 {
        self.cost * 9 / facts.peers.len().isqrt() as u32 / 1000
    }

    /// By its points, within one grade of its hardest technique. Medium techniques never make it
    /// hard, and any of them makes it medium.
    pub(in crate::variant) fn grade(self, facts: &Facts) -> Grade {
        let reached = THRESHOLDS.iter().rfind(|own| self.points(facts) >= own.1);
        let by_points = reached.map_or(Grade::Medium, |own| own.0);
        match self.hardest.map_or(Grade::Easy, |hardest| facts.grade_of(hardest)) {
            grade @ (Grade::Easy | Grade::Medium) => grade,
            Grade::Hard => by_points.min(Grade::Expert),
            Grade::Expert => by_points.max(Grade::Hard),
            Grade::Extreme => by_points.max(Grade::Expert),
        }
    }
}
