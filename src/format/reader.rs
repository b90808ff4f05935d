//! The one reader: goes through a file line by line, and works out what each belongs to.

use std::ops::Range;

use super::block::{Block, Sequel};
use super::input::{Input, RawLine, Stop};
use super::line::{self, Line};
use super::piece::{Piece, Shape};
use super::record::{Beside, Format, Puzzle, Record, decode};
use super::table::{Preamble, Table};
use super::{json, packed, xml};
use crate::quote::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum InputFormat {
    /// Boards over several lines, as digits or pencilmarks
    Grid,
    /// A board on every line, with anything beside it
    Line,
    /// A table with a column of boards, or a 9×9 sheet
    Csv,
    /// JSON or JSON Lines
    Json,
    /// OpenSudoku XML
    Xml,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub(crate) format: Option<InputFormat>,
    /// The column or key that holds the puzzles.
    pub(crate) column: Option<&'a str>,
    /// Whether records keep the text beside a board on its line.
    pub(crate) notes: bool,
    /// Stop at the 81st cell, even within a line: other things follow it.
    pub(crate) one_board: bool,
}

/// Sends the file's records to the input's sink.
pub(crate) fn read(input: &mut Input<'_>, options: Options<'_>) -> Result<(), Stop> {
    if options.format == Some(InputFormat::Xml) {
        return xml::read(input);
    }
    Reader {
        input,
        options,
        block: Block::default(),
        preamble: Preamble::default(),
        table: None,
        documents: json::Documents::default(),
        layout: None,
        offset: 0,
        title: String::new(),
        after_empty_line: false,
    }
    .run()
}

struct Reader<'a, 'b> {
    input: &'a mut Input<'b>,
    options: Options<'a>,
    block: Block,
    preamble: Preamble,
    table: Option<Table>,
    documents: json::Documents,
    /// The layout of the last record.
    layout: Option<Format>,
    /// Where the last board began in its line.
    offset: usize,
    /// The letters of the last title.
    title: String,
    after_empty_line: bool,
}

impl Reader<'_, '_> {
    fn run(&mut self) -> Result<(), Stop> {
        let mut bytes = Vec::new();
        while self.input.peek()?.is_some() {
            let in_list =
                self.layout == Some(Format::Line) && self.block.is_empty() && self.table.is_none();
            if in_list && self.take_listed_boards()? {
                continue;
            }
            if self.table.is_none() && (self.take_document()? || self.take_end_of_board()?) {
                continue;
            }
            let number = self.input.line();
            let raw = self.input.read_line(&mut bytes)?;
            if bytes.contains(&0) && self.layout.is_none() {
                return Err(self.input.give_up(
                    Format::Grid,
                    number,
                    "this is binary data, not text",
                ));
            }
            if let RawLine::TooLong = raw {
                self.close()?;
                self.reject(number, "the line is longer than 1 MiB".to_owned())?;
                self.input.skip_line()?;
            } else {
                self.take_line(number, &bytes)?;
                let at_hand = self.input.has_line_at_hand() && !self.options.one_board;
                self.settle(if at_hand { Sequel::AtHand } else { Sequel::Unknown })?;
            }
        }
        self.close()
    }

    /// The fast path: lines like the one before. Returns whether there were any.
    fn take_listed_boards(&mut self) -> Result<bool, Stop> {
        let number = self.input.line();
        self.input.emit_packed_lines()?;
        if self.input.line() == number && !self.options.notes {
            let line = self.input.peek_line()?;
            let Some(grid) = packed::board_at(line, self.offset) else { return Ok(false) };
            let length = line.len();
            self.input.consume(length);
            self.input.emit(Format::Line, None, Record::new(number, Ok(Puzzle::Givens(grid))))?;
            self.input.peek()?.inspect(|_| self.input.advance());
        } else if self.input.line() == number {
            return Ok(false);
        }
        self.after_empty_line = false;
        Ok(true)
    }

