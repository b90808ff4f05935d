//! Shows a user's input in a message.

const LONGEST: usize = 32;

/// In backticks, cut short, and with nothing left that a terminal would act on.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST).collect();
    let cut = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{cut}`", escaped(&shown))
}

/// The text with its control characters and invisible ones written as escapes.
pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => safe.push(character),
            _ => safe.extend(character.escape_debug()),
        }
    }
    safe
}
