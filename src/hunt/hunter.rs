//! A walk from puzzle to puzzle, best first.
//!
//! Each round takes the best boards that wait, and has their neighbours found and judged on any
//! thread. Those are then taken in, in order, so the threads make no difference.

use std::cmp::Reverse;
use std::fmt;
use std::num::NonZero;

use super::memory::{Known, Met, Pool, Print};
use super::moves::{self, Boards, MOST_SOLUTIONS};
use super::stems::{clues, with};
use super::{HuntError, Quarry};
use crate::board::Grid;
use crate::budget::{Budget, Undecided};
use crate::generate::Generator;
use crate::logic::{Assessment, Rater, Rating, resistance};
use crate::random::{Purpose, Random, mix};
use crate::solve::Solver;
use crate::threads::Threads;

/// Boards in a round: enough to share among threads, and few enough that a good find is soon taken up.
const ROUND: usize = 32;
/// Random puzzles for each of a round's places that no board waits for. They cost about as much.
const FRESH: u64 = 64;
/// From here on, ratings are too slow to steer by. Their place is taken by [`resistance`].
const SLOW: Rating = Rating::from_tenths(90);
/// Of such puzzles the best are rated in each round, so many that it takes about half its time.
const SLOW_RATINGS: NonZero<usize> = NonZero::new(2).unwrap();

/// A search for puzzles, by changing the clues of others. No two finds are equivalent, nor is one
/// to a puzzle that it starts from. It needs up to 100 MB.
///
/// The same seed and starts give the same finds on any machine and any number of threads, but
/// perhaps not in another version.
///
/// ```
/// use ninefold::Budget;
/// use ninefold::hunt::{Hunt, Quarry};
///
/// let mut quarry = Quarry::default();
/// quarry.clues = Some(20..=20);
/// let mut hunt = Hunt::new(quarry, 7)?;
/// let find = loop {
///     if let Some(find) = hunt.advance(Budget::UNLIMITED)?.pop() {
///         break find;
///     }
/// };
/// assert_eq!(find.puzzle.clue_count(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Hunt {
    quarry: Quarry,
    seed: u64,
    threads: Threads,
    /// How many places of rounds there have been. Each has chance of its own.
    places: u64,
    waiting: Pool<Promise>,
    /// Puzzles that would be finds, if their slow rating were right.
    unrated: Pool<Promise>,
    /// Puzzles with more resistance than this have been rated too high.
    most_resistance: u32,
    /// None if it was given puzzles to start from, which it then stays with.
    climb: Option<Climb>,
    met: Met,
    known: Known,
    survey: Survey,
}

/// A puzzle that a [`Hunt`] was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// The puzzle.
    pub puzzle: Grid,
    /// Its deep rating, if the quarry has ratings.
    pub assessment: Option<Assessment>,
}

/// How far a [`Hunt`] has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The proper puzzles that it has met.
    pub puzzles: u64,
    /// The fewest clues among those.
    pub fewest_clues: Option<usize>,
    /// The highest rating among those that it has rated.
    pub highest_rating: Option<Rating>,
}

/// How good a board is to go on from. Greater is better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Promise {
    solutions: Reverse<u64>,
    clues_off: Reverse<usize>,
    /// Its resistance, or how near its rating is to those that are wanted.
    hardness: u32,
    chance: u64,
}

/// How the resistance has grown since the hunt last started from random boards. Some starts lead
/// to the top of the scale within seconds, and others never do.
#[derive(Default)]
struct Climb {
    rounds: u64,
    record: u32,
    record_round: u64,
}

impl Climb {
    /// Rounds without a record, some seconds. A good start sets them more often.
    const PATIENCE: u64 = 40;

    fn note(&mut self, resistance: u32) {
        // A family that leads nowhere still creeps up, by less than an eighth.
        if resistance > self.record + self.record / 8 {
            (self.record, self.record_round) = (resistance, self.rounds);
        }
    }

    /// Counts a round.
    fn is_over(&mut self) -> bool {
        self.rounds += u64::from(self.record > 0);
        self.rounds > Self::PATIENCE + self.record_round
    }
}

struct Judged {
    find: Find,
    print: Print,
    promise: Promise,
}

