//! The techniques that follow an assumption. Each file uses only those before it:
//!
//! | file | job |
//! |---|---|
//! | `trace` | Follows one assumption, with the reason for each consequence. |
//! | `support` | Counts what a consequence rests on, and writes it out. |
//! | `screen` | Tries all assumptions at once, and so tells which are worth following. |
//! | `findings` | Keeps the best that has been proven, and writes it out as a step. |
//! | `chains`, `forcing` | Search for steps of one branch, and of several. |
//! | `nested` | Follows an assumption on, with those techniques inside. |
//! | `deep` | Searches for steps that need that. |

pub(super) mod chains;
pub(super) mod deep;
mod findings;
pub(super) mod forcing;
mod nested;
mod screen;
mod support;
#[cfg(test)]
mod tests;
mod trace;
