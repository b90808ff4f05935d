//! The calls of the library that answer each request, and the JSON of their results.

use std::mem::take;

use ninefold::format::{Reader, Record};
use ninefold::picture::Picture;
use ninefold::threads::Threads;
use ninefold::variant::{
    Completer, Explanation, Game, Kept, Maker, Notice, RecipeError, RuleKind, Share, Solver, Step,
    Variety,
};
use ninefold::{Budget, Diagnosis, Level, Puzzle, Transform, minlex};
use serde_json::{Value, json};

use crate::request::Request;
use crate::{Findings, IS_WHOLE, NOT_WHOLE, Outcome, message};

/// More would not fit into the module's memory, or into one string.
const MOST_PUZZLES: u64 = 1_000_000;

impl Request {
    pub fn answer(&self, file: &[u8], findings: &mut Findings) -> Outcome<Value> {
        match self.call.as_str() {
            "backend" => Ok(json!(ninefold::Solver::new().backend())),
            "varieties" => Ok(varieties()),
            "generate" => self.generate(&mut findings.finished),
            "records" | "kinds" if !IS_WHOLE => Err(NOT_WHOLE)?,
            "kinds" => Ok(json!(Vec::from_iter(RuleKind::all()))),
            "records" => {
                let boxes = self.boxes.as_deref().map(str::parse).transpose();
                let boxes = boxes.map_err(|cause| format!("boxes: {cause}"))?;
                let reader = Reader::new(file).column(self.column.as_deref()).boxes(boxes);
                reader
                    .ignore_rules(self.ignore_rules)
                    .records()
                    .map(|own| Ok(record(&own?)))
                    .collect()
            }
            _ => {
                let puzzle = self.puzzle(&self.board, findings)?;
                self.timed(|budget| self.on_puzzle(puzzle, budget, findings))
            }
        }
    }

    fn on_puzzle(
        &self,
        puzzle: Puzzle,
        budget: Budget<'_>,
        findings: &mut Findings,
    ) -> Outcome<Value> {
        let solver = Solver::new().deep(self.deep);
        Ok(match self.call.as_str() {
            "describe" => describe(&puzzle),
            "withGivens" => {
                let givens = puzzle.geometry().read(self.givens.as_deref().unwrap_or_default());
                json!(
                    puzzle
                        .with_givens(&givens.map_err(|cause| format!("givens: {cause}"))?)?
                        .to_line()
                )
            }
            "solve" => {
                let verdict = solver.solve(&puzzle, budget)?;
                let solution = verdict.unique().map(ToString::to_string);
                json!({ "status": verdict.status(), "solution": solution })
            }
            "count" => json!(solver.count(&puzzle, self.limit, budget)?),
            "candidates" => json!(solver.candidates(&puzzle, budget)?.to_string()),
            "check" | "canon" | "clues" | "toText" | "toFpuzzles" | "inspect" | "minimize"
            | "complete"
                if !IS_WHOLE =>
            {
                Err(NOT_WHOLE)?
            }
            "clues" => json!(puzzle.clues()),
            "toText" => json!(puzzle.to_text()),
            "toFpuzzles" => json!(puzzle.to_editable()),
            "inspect" => {
                let found = solver.inspect(&puzzle, budget)?;
                let mut value = json!(found);
                if let Some(style) = &self.pictures {
                    value["picture"] = style.svg(Picture::of_inspection(&puzzle, &found)).into();
                }
                value
            }
            "complete" => {
                let completer = Completer::new(&puzzle, self.seed.parse()?, self.grade()?, budget);
                let (completer, count) = (completer.map_err(failure)?, self.count.unwrap_or(1));
                let one = |number| {
                    let done = self.timed(|own| completer.puzzle(number, own)).map_err(failure)?;
                    let puzzle: Value = done.puzzle.to_fpuzzles().parse()?;
                    Ok(json!({ "puzzle": puzzle, "grade": done.grade, "added": done.added }))
                };
                (0..count.min(MOST_PUZZLES)).map(one).collect::<Outcome<_>>()?
            }
            "minimize" => {
                let mut kept = Kept::default();
                (kept.symmetry, kept.grade) = (self.recipe.symmetry, self.grade()?);
                json!(solver.minimize(&puzzle, kept, budget)??.to_string())
            }
            "check" => {
                let read = puzzle.read_prediction(&self.prediction);
                let read = read.map_err(|cause| format!("prediction: {cause}"))?;
                let score = solver.score(&puzzle, Some(&read.grid), budget)?;
                json!({
                    "solved": score.violation.is_none(),
                    "cellAccuracy": score.cell_accuracy,
                    "blankAccuracy": score.blank_accuracy,
                    "violation": score.violation,
                    "rightMoves": solver.right_moves(&puzzle, &read, budget)?,
                })
            }
            "canon" => json!(minlex(&puzzle.classic_givens()?).0),
            "diagnose" => json!(Diagnosis::of(&puzzle.classic_marks()?)),
            "rate" => {
                let found = solver.rate(&puzzle, budget)?;
                json!({
                    "status": found.map_or_else(|improper| improper.status(), |_| 1),
                    "rating": found.ok().and_then(|own| own.classic).map(|own| own.rating),
                    "grade": found.ok().map(|own| own.grade),
                    "technique": found.ok().map(|own| own.technique_name()),
                })
            }
            "explain" => self.explain(&self.game(puzzle)?, budget, &mut findings.finished)?,
            "hint" => self.hint(self.game(puzzle)?, budget, findings)?,
            "objection" => {
                let game = self.game(puzzle)?.classic();
                let game = game.ok_or("only a classic game has such techniques")?;
                let (technique, chosen) =
                    self.technique.zip(self.chosen).ok_or("expected a technique and a move")?;
                json!(game.objection(technique, chosen))
            }
            "shuffle" => {
                let transform = Transform::random(self.seed.parse()?, 0);
                json!(transform.apply(&puzzle.classic_givens()?).to_string())
            }
            "survey" => survey(self.game(puzzle)?.as_played())?,
            "picture" => {
                let style = self.pictures.clone().unwrap_or_default();
                let verdict = self.solution.then(|| solver.solve(&puzzle, budget)).transpose()?;
                let game = style.marked(self.game(puzzle)?)?;
                json!(style.svg(match verdict {
                    Some(verdict) => Picture::of_variant_solution(&game, &verdict.proper()?),
                    None => Picture::of_variant(&game),
                }))
            }
            other => Err(format!("there is no call `{other}`"))?,
        })
    }