impl Hunt {
    /// A hunt that starts from random boards, unless it is given others.
    ///
    /// # Errors
    ///
    /// If the quarry is known not to exist.
    pub fn new(quarry: Quarry, seed: u64) -> Result<Self, HuntError> {
        quarry.check()?;
        Ok(Self {
            quarry,
            seed,
            threads: Threads::ONE,
            places: 0,
            waiting: Pool::new(),
            unrated: Pool::new(),
            most_resistance: u32::MAX,
            climb: Some(Climb::default()),
            met: Met::new(),
            known: Known::new(),
            survey: Survey::default(),
        })
    }

    /// Shares the work among threads.
    #[must_use]
    pub fn threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Adds a puzzle to go on from.
    ///
    /// # Errors
    ///
    /// If it is improper, or does not have the quarry's pattern.
    pub fn start_from(&mut self, puzzle: &Grid) -> Result<(), HuntError> {
        Solver::new().solve(puzzle).proper().map_err(HuntError::Improper)?;
        self.quarry.has_pattern(puzzle).then_some(()).ok_or(HuntError::OffPattern)?;
        let print = Print::of(puzzle);
        self.known.insert(print);
        self.climb = None;
        if self.met.insert(print) {
            let hardness = if self.is_slow() { resistance(puzzle) } else { u32::MAX };
            self.waiting.push(self.promise(puzzle, print, 1, hardness), *puzzle);
        }
        Ok(())
    }

    /// Goes on for a round, which mostly takes a tenth of a second, and returns its finds.
    ///
    /// # Errors
    ///
    /// If the budget ends one of the round's searches. The hunt can go on, without that round.
    pub fn advance(&mut self, budget: Budget<'_>) -> Result<Vec<Find>, Undecided> {
        if let Some(climb) = &mut self.climb
            && climb.is_over()
        {
            (*climb, self.waiting, self.unrated) = (Climb::default(), Pool::new(), Pool::new());
        }
        let mut places = Vec::from_iter(self.waiting.best_first().take(ROUND).map(Some));
        if places.is_empty() {
            places.resize(ROUND, None);
        }
        let first = self.places;
        self.places += ROUND as u64;
        let work = |(index, start)| {
            self.judge_all(self.neighbours(start, first + index as u64, budget)?, budget)
        };
        let judged = self.threads.each(places.into_iter().enumerate(), work);
        let mut finds = Vec::new();
        for Judged { find, print, promise } in
            judged.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten()
        {
            if !self.met.insert(print) {
                continue;
            }
            self.enlist(promise, find.puzzle);
            if promise.solutions.0 == 1 {
                self.survey.puzzles += 1;
                let clues = find.puzzle.clue_count();
                self.survey.fewest_clues =
                    Some(self.survey.fewest_clues.map_or(clues, |fewest| fewest.min(clues)));
                match promise.clues_off.0 {
                    0 if self.is_slow() => self.unrated.push(promise, find.puzzle),
                    0 => finds.push(find),
                    _ => {}
                }
            }
        }
        finds.extend(self.rate_the_best(budget)?);
        let ratings = finds.iter().filter_map(|find| Some(find.assessment?.rating));
        self.survey.highest_rating = self.survey.highest_rating.max(ratings.max());
        finds.retain(|find| self.has_rating(find) && self.known.insert(Print::of(&find.puzzle)));
        Ok(finds)
    }

    /// How far it has got.
    pub fn survey(&self) -> Survey {
        self.survey
    }

    fn enlist(&mut self, mut promise: Promise, board: Grid) {
        if self.is_slow() {
            self.climb.iter_mut().for_each(|climb| climb.note(promise.hardness));
            // Up to two thirds off, by chance, or the hunt would stay in one family of puzzles.
            promise.hardness =
                (u64::from(promise.hardness) * (96 + promise.chance % 161) / 256) as u32;
        }
        self.waiting.push(promise, board);
    }

    fn is_slow(&self) -> bool {
        self.quarry.ratings.as_ref().is_some_and(|ratings| *ratings.start() >= SLOW)
    }

    fn has_rating(&self, find: &Find) -> bool {
        let rating = find.assessment.map(|assessment| assessment.rating);
        let wanted = self.quarry.ratings.as_ref();
        wanted.is_none_or(|wanted| rating.is_some_and(|rating| wanted.contains(&rating)))
    }

