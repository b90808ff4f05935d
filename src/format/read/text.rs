//! Boards in plain text: on a line each, or over several, among titles and comments.

use std::ops::Range;

use super::block::{Block, Outcome};
use super::boxes::Boxes;
use super::cells::{Cells, Size};
use super::ledger::{Event, Ledger};
use super::line::{self, Line};
use super::lookahead::Lookahead;
use super::quoting::unquoted;
use super::source::Source;
use super::{InputFormat, Options, Rule, games, packed};
use crate::board::{Game, Grid};
use crate::format::encoding::{decode, place_of};
use crate::format::field::Field;
use crate::format::record::{Beside, Format, Reading, Record};
use crate::variant::{Classic, Puzzle};

#[derive(Default)]
pub(super) struct Text {
    pub(super) lookahead: Lookahead,
    pub(super) options: Options,
    /// The format of the last record, and its last line.
    pub(super) last: Option<(Format, u64)>,
    /// Where the last board began in its line, if the next lines may be like it.
    pub(super) offset: Option<usize>,
    pub(super) puzzle: Option<Puzzle>,
    /// The letters of the last title, and its line.
    title: (String, u64),
    last_empty_line: u64,
    /// Whether the last border was one of Simple Sudoku's, which start with a star.
    is_starred: bool,
    /// The site of the last board that stood in a link.
    site: Option<String>,
}

/// The one board that stands anywhere in a text.
pub(super) fn only_board(text: &str) -> Option<Reading> {
    let (mut ledger, mut reader) =
        (Ledger::new(Source::new(text.as_bytes(), text.len() + 1)), Text::default());
    ledger.boxes = Boxes::Usual;
    while reader.step(&mut ledger) {}
    let records = ledger.events.into_iter().filter_map(Event::record);
    let mut boards = records.map(|record| record.puzzle.map_err(|error| error.to_string()));
    let (first, has_more) = (boards.next()?, boards.any(|other| other.is_ok()));
    Some(if has_more { Err("this field holds several boards".to_owned()) } else { first })
}

fn letters(text: &str) -> String {
    String::from_iter(text.matches(|c: char| c.is_alphabetic() || !c.is_ascii())).to_lowercase()
}

fn solves(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    grid.geometry() == puzzle.geometry() && puzzle.violation(&grid.givens()).is_none()
}

fn site(text: &str) -> Option<String> {
    Some(text.trim().strip_prefix("https://")?.split_once(['/', '?'])?.0.to_owned())
}

impl Text {
    /// Accounts for some lines. Returns false at the end of the text.
    pub(super) fn step(&mut self, ledger: &mut Ledger<'_>) -> bool {
        let (number, format) = (ledger.source.line, self.last.map(|(format, _)| format));
        self.offset = None;
        let size @ Size { side, .. } = self.lookahead.take_size(&mut ledger.source);
        let Some(entry) = self.lookahead.get(&mut ledger.source, 0) else {
            let is_long = ledger.source.peek(0).is_some();
            let cause = Err("the line is longer than 1 MiB".to_owned());
            is_long.then(|| ledger.record(1, Record::new(format.unwrap_or(Format::Line), cause)));
            return is_long;
        };
        let (text, whole) = (entry.text.clone(), 0..entry.text.len());
        let is_in_list = matches!(format, Some(Format::Line | Format::Json));
        let is_word = || !text.trim().contains([' ', ',', ';', '\t', '|']);
        let is_cut =
            |count: usize| count != side && (is_in_list || count > side * 3 / 2) && is_word();
        match entry.line.clone() {
            Line::Aside(Rule::Title) if !self.is_title(&text, number) => {
                self.packed(ledger, &text, &[whole])
            }
            Line::Aside(rule) => {
                match rule {
                    Rule::Empty => self.last_empty_line = number,
                    Rule::Border => self.is_starred = text.trim_start().starts_with("*-"),
                    Rule::Title => self.title = (letters(&text), number),
                    _ => {}
                }
                ledger.aside(1, rule);
            }
            Line::Packed(spans) => self.packed(ledger, &text, &spans),
            Line::Row(row) if row.weight() >= size.cells => self.spaced(ledger, &text, &row.cells),
            // One word that is no row, or is as long as a row and a half, is a board that was cut off.
            Line::Row(row)
                if self.is_listed() || (!row.is_loose && is_cut(row.cells.words.len())) =>
            {
                self.packed(ledger, &text, &[whole]);
            }
            Line::Row(row) => {
                ledger.boxes.note_frame(row.parts > 1 && row.parts < side && side != 9);
                self.block(ledger, &text, size);
            }
        }
        true
    }

