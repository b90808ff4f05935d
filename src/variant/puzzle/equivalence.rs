//! Equivalent puzzles, by either engine.

use super::Puzzle;
use crate::random::{Purpose, Random};
use crate::variant::equivalence::Mapping;
use crate::variant::error::refuse;
use crate::variant::{Definition, Error};
use crate::{Transform, minlex};

/// A puzzle that is equivalent to another, with the way from that one to it.
///
/// ```
/// use ninefold::{Budget, Puzzle};
///
/// let puzzle = "12.......3......".parse::<Puzzle>()?.with("diagonal".parse()?)?;
/// let solve = |own: &Puzzle| own.solve(Budget::UNLIMITED).unwrap().value.proper().unwrap();
/// let image = puzzle.random_image(7, 0)?;
/// assert_eq!(image.board(&Puzzle::from(&solve(&puzzle)))?.givens(), solve(image.puzzle()));
/// assert_eq!(image.puzzle().canonical()?, puzzle.canonical()?);
/// # Ok::<(), ninefold::variant::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Image {
    puzzle: Puzzle,
    way: Way,
}

#[derive(Clone, Debug)]
enum Way {
    Classic(Transform),
    Other(Mapping),
}

impl Image {
    /// The new puzzle.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The cells of another board, such as the solution, moved and renamed in the same way.
    ///
    /// # Errors
    ///
    /// If it has another shape.
    #[inline]
    pub fn board(&self, board: &Puzzle) -> Result<Puzzle, Error> {
        let (own, other) = (self.puzzle.geometry(), board.geometry());
        match &self.way {
            _ if own != other => refuse!("this board is {other}, and the puzzle is {own}"),
            Way::Classic(transform) => board.transformed(transform),
            Way::Other(mapping) => {
                let Definition { layout, start, .. } = &*board.definition();
                Ok(Definition::plain(layout.clone(), mapping.apply(start)).into())
            }
        }
    }
}

/// Equivalent puzzles. `docs/equivalence.md` says which symmetries each rule allows.
impl Puzzle {
    /// An equivalent puzzle, unless this one is not classic.
    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Result<Self, Error> {
        Ok(self.plain_board()?.moved(transform).into())
    }

    /// The same, with the way to it.
    #[inline]
    pub fn image(&self, transform: &Transform) -> Result<Image, Error> {
        Ok(Image { puzzle: self.transformed(transform)?, way: Way::Classic(*transform) })
    }

    /// Whether it has images. It has none if it has words or drawings of its setter's, which may name
    /// places or digits.
    #[inline]
    pub fn check_movable(&self) -> Result<(), Error> {
        self.written().map_or(Ok(()), Definition::check_movable)
    }

    /// Under symmetry number `index` of a seed, uniform over those that its rules allow. For a classic
    /// puzzle that is [`Transform::random`].
    ///
    /// # Errors
    ///
    /// As [`check_movable`](Self::check_movable).
    #[inline]
    pub fn random_image(&self, seed: u64, index: u64) -> Result<Image, Error> {
        if self.is_classic() {
            return self.image(&Transform::random(seed, index));
        }
        let random = &mut Random::new(Purpose::Transform, seed, index);
        let (copy, mapping) = self.definition().random_copy(random)?;
        Ok(Image { puzzle: copy.into(), way: Way::Other(mapping) })
    }

    /// The one puzzle that stands for all that are equivalent to it. For classic givens that is their
    /// [`minlex`] form.
    ///
    /// # Errors
    ///
    /// As [`check_movable`](Self::check_movable).
    pub fn canonical(&self) -> Result<Self, Error> {
        match self.minlex_givens() {
            Some(givens) => Ok(minlex(&givens).0.into()),
            None => self.definition().canonical().map(Self::from),
        }
    }

    #[inline]
    fn is_classic(&self) -> bool {
        self.board().is_some() && self.is_plain()
    }

    /// Its givens, if [`minlex`] takes it.
    pub(super) fn minlex_givens(&self) -> Option<crate::Grid> {
        self.is_classic().then(|| self.classic_givens().ok())?
    }
}
