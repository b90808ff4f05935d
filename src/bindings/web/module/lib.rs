//! The WebAssembly module. Requests and answers are JSON, which `package/engine.ts` writes and reads.

mod calls;
#[path = "../../c/wasm.rs"]
mod exports;
mod request;

use ninefold::variant::Notice;
use ninefold::{Grid, Solver, Undecided, Verdict};
use serde_json::{Value, json};

use request::Request;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The page's first module has only what a game needs. For another call it gives this error,
/// and `page/remote.ts` asks the whole module.
const IS_WHOLE: bool = !cfg!(feature = "start");
const NOT_WHOLE: &str = "the rest of the engine could not be downloaded";

/// What a call has to tell, even if it fails.
#[derive(Default)]
struct Findings {
    notices: Vec<Notice>,
    /// The steps or the puzzles so far.
    finished: Vec<Value>,
}

fn answer(request: &[u8], file: &[u8]) -> Vec<u8> {
    let mut findings = Findings::default();
    let request = serde_json::from_slice::<Request>(request).map_err(Into::into);
    let mut answer = match request.and_then(|own| own.answer(file, &mut findings)) {
        Ok(value) => json!({ "value": value }),
        Err(error) if error.is::<Undecided>() => json!({ "finished": findings.finished }),
        Err(error) => json!({ "error": message(error) }),
    };
    answer["notices"] = json!(findings.notices);
    answer.to_string().into_bytes()
}

/// An error, with our name for the option that it advises.
fn message(error: impl ToString) -> String {
    error
        .to_string()
        .replace("--ignore-rules", "the option ignoreRules")
        .replace("--boxes", "the option boxes:")
}

/// Solves boards of 81 digits and dots in place, for which JSON would take longer than the solver. The
/// byte after each becomes its status as a digit, or `?` if it has other characters.
fn solve_packed(slots: &mut [[u8; 82]]) {
    let read = |slot: &[u8; 82]| slot.first_chunk().and_then(Grid::from_packed);
    let write = |slot: &mut [u8; 82], verdict: Verdict| {
        slot[..81].copy_from_slice(&verdict.unique().unwrap_or_default().to_packed());
        slot[81] = b'0' + verdict.status();
    };
    let refuse = |slot: &mut [u8; 82]| *slot = [b'?'; 82];
    if let [slot] = slots {
        return match read(slot) {
            Some(grid) => write(slot, Solver::new().solve(&grid)),
            None => refuse(slot),
        };
    }
    let (mut places, mut grids) =
        (Vec::with_capacity(slots.len()), Vec::with_capacity(slots.len()));
    for slot in slots {
        let Some(grid) = read(slot) else {
            refuse(slot);
            continue;
        };
        grids.push(grid);
        places.push(slot);
    }
    Solver::new().solve_each(&grids, |index, verdict| write(places[index], verdict));
}
