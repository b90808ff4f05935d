//! `ninefold book`. Flags or a file give a `table`, `plan` checks it, and `selection` fills its sections.

mod flags;
mod options;
mod plan;
mod selection;
mod table;

use std::path::Path;
use std::ptr;

use ninefold::book::{Book, Place, Problem, Section, Words};
use ninefold::format::{Format, Record, Row, Value, Writer};

use crate::command::failure::{Failure, say};
use crate::command::names::ending_of;
use crate::command::output::Output;
use crate::command::progress::Progress;
use crate::command::streams::Source;
use crate::command::{order, plan as making};
pub(super) use options::Options;
use plan::{Plan, SectionPlan};
use selection::{Keyed, Selection};
use table::Table;

pub(super) fn run(arguments: &Options) -> Result<(), Failure> {
    let table = arguments.plan.as_deref().map_or_else(|| flags::plan(arguments), plan::read)?;
    let plan = Plan::new(&table)?;
    let is_pdf = |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("pdf"));
    if arguments.print_plan && arguments.output.as_deref().is_some_and(is_pdf) {
        let cause = "--print-plan writes TOML, and would put that in place of the PDF: give --output plan.toml, or no --output";
        return Err(Failure::Usage(cause.to_owned()));
    }
    let (mut book, seed) = (plan.book()?, order::seed(plan.seed)?);
    book.has_cover = arguments.cover_output.is_some();
    if book.has_cover && !book.is_bound {
        let cause = "--cover is for a bound book: give --bound, or bound = true in a plan";
        return Err(Failure::Usage(cause.to_owned()));
    }
    let (stages, mut sections) = prepare(&plan, &book.words, seed)?;
    let mut output = Output::open(arguments.output.as_deref())?;
    let [list, cover] = [&arguments.puzzles_output, &arguments.cover_output]
        .map(|path| path.as_deref().filter(|_| !arguments.print_plan));
    let standard = [list, cover].into_iter().filter(|&path| path == Some(Path::new("-")));
    if standard.count() + usize::from(output.is_standard()) > 1 {
        let cause = "--output, --puzzles-output and --cover need different files";
        return Err(Failure::Usage(cause.to_owned()));
    }
    let list =
        list.map(|path| Output::open(Some(path)).map(|own| (own, format_of(path)))).transpose()?;
    let cover = cover.map(|path| Output::open(Some(path))).transpose()?;
    let mut selection = Selection::new(arguments.threads, plan.time_limit);
    if let Err(failure) =
        read_files(arguments, &plan, &book, &mut sections, &mut selection, &mut output)
    {
        return discarded(output, failure);
    }
    check(&plan, &book, &sections)?;
    if arguments.print_plan {
        let text = written(arguments, &plan, seed, book.words_for(&sections));
        output.write(text.as_bytes())?;
        return output.commit().and(selection.outcome);
    }
    output.check_extension()("pdf");
    if plan.seed.is_none() && stages.count() > 0 {
        say(format_args!("ninefold: the seed is {seed}"));
    }
    let makes_variants = |own: &SectionPlan<'_>| {
        own.source.is_none() && own.kinds.is_some_and(|kinds| !kinds.is_classic())
    };
    if plan.version == 1 && plan.seed.is_some() && plan.sections.iter().any(makes_variants) {
        say(format_args!(
            "ninefold: this plan's variants differ from those that the earlier release made from its seed. \
             To accept that, set version = 2"
        ));
    }
    let made = match selection.make(stages, &mut output) {
        Ok(made) => made,
        Err(failure) => return discarded(output, failure),
    };
    let new = sections.iter_mut().zip(&plan.sections).filter(|own| own.1.source.is_none());
    new.zip(made).for_each(|((section, _), problems)| section.problems = problems);
    if selection.repeats > 0 {
        say(format_args!(
            "ninefold: left out as equivalent to earlier puzzles: {}",
            selection.repeats
        ));
    }
    let sections = joined(sections, &plan.sections);
    if sections.is_empty() {
        let cause = "there is no puzzle to put in the book";
        return selection.outcome.and(Err(Failure::Unmet(cause.to_owned())));
    }
    let progress = Progress::of_work("laying out the pages");
    let printed = book.print_sections(&sections);
    drop(progress);
    let printed = printed.map_err(|error| plan.fault(plan.table, error))?;
    output.write(&printed.pdf)?;
    if let Some((mut list, format)) = list {
        list.check_extension()(if format == Format::Json { "json" } else { "csv" });
        list.write(&listed(&printed.places, format))?;
        list.commit()?;
    }
    if let Some((mut cover, pdf)) = cover.zip(printed.cover) {
        cover.check_extension()("pdf");
        cover.write(&pdf)?;
        cover.commit()?;
    }
    output.commit()?;
    printed.notes.iter().for_each(|note| say(format_args!("ninefold: {note}")));
    selection.outcome
}

/// A book with fewer puzzles than its plan says is of no use, and the file may hold a whole one.
fn discarded(output: Output, failure: Failure) -> Result<(), Failure> {
    output.discard();
    Err(failure)
}

