//! A formula for two digits, such as `abs(a - b) >= 4`. It is worked out for all pairs while it is read,
//! and only the table is kept.

use winnow::ascii::{alpha1, digit1, multispace0};
use winnow::combinator::{Infix, Prefix, alt, cut_err, expression, fail, preceded};
use winnow::error::{ContextError, ErrMode};
use winnow::token::take;
use winnow::{ModalResult, Parser};

use crate::quote::quoted;
use crate::variant::Error;
use crate::variant::error::refuse;
use crate::variant::geometry::Numerals;
use crate::variant::model::Relation;
use Sort::{Muddle, Number, Truth};

/// It also bounds the depth of the brackets, and so of the stack.
pub(super) const LONGEST: usize = 256;

type Fault = ErrMode<ContextError>;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    /// As 0 or 1.
    Truth,
    /// One of those has stood where the other belongs, as in `a < b < 5`.
    Muddle,
}

/// What a part of the formula comes to for each pair.
struct Term(Sort, Vec<f64>);

impl Term {
    fn map(self, sort: Sort, each: fn(f64) -> f64) -> ModalResult<Self> {
        Ok(Self(if self.0 == sort { sort } else { Muddle }, self.1.into_iter().map(each).collect()))
    }

    fn join(self, other: Self, each: fn(f64, f64) -> f64) -> ModalResult<Self> {
        let sort = if [self.0, other.0] == [Number; 2] { Number } else { Muddle };
        Ok(Self(sort, self.1.iter().zip(other.1).map(|(&x, y)| each(x, y)).collect()))
    }

    /// Both must be of the sort that the test `takes`, if it takes only one.
    fn test(
        self,
        other: Self,
        takes: Option<Sort>,
        each: fn(f64, f64) -> bool,
    ) -> ModalResult<Self> {
        let fits = self.0 != Muddle && [self.0, other.0] == [takes.unwrap_or(self.0); 2];
        let truths = self.1.iter().zip(other.1).map(|(&x, y)| f64::from(each(x, y)));
        Ok(Self(if fits { Truth } else { Muddle }, truths.collect()))
    }
}

pub(super) fn relation(formula: &str, numerals: Numerals) -> Result<Relation, Error> {
    let size = numerals.size;
    match (|input: &mut &str| term(input, numerals)).parse(formula) {
        Ok(Term(Truth, truths)) => {
            Ok(Relation::new(size, |a, b| truths[(a - 1) * size + b - 1] != 0.0))
        }
        Ok(_) => refuse!("expected comparisons of two numbers each, joined by `and` or `or`"),
        Err(error) => match formula[error.offset()..].trim() {
            "" => refuse!("it ends too soon"),
            rest => refuse!("cannot read on at {}", quoted(rest)),
        },
    }
}

fn token<'i>(input: &mut &'i str) -> ModalResult<&'i str> {
    let pair = alt(("==", "!=", "<=", ">=", "&&", "||"));
    preceded(multispace0, alt((alpha1, digit1, pair, take(1_usize)))).parse_next(input)
}

fn term(input: &mut &str, numerals: Numerals) -> ModalResult<Term> {
    expression(|input: &mut &str| operand(input, numerals))
        .prefix(token.verify_map(prefix))
        .infix(token.verify_map(infix))
        .parse_next(input)
}

fn operand(input: &mut &str, numerals: Numerals) -> ModalResult<Term> {
    let sign = |sign: &'static str| cut_err(token.verify(move |found: &str| found == sign));
    let until =
        |end| (cut_err(|input: &mut &str| term(input, numerals)), sign(end)).map(|own| own.0);
    let size = numerals.size;
    let numbers = |of: &dyn Fn(usize) -> usize| {
        Ok(Term(Number, (0..size * size).map(|pair| of(pair) as f64).collect()))
    };
    let start = *input;
    match token(input)? {
        "a" => numbers(&|pair| numerals.value(pair / size + 1)),
        "b" => numbers(&|pair| numerals.value(pair % size + 1)),
        "n" => numbers(&|_| numerals.value(size)),
        "(" => until(")").parse_next(input),
        "abs" => preceded(sign("("), until(")")).parse_next(input)?.map(Number, f64::abs),
        name @ ("min" | "max") => {
            let (_, x, y) = (sign("("), until(","), until(")")).parse_next(input)?;
            x.join(y, if name == "min" { f64::min } else { f64::max })
        }
        other => match other.parse::<u32>() {
            Ok(number) => numbers(&|_| number as usize),
            Err(_) => {
                *input = start;
                fail(input)
            }
        },
    }
}

fn prefix(token: &str) -> Option<Prefix<&str, Term, Fault>> {
    Some(match token {
        "not" => Prefix(5, |_, x| x.map(Truth, |x| 1.0 - x)),
        "!" => Prefix(13, |_, x| x.map(Truth, |x| 1.0 - x)),
        "-" => Prefix(13, |_, x| x.map(Number, |x| -x)),
        _ => return None,
    })
}

fn infix(token: &str) -> Option<Infix<&str, Term, Fault>> {
    Some(match token {
        "or" | "||" => Infix::Left(1, |_, x, y| x.test(y, Some(Truth), |x, y| x + y > 0.0)),
        "and" | "&&" => Infix::Left(3, |_, x, y| x.test(y, Some(Truth), |x, y| x * y > 0.0)),
        "==" | "=" => Infix::Left(7, |_, x, y| x.test(y, None, |x, y| x == y)),
        "!=" => Infix::Left(7, |_, x, y| x.test(y, None, |x, y| x != y)),
        "<" => Infix::Left(7, |_, x, y| x.test(y, Some(Number), |x, y| x < y)),
        "<=" => Infix::Left(7, |_, x, y| x.test(y, Some(Number), |x, y| x <= y)),
        ">" => Infix::Left(7, |_, x, y| x.test(y, Some(Number), |x, y| x > y)),
        ">=" => Infix::Left(7, |_, x, y| x.test(y, Some(Number), |x, y| x >= y)),
        "+" => Infix::Left(9, |_, x, y| x.join(y, |x, y| x + y)),
        "-" => Infix::Left(9, |_, x, y| x.join(y, |x, y| x - y)),
        "*" => Infix::Left(11, |_, x, y| x.join(y, |x, y| x * y)),
        "/" => Infix::Left(11, |_, x, y| x.join(y, |x, y| x / y)),
        "%" => Infix::Left(11, |_, x, y| x.join(y, f64::rem_euclid)),
        _ => return None,
    })
}
