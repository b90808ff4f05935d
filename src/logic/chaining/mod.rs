//! The techniques that follow an assumption. Each file uses only those before it:
//!
//! | file | job |
//! |---|---|
//! | `screen` | Tries all assumptions at once, and so tells which are worth following. |
//! | `trace` | Follows one, with the reason for each consequence. |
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
#[cfg(test)]
mod tests;
mod trace;
