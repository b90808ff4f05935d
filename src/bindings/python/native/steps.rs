//! The calls on one board. Steps go to Python as the command's JSON.

use ninefold::picture::Picture;
use ninefold::variant::{Explanation, Game};
use ninefold::{Level, Puzzle};
use pyo3::prelude::*;
use serde_json::json;

use crate::jobs::{Run, bad};
use crate::rows::{Boards, Rows};

/// Pixels, to suit a notebook's cell.
const SIZE: u32 = 450;

/// A saved game's entries and marks.
pub type Saved = Option<(String, String)>;

fn game(rows: &Rows<'_>, saved: &Saved) -> PyResult<Game> {
    let puzzle = rows.puzzle(0)?;
    let Some((entries, marks)) = saved else { return Ok(Game::new(puzzle)) };
    Game::with_work(puzzle, Some(entries), Some(marks)).map_err(|cause| rows.fault(0, cause))
}

pub fn svg(picture: Picture) -> String {
    picture.size(SIZE).svg()
}

/// The text of a `Board`. A classic puzzle is its cells, unless those would lose a notice, or turn its
/// given marks into a player's.
pub fn line(puzzle: &Puzzle) -> String {
    let has_more = puzzle.has_given_marks() || !puzzle.notices().is_empty();
    if has_more { puzzle.to_string() } else { puzzle.to_line() }
}

#[pyfunction]
pub fn text(py: Python<'_>, board: Boards<'_>) -> PyResult<String> {
    let rows = board.rows();
    Run::default().once(py, |_| Ok(line(&rows.puzzle(0)?)))
}

/// Each cell's row and column, with its region.
type Regions = Vec<([usize; 2], Option<u8>)>;

/// Its rules in words, its f-puzzles JSON, and each cell's region.
#[pyfunction]
pub fn describe(py: Python<'_>, board: Boards<'_>) -> PyResult<(String, String, Regions)> {
    let rows = board.rows();
    Run::default().once(py, |_| {
        let game = game(&rows, &None)?;
        let puzzle = game.puzzle();
        let regions = puzzle.geometry().places().zip(puzzle.regions()).collect();
        Ok((Picture::of_variant(&game).rules(), puzzle.to_fpuzzles(), regions))
    })
}

#[pyfunction]
pub fn draw(py: Python<'_>, board: Boards<'_>, saved: Saved) -> PyResult<String> {
    let rows = board.rows();
    Run::default().once(py, |_| Ok(svg(Picture::of_variant(&game(&rows, &saved)?))))
}

/// The puzzle, its steps, and whether the time limit has ended them; or if `drawn` is given, the
/// picture of that step.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    board: Boards<'_>,
    saved: Saved,
    how: (bool, bool),
    drawn: Option<usize>,
    run: Run,
) -> PyResult<String> {
    let (rows, (is_deep, is_draft)) = (board.rows(), how);
    run.once(py, |clock| {
        let (game, mut steps) = (game(&rows, &saved)?, Vec::new());
        let end = clock.time(|budget| {
            let begin = if is_draft { Explanation::of_draft } else { Explanation::new };
            let mut explanation = match begin(&game, budget)? {
                Ok(explanation) => explanation,
                Err(diagnosis) => return Ok(Err(rows.fault(0, diagnosis))),
            };
            if is_deep {
                explanation.deepen(run.threads());
            }
            while drawn.is_none_or(|index| steps.len() <= index) {
                let state = explanation.state();
                let Some(step) = explanation.next_within(budget)? else { break };
                steps.push((state, step));
            }
            Ok(Ok(()))
        });
        let is_late = clock.unless_late(end)?.transpose()?.is_none();
        if let Some((state, step)) = drawn.and_then(|index| steps.get(index)) {
            return Ok(svg(Picture::of_variant_step(state, step)));
        }
        let steps = Vec::from_iter(steps.iter().map(|(state, step)| step.on(state)));
        Ok(json!([game.puzzle().to_fpuzzles(), steps, is_late]).to_string())
    })
}

/// The hint with its text and its picture, and at the full level its steps with theirs.
#[pyfunction]
pub fn hint(
    py: Python<'_>,
    board: Boards<'_>,
    saved: Saved,
    givens: Option<Boards<'_>>,
    level: &str,
    marks: Option<&str>,
    run: Run,
) -> PyResult<String> {
    let (rows, givens) = (board.rows(), givens.as_ref().map(Boards::rows));
    let level = level.parse::<Level>().map_err(bad("level"))?;
    let style = marks.map(str::parse).transpose().map_err(bad("marks"))?;
    run.once(py, |clock| {
        let mut game = game(&rows, &saved)?;
        game.mark_style = style.or(game.mark_style);
        game = game.as_played();
        if let Some(givens) = &givens {
            game = game.on_puzzle(givens.puzzle(0)?).map_err(|cause| rows.fault(0, cause))?;
        }
        let hint = clock.finish("board", |budget| game.hint(budget))?;
        let hint = hint.map_err(|diagnosis| rows.fault(0, diagnosis))?;
        let (mut answer, steps) =
            (json!(hint.at(level)), hint.states.iter().zip(hint.steps_at(level)));
        answer["picture"] = svg(Picture::of_variant_hint(&game, &hint, level)).into();
        answer["steps"] = steps
            .map(|(state, step)| {
                json!([step.on(state), svg(Picture::of_variant_step(state, step))])
            })
            .collect();
        Ok(answer.to_string())
    })
}