    /// Whether every line is a record, but for comments and the like.
    fn is_listed(&self) -> bool {
        self.options.format == Some(InputFormat::Line)
    }

    /// In a list of one board a line, words in the place of a board are a bad record, unless they
    /// are set off as a title is, or are code.
    fn is_title(&self, text: &str, number: u64) -> bool {
        let is_set_off = self.last_empty_line + 1 == number
            || text.contains(": ")
            || text.trim_end().ends_with([':', '[', '{', '(', ';'])
            || (!self.title.0.is_empty() && letters(text) == self.title.0);
        let may_be = match self.last {
            Some((Format::Line, _)) => is_set_off,
            last => !matches!(last, Some((Format::Json, _))),
        };
        let is_like_the_last = self.site.is_some() && site(text) == self.site;
        may_be && !is_like_the_last && !self.is_listed() && !line::is_error(text)
    }

    /// Enters a record of the next lines, unless it is called a solution and is that of the last.
    fn enter(&mut self, ledger: &mut Ledger<'_>, count: usize, label: &str, record: Record) {
        let has_title = self.last.is_some_and(|(_, end)| self.title.1 > end);
        let label = letters(label) + if has_title { &self.title.0 } else { "" };
        let is_called =
            ["solution", "solved", "answer", "output"].iter().any(|name| label.contains(name));
        let puzzle = std::mem::replace(&mut self.puzzle, record.puzzle.clone().ok());
        self.last = Some((record.format, ledger.source.line + count as u64 - 1));
        let pair = self.puzzle.as_ref().zip(puzzle.as_ref()).filter(|own| !own.1.is_full());
        if is_called && !self.is_listed() && pair.is_some_and(|(grid, puzzle)| solves(grid, puzzle))
        {
            return ledger.aside(count, Rule::Solution);
        }
        // A game is saved as its puzzle, then its digits so far, and then perhaps its pencilmarks.
        let adds_to = |(board, puzzle): (&Puzzle, &Puzzle)| {
            let [own, givens] = [board, puzzle].map(Puzzle::givens);
            let keeps = |(own, given): (&u8, &u8)| *given == 0 || given == own;
            own.digits().iter().zip(givens.digits()).all(keeps)
                && (own != givens || board.has_given_marks())
        };
        if (self.is_starred || label == "state") && pair.is_some_and(adds_to) {
            return ledger.aside(count, Rule::Progress);
        }
        ledger.record(count, record);
    }

