//! How wide text is in DejaVu Sans, and where its lines break.

use super::scene::printable;

/// The advances of the printable ASCII characters, in 2048ths of the size. They are here so that
/// SVG needs no font, which would be most of a WebAssembly module.
const ADVANCES: [u16; 95] = [
    651, 821, 942, 1716, 1303, 1946, 1597, 563, 799, 799, 1024, 1716, 651, 739, 651, 690, 1303,
    1303, 1303, 1303, 1303, 1303, 1303, 1303, 1303, 1303, 690, 690, 1716, 1716, 1716, 1087, 2048,
    1401, 1405, 1430, 1577, 1294, 1178, 1587, 1540, 604, 604, 1343, 1141, 1767, 1532, 1612, 1235,
    1612, 1423, 1300, 1251, 1499, 1401, 2025, 1403, 1251, 1403, 799, 690, 799, 1716, 1024, 1024,
    1255, 1300, 1126, 1300, 1260, 721, 1300, 1298, 569, 569, 1186, 569, 1995, 1298, 1253, 1300,
    1300, 842, 1067, 803, 1298, 1212, 1675, 1212, 1212, 1075, 1303, 690, 1303, 1716,
];

/// At a size of one.
pub(crate) fn width(text: &str) -> f32 {
    text.chars().map(advance).sum()
}

fn advance(character: char) -> f32 {
    match (character as usize).checked_sub(0x20).and_then(|index| ADVANCES.get(index)) {
        Some(&advance) => f32::from(advance) / 2048.0,
        #[cfg(feature = "picture")]
        None => super::png::advance(&super::scene::Typeface::Regular.font(), character),
        // As wide as nearly any letter is.
        #[cfg(not(feature = "picture"))]
        None => 1.0,
    }
}

/// Lines that fit the room: broken at spaces, or within a word that is too long for any.
pub(crate) fn wrapped(text: &str, room: f32, width: impl Fn(&str) -> f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for character in printable(paragraph).chars() {
            line.push(character);
            if character != ' ' && width(&line) > room {
                let rest = line.split_off(
                    line.rfind(' ').map_or(line.len() - character.len_utf8(), |space| space + 1),
                );
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
            }
        }
        lines.push(line);
    }
    lines
}

#[cfg(all(test, feature = "picture"))]
#[test]
fn the_table_is_the_font_s() {
    let font = super::scene::Typeface::Regular.font();
    (' '..='~').for_each(|own| assert_eq!(advance(own), super::png::advance(&font, own)));
}