/// What will make the new puzzles, and the sections without any. In a book of several variants, a
/// section without a title is named after its own.
fn prepare(
    plan: &Plan<'_>,
    words: &Words,
    seed: u64,
) -> Result<(making::Plan, Vec<Section>), Failure> {
    let mut stages = making::Plan { stages: Vec::new(), time_limit: plan.time_limit };
    let (mut next, mut sections) = (plan.skip, Vec::<Section>::new());
    let name = |own: &SectionPlan<'_>| {
        let list = own.table.texts("variant").pop();
        list.or(own.source.is_none().then(|| "classic".to_owned())).map(|own| words.name_of(&own))
    };
    let is_mixed = plan.sections.iter().any(|own| name(own) != name(&plan.sections[0]));
    for (index, wanted) in plan.sections.iter().enumerate() {
        let placed = |failure| match failure {
            Failure::Usage(cause) => wanted.table.fault("", cause),
            other => other,
        };
        let (count, mut example) = (wanted.count.unwrap_or(0), None);
        if wanted.source.is_none() {
            stages.add(next..next + count, seed, wanted.kinds, &wanted.recipe).map_err(placed)?;
            next += count;
            let alike = plan.sections[..index]
                .iter()
                .position(|own| own.source.is_none() && own.kinds == wanted.kinds);
            example = match (alike, wanted.kinds) {
                (Some(earlier), _) => sections[earlier].example.clone(),
                (_, Some(kinds)) => {
                    stages.one(|budget| Problem::example(kinds, budget)).map_err(placed)?
                }
                _ => None,
            };
        }
        let title = wanted.title.clone().or_else(|| name(wanted).filter(|_| is_mixed));
        let (per_page, expected) = (wanted.per_page, count as usize);
        sections.push(Section { title, per_page, example, expected, problems: Vec::new() });
    }
    Ok((stages, sections))
}

/// A section that does not fit is named by its line.
fn check(plan: &Plan<'_>, book: &Book<'_>, sections: &[Section]) -> Result<(), Failure> {
    let Err(error) = book.check_sections(sections) else { return Ok(()) };
    let fails_alike = |own: &[Section]| book.check_sections(own).err().as_ref() == Some(&error);
    let culprit = sections.chunks(1).position(fails_alike);
    Err(plan.fault(culprit.map_or(plan.table, |index| plan.sections[index].table), error))
}

/// Reads the other volumes, and fills the sections that come from files. Each list of files is read once.
fn read_files(
    arguments: &Options,
    plan: &Plan<'_>,
    book: &Book<'_>,
    sections: &mut [Section],
    selection: &mut Selection,
    output: &mut Output,
) -> Result<(), Failure> {
    let (files, verbose) =
        ([&plan.against[..], &arguments.against].concat(), arguments.source.verbose);
    if !files.is_empty() {
        let others =
            selection.read(&Source { files, verbose, ..Source::default() }, None, None, output)?;
        selection.exclude(others);
    }
    let mut pools: Vec<(_, Vec<Keyed>)> = Vec::new();
    for (wanted, section) in plan.sections.iter().zip(sections) {
        let Some(source) = &wanted.source else { continue };
        let additions =
            wanted.kinds.filter(|kinds| !kinds.is_plain()).map(|kinds| kinds.additions());
        let key = (&source.files, &source.column, additions);
        let index = pools.iter().position(|pool| pool.0 == key).unwrap_or(pools.len());
        if index == pools.len() {
            let source = Source { verbose, ..source.clone() };
            pools.push((key, selection.read(&source, additions, Some(book), output)?));
        }
        section.problems = selection.pick(&pools[index].1, wanted)?;
    }
    Ok(())
}

/// The grades of a section run on as one, and so do neighbours of one kind without titles. Empty
/// sections go.
fn joined(sections: Vec<Section>, wanted: &[SectionPlan<'_>]) -> Vec<Section> {
    let mut all: Vec<(Section, &SectionPlan<'_>)> = Vec::new();
    for (section, own) in sections.into_iter().zip(wanted).filter(|own| !own.0.problems.is_empty())
    {
        let kind = |of: &SectionPlan<'_>| {
            of.title.is_none().then_some((of.kinds, of.per_page, of.source.is_some()))
        };
        match all.last_mut() {
            Some((last, other))
                if ptr::eq(own.table, other.table)
                    || (own.title.is_none() && kind(other) == kind(own)) =>
            {
                last.problems.extend(section.problems)
            }
            _ => all.push((section, own)),
        }
    }
    all.into_iter().map(|own| own.0).collect()
}

/// The plan with its seed and all its words.
fn written(
    arguments: &Options,
    plan: &Plan<'_>,
    seed: u64,
    words: Vec<(String, String)>,
) -> String {
    let (mut table, mut own) = (plan.table.clone(), Table::default());
    table.put("seed", plan.seed.is_none().then(|| seed.to_string()));
    table.put("against", &arguments.against);
    words.iter().for_each(|(key, text)| own.put(key, [text]));
    table.remove_tables("words");
    table.put_table("words", own);
    format!("# Print it with: ninefold book --plan FILE --output book.pdf\n{table}")
}

fn format_of(path: &Path) -> Format {
    if ["json", "jsonl", "ndjson"].contains(&&*ending_of(path)) {
        Format::Json
    } else {
        Format::Csv
    }
}

/// A row for each puzzle, which `--against` reads.
fn listed(places: &[Place<'_>], format: Format) -> Vec<u8> {
    let columns = ["solution", "number", "section", "page", "answer_page", "grade", "rating"];
    let (writer, mut out) = (Writer::new(format, None, &columns), Vec::new());
    writer.header(&mut out);
    for (number, Place { problem, heading, page, answer_page }) in (1..).zip(places) {
        let values = [
            Value::Digits(problem.solution()),
            Value::Number(number),
            Value::Text(heading),
            Value::Number(*page as u64),
            Value::Number(*answer_page as u64),
            Value::Text(problem.grade().name()),
            problem.rating().map_or(Value::None, Value::Rating),
        ];
        let record = Record::from(problem.puzzle().clone());
        writer.record(&mut out, &record, Row::default().values(&values));
    }
    out
}
