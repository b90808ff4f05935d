//! Files in an old code page.

use crate::common::command::{command, feed, lines, run, scratch};
use crate::common::puzzle;
use crate::reading::{assert_reads, boards, file, layouts};

/// With `@` for a board, and each other character as the byte with its number.
fn in_bytes(template: &str) -> Vec<u8> {
    template.replace('@', &puzzle(0).to_string()).chars().map(|own| own as u8).collect()
}

/// "Задача" in Windows-1251.
const CYRILLIC: &str = "\u{c7}\u{e0}\u{e4}\u{e0}\u{f7}\u{e0}";

#[test]
fn boards_are_read_from_a_file_in_an_old_code_page() {
    let expected = lines(&boards());
    for text in layouts().iter().map(|layout| file(layout, ".")).filter(|text| text.is_ascii()) {
        assert_reads(in_bytes(&text.replace(' ', "\u{a0}")), &expected);
    }
    let band = "? ? ? \u{a6} ? ? ? \u{a6} ? ? ?\n".repeat(3);
    let framed = file(&("", [&*band; 3].join(&("\u{96}".repeat(21) + "\n")) + "\n", ""), "\u{b7}");
    assert_reads(in_bytes(&framed), &expected);
    let twice = lines(&[puzzle(0); 2]);
    assert_reads(in_bytes(&format!("{CYRILLIC} 1\n@\n{CYRILLIC} 2\n@\n")), &twice);
    let object = format!("\u{ef}\u{bb}\u{bf}{{\"puzzle\": \"@\", \"by\": \"{CYRILLIC}\"}}\n");
    assert_reads(in_bytes(&object.repeat(2)), &twice);
}

#[test]
fn text_in_an_old_code_page_is_carried_over_byte_for_byte() {
    let written = |words: &str, template: &str| {
        let directory = scratch("old-code-page");
        let mut command = command(&format!("{words} -o out"));
        feed(command.current_dir(&directory), in_bytes(template)).ok();
        std::fs::read(directory.join("out")).unwrap()
    };
    let table = format!("puzzle,{CYRILLIC}\n@,\u{93}{CYRILLIC}\u{94}\n");
    assert_eq!(written("convert", &table), in_bytes(&table));
    let object = format!("{{\"puzzle\": \"@\", \"{CYRILLIC}\": \"\u{93}{CYRILLIC}\u{94}\"}}");
    assert_eq!(written("convert -f csv", &object), in_bytes(&table));
    let noted = format!("{CYRILLIC} \u{96} @ {CYRILLIC}\n");
    assert_eq!(written("dedupe", &noted), in_bytes(&noted));
}

#[test]
fn text_in_an_old_code_page_is_never_written_as_unicode() {
    let advice = "not UTF-8; save the file as UTF-8";
    for (template, place) in [
        (format!("puzzle,note\n@,x\n@,{CYRILLIC}\n"), ":3: column `note` is"),
        (format!("puzzle,{CYRILLIC}\n@,x\n"), ":2: the name of column 2 is"),
        (format!(r#"{{"puzzle": "@", "by": ["{CYRILLIC}"]}}"#), ":1: column `by` is"),
    ] {
        let json = run("convert -f json", in_bytes(&template)).failed(2, &[place, advice]);
        assert!(json.is_ascii() && json.contains(advice), "{json}");
    }
    let table = in_bytes(&format!("puzzle,note\n@,{CYRILLIC}\n"));
    run("convert -f svg --caption {note}", &table).failed(1, &["line 2: column `note`", advice]);
    assert!(run("convert -f svg --caption {number}", &table).ok().contains("<svg"));
    let damaged = puzzle(0).to_string().replacen('.', "\u{e9}", 1);
    run("solve", in_bytes(&damaged)).failed(2, &["`\\xe9`", advice]);
}
