//! How a kind of rule is drawn.

/// How a rule looks, and whether SudokuPad knows its key, or needs a drawing added.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "svg"), allow(dead_code, reason = "links draw only the added ones"))]
pub(in crate::variant) enum Drawing {
    Known(Look),
    Added(Look),
}

/// The texts are colours, unless they are said to be something else.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "svg"), allow(dead_code, reason = "links draw only some"))]
pub(in crate::variant) enum Look {
    None,
    Diagonal {
        rises: bool,
    },
    /// With its grey in a black picture.
    Shade(&'static str, u8),
    /// Two shaded areas, with the same letter.
    Copies,
    Cage,
    /// Digits in a circle, where four cells meet.
    Corner,
    Disc,
    Square,
    Chevrons {
        outwards: bool,
    },
    Dot {
        is_black: bool,
    },
    Numeral,
    Line(&'static str, Pattern),
    /// A line from a bulb.
    Bulb(&'static str, Pattern),
    /// A line between two circles.
    Ends(&'static str, Pattern),
    Arrow,
    /// The value outside the board, perhaps in a `circle` or a `rectangle`.
    Outside(Option<&'static str>),
    /// The same, with a small arrow along its diagonal.
    Slanted,
    /// With a label, which may have `{value}` and `{first}`.
    Figure(Figure, &'static str, &'static str),
}

/// A look that is made of a setter's kinds of drawing, and so is the same in pictures and links.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::variant) enum Figure {
    None,
    Line,
    Bulb,
    Ends,
    Dot,
    Cage,
    Circles,
    /// The label between two cells, turned towards the second.
    Sign,
    /// The label outside the board.
    Outside,
}

impl Figure {
    /// Those that a setter may give to a general rule.
    pub(in crate::variant) const NAMED: [(&str, Self); 7] = [
        ("line", Self::Line),
        ("bulb", Self::Bulb),
        ("ends", Self::Ends),
        ("dot", Self::Dot),
        ("cage", Self::Cage),
        ("circles", Self::Circles),
        ("none", Self::None),
    ];
}

/// What tells a line from others without its colour.
#[derive(Clone, Copy)]
pub(in crate::variant) enum Pattern {
    Plain,
    Wide,
    Thin,
    Hollow,
    Dashed,
    Dotted,
    /// With a dark core.
    Cored,
    /// With a dashed core.
    Striped,
}