    /// None if it is above the quarry's ratings.
    fn rate(
        &self,
        puzzle: &Grid,
        threads: Threads,
        budget: Budget<'_>,
    ) -> Result<Option<Assessment>, Undecided> {
        let ceiling = self.quarry.ratings.as_ref().map_or(Rating::BEYOND, |ratings| *ratings.end());
        Rater::new().deep(true).ceiling(ceiling).threads(threads).budget(budget).rate_proper(puzzle)
    }

    fn neighbours(&self, start: Option<(Promise, Grid)>, place: u64, budget: Budget<'_>) -> Boards {
        let (random, generator) =
            (&mut Random::new(Purpose::Hunt, self.seed, place), Generator::new(self.seed));
        let is_sparse = |puzzle: &Grid| {
            self.quarry.clues.as_ref().is_some_and(|clues| puzzle.clue_count() < *clues.start())
        };
        match (start, self.quarry.pattern) {
            (None, None) => Ok(generator
                .puzzles(FRESH * place..FRESH * (place + 1))
                .into_iter()
                .map(|puzzle| (puzzle, 1))
                .collect()),
            (None, Some(pattern)) => {
                let kept = clues(&generator.full_grid(place))
                    .filter(|clue| pattern.get(clue.cell).is_some());
                moves::count(vec![kept.fold(Grid::EMPTY, with)], MOST_SOLUTIONS, budget)
            }
            (Some((Promise { solutions: Reverse(count @ 2..), .. }, board)), _) => {
                moves::narrow(&board, count, random, budget)
            }
            (Some((_, puzzle)), Some(_)) => moves::rewrite(&puzzle, budget),
            (Some((_, puzzle)), None) if is_sparse(&puzzle) => {
                moves::enlarge(&puzzle, random, budget)
            }
            (Some((_, puzzle)), None) => moves::exchange(&puzzle, budget),
        }
    }

    fn judge_all(
        &self,
        boards: Vec<(Grid, u64)>,
        budget: Budget<'_>,
    ) -> Result<Vec<Judged>, Undecided> {
        let mut judged = Vec::new();
        for (puzzle, solutions) in boards {
            budget.check(Default::default())?;
            let print = Print::of(&puzzle);
            if self.met.contains(print) {
                continue;
            }
            let has_clues = self.quarry.clues_off(puzzle.clue_count()) == 0;
            let (hardness, assessment) = match &self.quarry.ratings {
                Some(_) if solutions == 1 && self.is_slow() => (resistance(&puzzle), None),
                Some(wanted) if solutions == 1 && has_clues => {
                    let found = self.rate(&puzzle, Threads::ONE, budget)?;
                    let tenths = found.and_then(|found| found.rating.min(*wanted.start()).tenths());
                    (tenths.map_or(0, u32::from), found)
                }
                _ => (0, None),
            };
            if hardness <= self.most_resistance {
                let promise = self.promise(&puzzle, print, solutions, hardness);
                judged.push(Judged { find: Find { puzzle, assessment }, print, promise });
            }
        }
        Ok(judged)
    }

    fn promise(&self, board: &Grid, print: Print, solutions: u64, hardness: u32) -> Promise {
        let clues_off = Reverse(self.quarry.clues_off(board.clue_count()));
        let chance = mix(print.0 ^ self.seed);
        Promise { solutions: Reverse(solutions), clues_off, hardness, chance }
    }

    fn rate_the_best(&mut self, budget: Budget<'_>) -> Result<Vec<Find>, Undecided> {
        let most = self.most_resistance;
        let best = self.unrated.best_first().filter(|(promise, _)| promise.hardness <= most);
        let best = Vec::from_iter(best.take(SLOW_RATINGS.get()));
        let share = Threads::new(self.threads.count().div_ceil(SLOW_RATINGS));
        let ratings =
            self.threads.each(best.iter(), |(_, puzzle)| self.rate(puzzle, share, budget));
        let mut finds = Vec::new();
        for ((promise, puzzle), assessment) in best.into_iter().zip(ratings) {
            let find = Find { puzzle, assessment: assessment? };
            // The bound comes down to a puzzle that is too hard, and creeps up again.
            self.most_resistance = match find.assessment {
                None => self.most_resistance.min(promise.hardness.saturating_sub(1)),
                Some(_) => self.most_resistance.saturating_add((!self.has_rating(&find)).into()),
            };
            finds.push(find);
        }
        Ok(finds)
    }
}

impl fmt::Debug for Hunt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hunt")
            .field("quarry", &self.quarry)
            .field("survey", &self.survey)
            .finish_non_exhaustive()
    }
}
