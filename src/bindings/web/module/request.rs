//! A call's arguments, and what they are to the library.

use ninefold::picture::Picture;
use ninefold::variant::{Additions, Game};
use ninefold::{Budget, Grade, MarkStyle, Move, Puzzle, Recipe, StepName};
use serde::Deserialize;

use crate::{Findings, IS_WHOLE, NOT_WHOLE, Outcome, exports};

/// The options have the names of `package/types.ts`, and the package has checked that they suit the call.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    pub call: String,
    pub board: String,
    /// If the board is the givens of a game.
    work: Option<Work>,
    pub variant: Option<String>,
    pub ignore_rules: bool,
    pub time_limit: Option<f64>,
    pub givens: Option<String>,
    pub prediction: String,
    pub limit: u64,
    pub deep: bool,
    pub draft: bool,
    pub marks: Option<MarkStyle>,
    pub level: Option<String>,
    pub technique: Option<StepName>,
    #[serde(rename = "move")]
    pub chosen: Option<Move>,
    pub pictures: Option<Style>,
    pub solution: bool,
    pub column: Option<String>,
    pub boxes: Option<String>,
    /// These two come as text, since they may be above 2⁵³.
    pub seed: String,
    pub skip: String,
    pub count: Option<u64>,
    pub grade: Option<String>,
    pub recipe: Recipe,
}

#[derive(Deserialize)]
struct Work {
    entries: Option<String>,
    marks: Option<String>,
    style: Option<MarkStyle>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Style {
    size: Option<u32>,
    caption: Option<String>,
    bare: bool,
    candidates: bool,
    marks: Option<String>,
}

impl Request {
    /// Runs the work under the time limit, from now.
    pub fn timed<T>(&self, work: impl FnOnce(Budget<'_>) -> T) -> T {
        let Some(seconds) = self.time_limit else { return work(Budget::UNLIMITED) };
        let started = exports::now();
        work(Budget::UNLIMITED.stop_when(&|_| exports::now() - started >= seconds * 1000.0))
    }

    /// Every puzzle comes this way, so that no call can miss its rules or its notices.
    pub fn puzzle(&self, text: &str, findings: &mut Findings) -> Outcome<Puzzle> {
        let additions = self.variant.as_deref().map(str::parse::<Additions>).transpose();
        let additions = additions.map_err(|cause| format!("variant: {cause}"))?;
        let puzzle = match self.ignore_rules {
            _ if !IS_WHOLE => Ok(Puzzle::parse_printed(text).map_err(|_| NOT_WHOLE)?),
            true => Puzzle::read_givens(text),
            false => Puzzle::read(text),
        };
        let puzzle = additions.into_iter().try_fold(puzzle?, Puzzle::with)?;
        let mut notices = puzzle.notices();
        notices.retain(|notice| !findings.notices.contains(notice));
        findings.notices.append(&mut notices);
        Ok(puzzle)
    }

    pub fn grade(&self) -> Outcome<Option<Grade>> {
        let grade = self.grade.as_deref().map(str::parse).transpose();
        Ok(grade.map_err(|cause| format!("grade: {cause}"))?)
    }

    pub fn game(&self, puzzle: Puzzle) -> Outcome<Game> {
        let Some(work) = &self.work else { return Ok(Game::new(puzzle)) };
        let mut game = Game::with_work(puzzle, work.entries.as_deref(), work.marks.as_deref())?;
        game.mark_style = work.style;
        Ok(game)
    }
}

impl Style {
    /// The game with the marks that are to be drawn.
    pub fn marked(&self, mut game: Game) -> Outcome<Game> {
        if let Some(marks) = &self.marks {
            let entries = game.filled().to_string();
            game = Game::with_work(game.puzzle().clone(), Some(&entries), Some(marks))?;
        }
        Ok(if self.candidates { game.without_stale_marks() } else { game })
    }

    pub fn svg(&self, picture: Picture) -> String {
        let picture = self.size.into_iter().fold(picture, Picture::size);
        let picture = if self.bare { picture.bare() } else { picture };
        self.caption.as_deref().into_iter().fold(picture, Picture::caption).svg()
    }
}
