//! Draws the pictures of a run.

use std::cell::OnceCell;

use ninefold::picture::Picture;
use ninefold::variant::{Assessment, Solver};
use ninefold::{Budget, Puzzle};

use super::batch::Item;
use super::failure::Failure;
use super::gallery;
use super::job_output::JobOutput;
use super::names::Choice;
use super::streams::{Drawing, Ink, Target};

/// Draws for one run.
pub(super) struct PictureWriter<'a> {
    drawing: &'a Drawing,
    choice: Choice,
}

impl Drawing {
    /// Their writer, if the target is to get pictures. The name of its file can say so.
    pub(super) fn writer(&self, target: &mut Target) -> Result<Option<PictureWriter<'_>>, Failure> {
        target.infer(&[Choice::Svg, Choice::Png, Choice::Pdf]);
        match target.choice {
            Some(choice) if choice.is_picture() => {
                Ok(Some(PictureWriter { drawing: self, choice }))
            }
            _ if self.size.is_none() && self.caption.is_none() && self.ink.is_none() => Ok(None),
            _ => Err(Failure::Usage(
                "--size, --caption and --ink are for pictures: give --format svg, png or pdf"
                    .to_owned(),
            )),
        }
    }
}

/// Puts each field's value in place of its name in braces. Other braces stay as they are.
fn filled(caption: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = caption.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let field = part.split_once('}').and_then(|(name, rest)| Some(value(name)? + rest));
        text + &field.unwrap_or_else(|| format!("{{{part}"))
    })
}

impl PictureWriter<'_> {
    pub(super) fn draw(&self, item: &Item<'_>, picture: Picture, job: &mut JobOutput<'_>) {
        picture.omission().into_iter().for_each(|cause| item.report(job, cause));
        self.draw_numbered(item.number, Some(item), item.puzzle, picture, job);
    }

    /// For the puzzle with this index in the run. A column goes before a field of the same name.
    pub(super) fn draw_numbered(
        &self,
        index: u64,
        item: Option<&Item<'_>>,
        puzzle: &Puzzle,
        mut picture: Picture,
        job: &mut JobOutput<'_>,
    ) {
        let grade = |budget: Budget<'_>| Solver::new().grade(puzzle, budget);
        let timed = |item: &Item<'_>| item.clock().run(|_| "grading".to_owned(), grade);
        let (graded, record) = (OnceCell::new(), item.map(|own| own.record));
        let label = |tell: fn(Assessment) -> Option<String>| {
            let found = graded.get_or_init(|| item.map_or_else(|| grade(Budget::UNLIMITED), timed));
            Some(found.ok().flatten().and_then(tell).unwrap_or("-".to_owned()))
        };
        let fault = OnceCell::new();
        let column = |name: &str| {
            let (record, index) = (record?, record?.columns()?.find(name)?);
            if let Some(cause) = record.encoding_fault(index..=index) {
                fault.get_or_init(|| format!("--caption: line {}: {cause}", record.line()));
            }
            Some(record.field(index)?.into_owned())
        };
        let value = |name: &str| {
            column(name).or_else(|| match name {
                "number" => Some((index + 1).to_string()),
                "grade" => label(|own| Some(own.grade.to_string())),
                "rating" => label(|own| Some(own.rating()?.to_string())),
                _ => None,
            })
        };
        if let Some(size) = self.drawing.size {
            picture = picture.size(size);
        }
        if let Some(caption) = &self.drawing.caption {
            picture = picture.caption(&filled(caption, value));
        }
        if let (Some(item), Some(Err(_))) = (item, graded.get()) {
            item.report_late(job, "its caption has no grade");
        }
        if self.drawing.ink == Some(Ink::Black) {
            picture = picture.black_ink();
        }
        let file = match self.choice {
            Choice::Png => picture.png().ok_or("the picture is too large: lower --size".to_owned()),
            Choice::Pdf => picture.pdf().map_err(|error| error.to_string()),
            _ => Ok(picture.svg().into_bytes()),
        };
        match fault.into_inner().map_or(file, Err) {
            Ok(file) => gallery::pack(job.text(), index + 1, &file),
            Err(cause) => job.end_with(Failure::Unmet(cause)),
        }
    }
}