    /// Reads JSON or XML, if one starts here.
    fn take_document(&mut self) -> Result<bool, Stop> {
        let line = self.input.peek_line()?;
        let start = decode(&line[..line.len().min(256)]);
        let start = packed::plain(&start);
        let line = start.as_bytes();
        let is_json = match self.options.format {
            None if self.layout.is_none() && xml::starts_document(line) => {
                return xml::read(self.input).map(|()| true);
            }
            None => json::starts_value(line) && !self.block.has_rows(),
            Some(format) => format == InputFormat::Json && !line.trim_ascii().is_empty(),
        };
        if is_json {
            self.close()?;
            self.layout = Some(Format::Json);
            self.after_empty_line = false;
            self.documents.read(self.input, self.options.column)?;
        }
        Ok(is_json)
    }

    /// Where other things follow the board: takes its last numbers, and leaves the rest of the line.
    fn take_end_of_board(&mut self) -> Result<bool, Stop> {
        let Some(missing) = self.block.loose_cells_missing().filter(|_| self.options.one_board)
        else {
            return Ok(false);
        };
        let number = self.input.line();
        let line = self.input.peek_line()?;
        if let Some(grid) = packed::board_at(line, 0)
            && line[81..].iter().all(|byte| byte.is_ascii_digit() || b" \t-+".contains(byte))
        {
            self.input.consume(81);
            let record = Record::new(number, Ok(Puzzle::Givens(grid)));
            return self.input.emit(Format::Line, None, record).map(|()| true);
        }
        let mut length = 0;
        let mut words = Vec::new();
        for word in line.split(|byte| matches!(byte, b'\t'..=b'\r' | b' ')) {
            match word {
                _ if words.len() == missing => break,
                [] => {}
                [cell] if packed::is_cell(char::from(*cell)) => words.push(decode(word)),
                _ => return Ok(false),
            }
            length += word.len() + 1;
        }
        if words.len() < missing || missing == 0 {
            return Ok(false);
        }
        self.block.push(number, Piece::new(Shape::Loose, words.iter().map(|word| &**word)));
        self.input.consume(length - 1);
        self.close().map(|()| true)
    }

    fn take_line(&mut self, number: u64, bytes: &[u8]) -> Result<(), Stop> {
        if let Some(table) = &mut self.table {
            if table.push(self.input, number, bytes, self.options.column)? {
                return Ok(());
            }
            (self.table, self.layout) = (None, None);
        }
        let original = decode(bytes);
        let text = packed::plain(&original);
        let kind = line::classify(&text);
        let follows_empty_line =
            std::mem::replace(&mut self.after_empty_line, matches!(kind, Line::Empty));
        let every_line = self.options.format == Some(InputFormat::Line);
        match kind {
            Line::Empty => {
                // With nothing but one board to read, no empty line can end it.
                if !self.options.one_board {
                    self.block.push_empty_line();
                }
                self.settle(Sequel::EmptyLine)
            }
            Line::Border => Ok(()),
            Line::Comment => {
                self.preamble.push(number, bytes);
                self.block.push_empty_line();
                Ok(())
            }
            _ if !every_line
                && !matches!(kind, Line::Text if text.len() < 81)
                && self.start_table(number, bytes)? =>
            {
                Ok(())
            }
            Line::Board(span) => self.take_board(number, &text, span),
            Line::Piece(piece)
                if piece.weight >= 81 && piece.weight % 81 == 0 && piece.fault.is_none() =>
            {
                self.close()?;
                self.layout = Some(Format::Grid);
                let mut boards =
                    piece.cells.chunks(81).map(|cells| Puzzle::from_cells(cells.to_vec()));
                if piece.marks.is_some() && piece.blank.is_some() {
                    return self.reject(
                        number,
                        format!(
                            "expected one cell, found {}",
                            quoted(&piece.marks.unwrap_or_default())
                        ),
                    );
                }
                boards.try_for_each(|board| {
                    self.input.emit(Format::Grid, None, Record::new(number, Ok(board)))
                })
            }
            Line::Piece(piece) if !every_line && !self.is_cut_off_line(&piece) => {
                self.preamble.push(number, bytes);
                self.block.push(number, piece);
                Ok(())
            }
            Line::Text if !every_line && self.is_title(&text, follows_empty_line) => {
                self.title = letters(&text);
                self.end_block(Some((number, text.trim())))?;
                self.preamble.push(number, bytes);
                Ok(())
            }
            Line::Piece(_) | Line::Text => self.take_board(number, &text, 0..text.len()),
        }
    }

