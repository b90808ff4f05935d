//! The tags and the LaTeX of a reply, which is in lower case.

const THINKING: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
/// Surest first, since a `solution` may hold all the work, with an `answer` in it.
const ANSWERS: [&str; 4] = ["final_answer", "answer", "final", "solution"];

/// Thinking that is never closed was cut off. If it is never opened, the prompt has done that.
pub(super) fn without_thinking(reply: String) -> String {
    THINKING.iter().fold(reply, |text, name| {
        let (open, close) = (format!("<{name}>"), format!("</{name}>"));
        let said = text.split_inclusive(&close).map(|part| match part.split_once(&open) {
            Some((before, _)) => before,
            None if part.ends_with(&close) => "",
            None => part,
        });
        said.collect()
    })
}

/// What stands in each pair of an answer's tags, or after one that was cut off. Without a digit, the
/// tag is only spoken of.
pub(super) fn tagged(text: &str) -> Vec<&str> {
    let within = |name: &&str| {
        let (open, close) = (format!("<{name}>"), format!("</{name}>"));
        let parts = text.split(&open).skip(1).map(|part| match part.split_once(&close) {
            Some((inside, _)) => inside,
            // Words go on after a tag that is spoken of.
            None if part.starts_with(" tag") => "",
            None => part,
        });
        Vec::from_iter(parts.filter(|part| part.contains(|c: char| c.is_ascii_digit())))
    };
    ANSWERS.iter().map(within).find(|parts| !parts.is_empty()).unwrap_or_default()
}

/// What stands in the last `\boxed{}`.
pub(super) fn last_box(text: &str) -> Option<&str> {
    let mut depth = 1;
    text.rsplit_once(r"\boxed{")?
        .1
        .split(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        })
        .next()
}

/// Without tags and LaTeX commands. Those that end a row become line ends.
pub(super) fn plain(text: &str) -> String {
    let ends = [r"\\", r"\n", "</tr>", "<br>"];
    let text = ends.iter().fold(text.to_owned(), |text, end| text.replace(end, "\n"));
    let mut parts = text.split_inclusive(['<', '\\']);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_tag = |name: &str| !name.starts_with(' ') && !name.contains('\n');
        let rest = match (plain.pop(), part.split_once('>')) {
            (Some('<'), Some((name, rest))) if is_tag(name) => [" ", rest],
            (Some('<'), _) => ["<", part],
            _ => [" ", part.trim_start_matches(char::is_alphabetic)],
        };
        plain.extend(rest);
    }
    plain
}