    fn generate(&self, finished: &mut Vec<Value>) -> Outcome<Value> {
        let (seed, first) = (self.seed.parse()?, self.skip.parse()?);
        let kinds = self.variant.as_deref().map(str::parse).transpose();
        let kinds = kinds.map_err(|cause| format!("variant: {cause}"))?;
        let stages = Share::stages(&Share::list(self.grade.as_deref())?, first, self.count, 1)?;
        if stages.last().is_some_and(|(numbers, _)| numbers.end - first > MOST_PUZZLES) {
            Err(format!("count: one call makes at most {MOST_PUZZLES} puzzles"))?;
        }
        for (numbers, grade) in stages {
            let mut recipe = self.recipe.clone();
            recipe.grade = grade;
            let maker =
                self.timed(|budget| Maker::new(seed, kinds, recipe, budget)).map_err(failure)?;
            // Under a time limit, each puzzle has a clock of its own.
            let stride = if self.time_limit.is_some() { 1 } else { MOST_PUZZLES };
            for next in numbers.clone().step_by(stride as usize) {
                let some = next..numbers.end.min(next.saturating_add(stride));
                let (made, end) = self.timed(|budget| maker.make(some, budget));
                finished.extend(made.iter().map(|own| Value::from(own.to_string())));
                end.map_err(failure)?;
            }
        }
        Ok(take(finished).into())
    }

    fn explain(
        &self,
        game: &Game,
        budget: Budget<'_>,
        finished: &mut Vec<Value>,
    ) -> Outcome<Value> {
        let begin = if self.draft { Explanation::of_draft } else { Explanation::new };
        let mut steps = begin(game, budget)??;
        if self.deep {
            steps.deepen(Threads::ONE);
        }
        while let (state, Some(step)) = (steps.state(), steps.next_within(budget)?) {
            finished.push(self.step(&state, &step));
        }
        Ok(take(finished).into())
    }

