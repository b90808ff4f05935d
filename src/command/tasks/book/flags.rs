//! The plan that a command line stands for.

use std::io::{self, IsTerminal};

use ninefold::variant::Share;

use super::Options;
use super::plan::USUAL_COUNT;
use super::table::Table;
use crate::command::failure::Failure;
use crate::command::names::input_format_name;

pub(super) fn plan(arguments: &Options) -> Result<Table, Failure> {
    let Options { looks, order, source, grade: shares, variant, .. } = arguments;
    let mut plan = Table::default();
    plan.put("version", ["2"]);
    plan.put("title", [looks.title.as_deref().unwrap_or("Sudoku")]);
    plan.put("subtitle", &looks.subtitle);
    plan.put("author", &looks.author);
    plan.put("copyright", &looks.copyright);
    plan.put("language", &looks.language);
    plan.put("font", &looks.font);
    plan.put("font_digits", looks.font_digits.then_some("true"));
    plan.put("paper", [looks.paper.as_deref().unwrap_or("a4")]);
    plan.put("margin", &looks.margin);
    plan.put("inner_margin", &looks.inner_margin);
    plan.put("bound", [looks.bound.to_string()]);
    plan.put("cream", looks.cream.then_some("true"));
    plan.put("cover_colour", &looks.cover_colour);
    plan.put("large_print", [looks.large_print.to_string()]);
    let [whole, each] = order.as_text();
    whole.into_iter().for_each(|(key, value)| plan.put(key, value));

    let has_order = order.is_given() || !shares.is_empty() || !variant.is_empty();
    let generates =
        source.files.is_empty() && (has_order || arguments.print_plan || io::stdin().is_terminal());
    // For its error, which names the flags.
    order.stages(shares, USUAL_COUNT)?;
    let share = |Share { grade, count }: &Share| match count {
        Some(count) => format!("{grade}:{count}"),
        None => grade.to_string(),
    };
    let grades = Vec::from_iter(shares.iter().map(share)).join(",");
    for variant in variant.iter().map(Some).chain(variant.is_empty().then_some(None)) {
        let mut section = Table::default();
        if !generates {
            section.put("files", &source.files);
            section.put("files", source.files.is_empty().then_some("-"));
            section.put("column", &source.column);
            section.put("input_format", source.input_format.map(input_format_name));
        }
        section.put("variant", variant);
        section.put("grade", (!shares.is_empty()).then_some(&grades));
        each.iter().for_each(|(key, value)| section.put(key, value));
        section.put("per_page", looks.per_page.map(|count| count.to_string()));
        plan.put_table("section", section);
    }
    Ok(plan)
}
