//! Steps for people to read: on a terminal, or as a page of HTML.

use std::fmt::Write;

use ninefold::format::{Format, Writer};
use ninefold::picture::Picture;
use ninefold::variant::Game;

const WIDTH: usize = 100;

/// Breaks lines at spaces, or in a chain at its arrows, and indents all but the first.
pub(super) fn wrapped(label: &str, text: &str) -> String {
    let mut lines = Vec::new();
    for (index, paragraph) in text.lines().enumerate() {
        let words = paragraph.trim_start();
        let depth = if index == 0 { 0 } else { 2 + paragraph.len() - words.len() };
        let indent = " ".repeat(label.len() + depth);
        let mut line = if index == 0 { label.to_owned() } else { indent.clone() };
        for piece in words.split_inclusive(if words.starts_with("If ") { "→ " } else { " " }) {
            if line.chars().count() + piece.chars().count() > WIDTH {
                lines.push(std::mem::replace(
                    &mut line,
                    indent.clone() + if index == 0 { "" } else { "  " },
                ));
            }
            line += piece;
        }
        lines.push(line);
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

pub(super) fn pencilmarks(game: &Game) -> String {
    let mut out = Vec::new();
    Writer::new(Format::Pretty, None, &[]).marks(&mut out, &game.candidates(), game.puzzle());
    String::from_utf8_lossy(&out).into_owned()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The start of a page. HTML lets its end go unsaid, so puzzles can follow for as long as they come.
pub(super) fn page_head(title: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n<style>\n\
         body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em; }}\n\
         section {{ display: flex; flex-wrap: wrap; gap: 0 2em; margin: 2em 0; break-inside: avoid; }}\n\
         svg {{ width: min(100%, 32em); height: auto; }}\n\
         div {{ flex: 1 1 20em; }}\n\
         .chain {{ font-size: 0.9em; color: #444; }}\n\
         </style>\n",
        escaped(title)
    )
}

/// A picture with its heading and its text beside it.
pub(super) fn section(heading: &str, picture: Picture, text: &str) -> String {
    let mut html =
        format!("<section>\n{}<div>\n<h2>{}</h2>\n", picture.caption("").svg(), escaped(heading));
    for (index, line) in text.lines().enumerate() {
        let (words, class) = (line.trim_start(), if index == 0 { "" } else { " class=\"chain\"" });
        let _ = writeln!(
            html,
            "<p{class} style=\"margin-left: {}ch\">{}</p>",
            line.len() - words.len(),
            escaped(words)
        );
    }
    html + "</div>\n</section>\n"
}
