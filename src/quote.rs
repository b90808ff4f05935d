//! Shows a user's input in a message.

const LONGEST: usize = 32;
/// A byte of a file that is not UTF-8 is held in text as this private character plus its value.
pub(crate) const STRAY_BYTES: u32 = 0x10_ff00;
pub(crate) const NOT_UTF8: &str = "not UTF-8; save the file as UTF-8";

/// The byte that this character holds, if it is one of those.
pub(crate) fn stray_byte(character: char) -> Option<u8> {
    let byte = u32::from(character).checked_sub(STRAY_BYTES)?;
    u8::try_from(byte).ok().filter(|byte| !byte.is_ascii())
}

/// In backticks, cut short, and with nothing left that a terminal would act on.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST).collect();
    let cut = if shown.len() < text.len() { "…" } else { "" };
    match shown.chars().find_map(stray_byte) {
        Some(_) => format!("`{}{cut}` ({NOT_UTF8})", escaped(&shown)),
        None => format!("`{}{cut}`", escaped(&shown)),
    }
}

/// The text with its control characters and invisible ones written as escapes.
pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match (character, stray_byte(character)) {
            (_, Some(byte)) => safe.extend(byte.escape_ascii().map(char::from)),
            ('\\' | '\'' | '"', _) => safe.push(character),
            _ => safe.extend(character.escape_debug()),
        }
    }
    safe
}
