//! Straight-line code over the `Word` trait: expressions, and functions that name them.

use std::ops::{BitAnd, BitOr};

/// An expression of type `W: Word`, and the lane operations that it takes.
#[derive(Clone)]
pub struct Expr {
    text: String,
    operator: Option<char>,
    operations: usize,
}

impl Expr {
    fn atom(text: String) -> Self {
        Self { text, operator: None, operations: 0 }
    }

    /// A load from the board.
    pub fn cell(index: usize) -> Self {
        Self::atom(format!("cells[{index}]"))
    }

    /// A call of one of the trait's methods.
    pub fn call(&self, method: &str, arguments: &[&Self]) -> Self {
        let texts: Vec<&str> = arguments.iter().map(|argument| argument.text.as_str()).collect();
        let nested: usize = arguments.iter().map(|argument| argument.operations).sum();
        Self {
            text: format!("{}.{method}({})", self.operand_of('.'), texts.join(", ")),
            operator: None,
            operations: self.operations + nested + 1,
        }
    }

    /// The same value through `Word::settle`, which is no operation.
    pub fn settled(&self) -> Self {
        Self { operations: self.operations, ..self.call("settle", &[]) }
    }

    fn operand_of(&self, operator: char) -> String {
        match self.operator {
            Some(own) if own != operator => format!("({})", self.text),
            _ => self.text.clone(),
        }
    }

    fn infix(&self, operator: char, right: &Self) -> Self {
        Self {
            text: format!(
                "{} {operator} {}",
                self.operand_of(operator),
                right.operand_of(operator)
            ),
            operator: Some(operator),
            operations: self.operations + right.operations + 1,
        }
    }
}

macro_rules! infix_operator {
    ($trait:ident, $method:ident, $symbol:literal) => {
        impl $trait<&Expr> for &Expr {
            type Output = Expr;
            fn $method(self, right: &Expr) -> Expr {
                self.infix($symbol, right)
            }
        }

        impl $trait<&Expr> for Expr {
            type Output = Expr;
            fn $method(self, right: &Expr) -> Expr {
                self.infix($symbol, right)
            }
        }
    };
}

infix_operator!(BitAnd, bitand, '&');
infix_operator!(BitOr, bitor, '|');

/// The body of a function in the making.
#[derive(Default)]
pub struct Function {
    body: String,
    operations: usize,
}

impl Function {
    /// Starts a paragraph.
    pub fn comment(&mut self, text: &str) {
        let gap = if self.body.is_empty() { "" } else { "\n" };
        self.body += &format!("{gap}        // {text}\n");
    }

    /// Computes `value` once, and returns its name.
    pub fn bind(&mut self, name: String, value: Expr) -> Expr {
        self.assign(&format!("let {name}"), value);
        Expr::atom(name)
    }

    /// Writes `value` to the board.
    pub fn store(&mut self, index: usize, value: Expr) {
        self.assign(&Expr::cell(index).text, value);
    }

    /// A statement that is no lane operation.
    pub fn statement(&mut self, text: &str) {
        self.body += &format!("        {text};\n");
    }

    fn assign(&mut self, place: &str, value: Expr) {
        self.operations += value.operations;
        self.statement(&format!("{place} = {}", value.text));
    }

    /// The documentation and the statements, which end with `result`.
    fn parts(self, documentation: &str, result: Expr) -> (String, String) {
        let comment: String = documentation.lines().flat_map(|line| ["/// ", line, "\n"]).collect();
        let operations = self.operations + result.operations;
        (
            format!("\n{comment}///\n/// {operations} lane operations."),
            format!("{}        {}", self.body, result.text),
        )
    }

    /// The source of a `Pass` over `span` cells.
    pub fn finish_pass(self, name: &str, span: usize, documentation: &str, result: Expr) -> String {
        let (comment, body) = self.parts(documentation, result);
        format!(
            "{comment}
#[derive(Clone, Copy)]
pub struct {name};

impl Pass<{span}> for {name} {{
    #[inline(always)]
    fn run<W: Counted>(cells: &mut impl IndexMut<usize, Output = W>) -> W {{
{body}
    }}
}}
"
        )
    }

    /// The source of a function over the nine vectors of one board.
    pub fn finish_boxes(self, name: &str, documentation: &str, result: Expr) -> String {
        let (comment, body) = self.parts(documentation, result);
        let body = body.replace("        ", "    ");
        format!(
            "{comment}\n#[inline(always)]\npub fn {name}<W: Boxes>(cells: &mut [W; 9]) -> W {{\n{body}\n}}\n"
        )
    }
}