    fn start_table(&mut self, number: u64, bytes: &[u8]) -> Result<bool, Stop> {
        let insist = self.options.format == Some(InputFormat::Csv) || self.options.column.is_some();
        let allowed = matches!(self.options.format, None | Some(InputFormat::Csv));
        if !allowed || self.layout.is_some() || !Table::could_start(bytes) {
            return Ok(false);
        }
        let Some(mut table) =
            Table::detect(self.input, &self.preamble, bytes, self.options.column, insist)?
        else {
            return Ok(false);
        };
        table.push(self.input, number, bytes, self.options.column)?;
        (self.table, self.layout, self.block) = (Some(table), Some(Format::Csv), Block::default());
        self.preamble.clear();
        Ok(true)
    }

    /// Whether a run of cells that is no row is better taken for a board that was cut off.
    fn is_cut_off_line(&self, piece: &Piece) -> bool {
        let is_long = piece.cells.len() > 12 && !matches!(piece.cells.len(), 16 | 25);
        piece.shape == Shape::Row
            && piece.fault.is_some()
            && piece.marks.is_none()
            && !self.block.has_rows()
            && (is_long || self.layout == Some(Format::Line))
    }

    /// In a list of one board a line, words in the place of a board are a bad record, unless
    /// they are set off as a title is.
    fn is_title(&self, text: &str, follows_empty_line: bool) -> bool {
        let in_list =
            matches!(self.layout, Some(Format::Line | Format::Json)) && !self.block.has_rows();
        let is_set_off = follows_empty_line
            || text.contains(": ")
            || text.trim_end().ends_with(':')
            || (!self.title.is_empty() && letters(text) == self.title);
        let is_error =
            text.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("error"));
        !is_error && (!in_list || (is_set_off && self.layout == Some(Format::Line)))
    }

    fn take_board(&mut self, number: u64, text: &str, span: Range<usize>) -> Result<(), Stop> {
        self.close()?;
        let mut record = Record::new(number, packed::parse(&text[span.clone()]));
        let (before, after) = (&text[..span.start], &text[span.end..]);
        if self.options.notes && !format!("{before}{after}").trim().is_empty() {
            record =
                record.with(Beside::Note { before: before.to_owned(), after: after.to_owned() });
        }
        self.offset = span.start;
        let layout = if self.layout == Some(Format::Json) { Format::Json } else { Format::Line };
        self.layout = Some(layout);
        self.input.emit(layout, None, record)
    }

    fn reject(&mut self, number: u64, cause: String) -> Result<(), Stop> {
        self.input.reject(self.layout.unwrap_or(Format::Line), number, cause)
    }

    fn settle(&mut self, sequel: Sequel) -> Result<(), Stop> {
        while let Some(record) = self.block.pop(sequel) {
            self.emit_block(record)?;
        }
        Ok(())
    }

    /// Ends the block. If that is at a line of text, a short board's message names it: it may be
    /// a damaged row.
    fn end_block(&mut self, text: Option<(u64, &str)>) -> Result<(), Stop> {
        while let Some(mut record) = self.block.pop(Sequel::None) {
            if let (Err(cause), Some((number, text)), true) =
                (&mut record.puzzle, text, self.block.is_empty())
            {
                *cause += &format!(", before {} on line {number}", quoted(text));
                self.block.interrupt(number);
            }
            self.emit_block(record)?;
        }
        Ok(())
    }

    fn emit_block(&mut self, record: Record) -> Result<(), Stop> {
        self.layout = Some(Format::Grid);
        self.input.emit(Format::Grid, None, record)
    }

    /// Ends whatever is under way.
    fn close(&mut self) -> Result<(), Stop> {
        self.table.as_mut().map_or(Ok(()), |table| table.finish(self.input))?;
        self.end_block(None)
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphabetic()).collect()
}
