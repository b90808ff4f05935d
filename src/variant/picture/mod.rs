//! What lies under the digits in a picture. `backdrop` lays out the board, `looks` draws each rule, and
//! `cosmetics` what the setter has drawn. `example` serves a book's page of rules.

mod backdrop;
mod cosmetics;
#[cfg(feature = "book")]
mod example;
mod looks;