    /// Boards as runs of characters. In brackets each is a record, and otherwise only the first.
    fn packed(&mut self, ledger: &mut Ledger<'_>, text: &str, spans: &[Range<usize>]) {
        let format =
            if matches!(self.last, Some((Format::Json, _))) { Format::Json } else { Format::Line };
        let (before, board, after) =
            (&text[..spans[0].start], &text[spans[0].clone()], &text[spans[0].end..]);
        let mut record = Record::new(format, packed::parse(board));
        if record.is_bad() {
            record = Field::Text(board.into()).or_variant(record, &self.options);
        }
        if let Some(game) = games::hodoku(text, board, after) {
            record = games::record(format, game);
        } else if self.options.keeps_notes && !format!("{before}{after}").trim().is_empty() {
            let line = decode(ledger.source.peek(0).unwrap_or_default());
            let line = unquoted(&line);
            let [start, end] = [spans[0].start, spans[0].end].map(|at| place_of(&line, at));
            record = record.with(Beside::Note([&line[..start], &line[end..]].map(str::to_owned)));
        }
        let line = [ledger.source.line; 2];
        self.site = site(text);
        self.enter(ledger, 1, before, record);
        let others =
            spans[1..].iter().map(|span| (&text[span.clone()], packed::parse(&text[span.clone()])));
        for (word, other) in others.filter(|(_, other)| !other.as_ref().is_ok_and(Puzzle::is_full))
        {
            if before.contains(['[', '{']) || self.lookahead.classifier.is_in_list {
                ledger.enter(line, Record::new(format, other));
            } else {
                ledger.ignore(line, Rule::Note, word);
            }
        }
        self.offset = (format == Format::Line).then_some(spans[0].start);
    }

    /// One board or more as cells on one line. A solution after its puzzle is part of that record.
    fn spaced(&mut self, ledger: &mut Ledger<'_>, text: &str, cells: &Cells) {
        let Cells { size, words, blank, .. } = cells;
        let count = if words.len().is_multiple_of(size.cells) { size.cells } else { words.len() };
        let board = |words| cells.fault(blank.is_some()).map_or(size.board(words), Err);
        let mut boards = Vec::from_iter(words.chunks(count).map(board));
        if let [Ok(puzzle), Ok(solution)] = &boards[..]
            && !puzzle.is_full()
            && solves(solution, puzzle)
        {
            boards.pop();
        }
        let (line, mut records) =
            (ledger.source.line, boards.into_iter().map(|board| Record::new(Format::Grid, board)));
        records.next().into_iter().for_each(|first| self.enter(ledger, 1, text, first));
        records.for_each(|record| ledger.enter([line; 2], record));
    }

    fn block(&mut self, ledger: &mut Ledger<'_>, text: &str, size: Size) {
        let since_record = self.last.map(|(_, end)| ledger.source.line - end);
        let (lookahead, source) = (&mut self.lookahead, &mut ledger.source);
        let follows_damage = since_record.is_some() && self.puzzle.is_none();
        let mut block = Block { size, lookahead, source, since_record, follows_damage };
        let (mut count, board) = match block.read() {
            Outcome::Aside(count, rule) => return ledger.aside(count, rule),
            Outcome::Board(count, board) => (count, board),
        };
        let first = ledger.source.line;
        let record = match board {
            Ok(board) => match board.board() {
                Some(&Classic::Givens(givens)) => games::record(
                    Format::Grid,
                    Ok(self.moves(&mut ledger.source, givens, &mut count)),
                ),
                Some(marks) => {
                    games::sudocue(marks.clone(), &decode(ledger.source.whole_lines(count)))
                }
                None => Record::new(Format::Grid, Ok(board)),
            },
            Err((index, cause)) => {
                Record { place: index as u16, ..Record::new(Format::Grid, Err(cause)) }
            }
        };
        let comments = Vec::from_iter((0..count).filter_map(|index| {
            let entry = self.lookahead.get(&mut ledger.source, index)?;
            matches!(entry.line, Line::Aside(Rule::Comment)).then(|| (index, entry.text.clone()))
        }));
        self.enter(ledger, count, text, record);
        for (index, text) in comments {
            ledger.ignore([first + index as u64; 2], Rule::Comment, &text);
        }
    }

    /// The game, with the moves that Simple Sudoku lists below a board. `count` grows to take them in.
    fn moves(&mut self, source: &mut Source<'_>, givens: Grid, count: &mut usize) -> Game {
        let (mut game, mut index) = (Game::new(givens), *count);
        while let Some(entry) = self.lookahead.at_hand(source, index) {
            index += 1;
            match entry.line {
                Line::Aside(Rule::Empty | Rule::Border) => {}
                _ if games::play(&mut game, &entry.text).is_some() => *count = index,
                _ => break,
            }
        }
        game
    }
}
