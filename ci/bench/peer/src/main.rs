//! The `sudoku` crate behind the same files as ninefold: `peer TASK FILE`, or `peer generate N`.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::{env, fs};

use sudoku::{Sudoku, Symmetry};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [task, operand] = &arguments[..] else { return Err("usage: peer TASK OPERAND".into()) };
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if task == "generate" {
        for _ in 0..operand.parse()? {
            write_board(&mut out, Sudoku::generate_with_symmetry(Symmetry::None).to_bytes())?;
        }
        return Ok(out.flush()?);
    }
    for line in fs::read_to_string(operand)?.lines() {
        let board = Sudoku::from_str_line(line)?;
        match task.as_str() {
            "solve" => {
                let mut solutions = [[0; 81]; 2];
                match board.solutions_up_to_buffer(&mut solutions, 2) {
                    0 => out.write_all(b"0\n")?,
                    1 => out.write_all(b"1 ").and_then(|()| write_board(&mut out, solutions[0]))?,
                    _ => out.write_all(b"2\n")?,
                }
            }
            "count" => match board.solutions_count_up_to(1_000_000) {
                1_000_000 => writeln!(out, "1000000+")?,
                count => writeln!(out, "{count}")?,
            },
            "canon" => write_board(&mut out, board.canonicalized().ok_or("no form")?.0.to_bytes())?,
            _ => return Err("unknown task".into()),
        }
    }
    Ok(out.flush()?)
}

fn write_board(out: &mut impl Write, digits: [u8; 81]) -> io::Result<()> {
    out.write_all(&digits.map(|digit| if digit == 0 { b'.' } else { b'0' + digit }))?;
    out.write_all(b"\n")
}