    fn hint(&self, mut game: Game, budget: Budget<'_>, findings: &mut Findings) -> Outcome<Value> {
        let level = self.level.as_deref().map_or(Ok(Level::Full), str::parse)?;
        game.mark_style = self.marks.or(game.mark_style);
        game = game.as_played();
        if let Some(givens) = &self.givens {
            let givens =
                self.puzzle(givens, findings).map_err(|cause| format!("givens: {cause}"))?;
            game = game.on_puzzle(givens)?;
        }
        let hint = game.hint(budget)??;
        let (mut value, steps) =
            (json!(hint.at(level)), hint.states.iter().zip(hint.steps_at(level)));
        value["steps"] = steps.map(|(state, step)| self.step(state, step)).collect();
        if let Some(style) = &self.pictures {
            let picture = Picture::of_variant_hint(&style.marked(game)?, &hint, level);
            value["picture"] = style.svg(picture).into();
        }
        Ok(value)
    }

    fn step(&self, state: &Game, step: &Step) -> Value {
        let mut value = json!(step.on(state));
        if let Some(style) = &self.pictures {
            value["picture"] = style.svg(Picture::of_variant_step(state, step)).into();
        }
        value
    }
}

fn failure(error: RecipeError) -> Box<dyn std::error::Error> {
    if let RecipeError::Undecided(end) = error { end.into() } else { error.into() }
}

fn varieties() -> Value {
    let rule = |own: &Variety| {
        let (name, title) = (own.name(), own.title());
        json!({ "name": name, "title": title, "sizes": own.sizes(), "sketch": own.sketch() })
    };
    json!({ "sizes": Variety::SIZES, "rules": Vec::from_iter(Variety::all().map(rule)) })
}

/// Pencilmarks that are a board's whole text may be a player's, but those in a document are a rule.
fn is_classic(puzzle: &Puzzle) -> bool {
    puzzle.check_classic().is_ok() && (puzzle.is_only_cells() || !puzzle.has_given_marks())
}

fn describe(puzzle: &Puzzle) -> Value {
    let picture = Picture::of_variant(&Game::new(puzzle.clone()));
    let is_unenforced = puzzle.notices().contains(&Notice::Unenforced);
    // The setter's words have a key of their own.
    let (prose, rules) = (puzzle.prose(), picture.rules() + "\n");
    let rules = rules.replacen(&format!("\n{prose}\n"), "\n", 1);
    json!({
        "size": puzzle.size(),
        "symbols": puzzle.geometry().symbols(),
        "places": Vec::from_iter(puzzle.geometry().places()),
        "regions": puzzle.regions(),
        "classic": is_classic(puzzle),
        "description": puzzle.description(),
        "givens": puzzle.givens().to_string(),
        "rules": Vec::from_iter(rules.trim_end().lines()),
        "remarks": is_unenforced.then_some(prose),
        "peers": puzzle.peers(),
        "margins": picture.margins().map(|cells| (f64::from(cells) * 100.0).round() / 100.0),
        "link": puzzle.to_link(),
    })
}

fn survey(game: Game) -> Outcome<Value> {
    let (mut value, puzzle, filled) = (json!(game.survey()), game.puzzle(), game.filled());
    // The score knows the stated solution too, and needs no search for a grid that keeps the rules.
    let is_solved = puzzle.violation(&filled).is_none()
        && Solver::new().score(puzzle, Some(&filled), Budget::UNLIMITED)?.violation.is_none();
    value["solved"] = is_solved.into();
    value["candidates"] = game.without_stale_marks().candidates().to_string().into();
    Ok(value)
}

fn record(record: &Record) -> Value {
    let puzzle = match record.puzzle_with_solution() {
        Ok(puzzle) => puzzle,
        Err(cause) => return json!({ "line": record.line(), "error": message(cause) }),
    };
    let work = Game::new(puzzle.clone());
    let game = match record.game().cloned().or_else(|| work.classic()) {
        Some(classic) => json!(classic),
        None => json!({ "entries": work.entries().to_string(), "marks": work.marks().to_string() }),
    };
    let mut value = json!({ "line": record.line(), "puzzle": puzzle.to_line(), "game": game });
    let notices = puzzle.notices();
    // Digits alone would lose a rule, or the cause of a notice.
    if !is_classic(&puzzle) || !notices.is_empty() {
        value["puzzle"] = puzzle.to_string().into();
        value["game"]["givens"] = value["puzzle"].clone();
    } else if puzzle.title().or(puzzle.author()).is_some() {
        value["game"]["givens"] = puzzle.to_link().into();
    }
    work.mark_style.iter().for_each(|style| value["game"]["markStyle"] = json!(style));
    puzzle.title().iter().for_each(|&title| value["title"] = title.into());
    if !notices.is_empty() {
        value["notices"] = json!(notices);
    }
    value
}
