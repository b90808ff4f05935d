mod book;

pub(super) use super::streams::Rules;
pub(super) use book::Book;
