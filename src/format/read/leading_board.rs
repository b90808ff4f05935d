//! A board that other things follow, as `transform`'s instructions do.

use std::io;

use super::line;
use super::source::Source;
use crate::board::Grid;
use crate::format::encoding::{decode, plain};
use crate::format::record::{Format, Record};

/// White space, as C++ has it.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

/// The first 81 cells, wherever the lines break, if they are plain numbers.
pub(super) fn read(source: &mut Source<'_>) -> Option<Record> {
    let (mut run, mut widths, mut length) = (Vec::new(), Vec::new(), 0);
    while run.len() < 81 {
        let (line, before) = (source.peek(widths.len())?, run.len());
        // Among digits alone, two tabs are a sheet's blank.
        let has_zero = line.contains(&b'0') || run.contains(&b'0');
        let is_sheet = !has_zero && line.windows(2).any(|pair| pair == b"\t\t");
        let is_plain = line.iter().all(|b| b.is_ascii_digit() || is_space(b) || b".-+".contains(b));
        length = 0;
        for word in line.split(is_space) {
            if run.len() < 81 {
                (!is_sheet && (word.len() <= 1 || (word.len() == 81 && is_plain))).then_some(())?;
                run.extend_from_slice(word);
                length += word.len() + 1;
            }
        }
        widths.push(run.len() - before);
    }
    // The status that `solve` prints above a full grid is not a cell.
    let is_full = !run.contains(&b'0') && run[0] == b'1';
    let has_status = is_full && matches!(widths[..], [1, 9, 9, 9, 9, 9, 9, 9, 9, _]);
    let grid = Grid::from_packed(run[..].try_into().ok()?).filter(|_| !has_status)?;
    let format =
        if widths.last() == Some(&81) && length < 2 * 81 { Format::Line } else { Format::Grid };
    (1..widths.len()).for_each(|_| _ = source.skip_line());
    source.advance(length - 1);
    Some(Record { lines: [1, source.line], ..Record::new(format, Ok(grid.into())) })
}

/// The rest of the source, word by word, and each with its line.
pub(super) fn words(mut source: Source<'_>) -> impl Iterator<Item = io::Result<(u64, String)>> {
    let words = std::iter::from_fn(move || {
        while source.byte().as_ref().is_some_and(is_space) {
            source.advance(1);
        }
        let word = decode(&source.take_while(|byte| !is_space(&byte))).into_owned();
        source.error.take().map(Err).or((!word.is_empty()).then_some(Ok((source.line, word))))
    });
    // The board may have a frame, whose last line is still to come.
    words.skip_while(|word| word.as_ref().is_ok_and(|(_, word)| line::is_border(&plain(word))))
}
