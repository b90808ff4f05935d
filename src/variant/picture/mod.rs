//! What lies under the digits in a picture. `backdrop` lays out the board, and `looks` draws each rule.

mod backdrop;
mod looks;
