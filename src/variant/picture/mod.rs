//! What lies under the digits in a picture. `backdrop` lays out the board, `looks` draws each rule, and
//! `cosmetics` what the setter has drawn.

mod backdrop;
mod cosmetics;
mod looks;
