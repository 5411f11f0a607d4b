//! Sends each row of the inputs to the output of its outcome.

pub(crate) mod failed;
mod router;
mod verdict;

use std::io::Write;
use std::path::{Path, PathBuf};

use router::{Routed, Router};
use rowsplit::Filter;

use crate::output::{Output, Target};
use crate::{Error, Format, Inputs, Result, Run, pipeline};

/// Where the rows of each outcome go, if anywhere. `-` is standard output.
#[derive(Clone, Debug, Default)]
pub struct Destinations {
    /// For the rows on which the condition is true.
    pub matched: Option<PathBuf>,
    /// For the rows on which it is false.
    pub unmatched: Option<PathBuf>,
    /// For the rows that throw or cannot be read. Without it, the first one fails the run.
    pub errors: Option<PathBuf>,
}

/// What a split did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The rows on which the condition is true.
    pub matched: u64,
    /// The rows on which it is false.
    pub unmatched: u64,
    /// The rows that threw or cannot be read.
    pub errors: u64,
    /// The lines that hold no row: blank ones, and titles above a header.
    pub skipped_lines: u64,
    /// The first row in error, with its place.
    pub first_error: Option<String>,
}

impl Counts {
    /// The rows of all three outcomes.
    pub fn rows(&self) -> u64 {
        self.matched + self.unmatched + self.errors
    }

    fn add(&mut self, later: Self) {
        self.matched += later.matched;
        self.unmatched += later.unmatched;
        self.errors += later.errors;
        self.first_error = self.first_error.take().or(later.first_error);
    }
}

/// One more output, whose text is made from the counts.
pub type Report<'a> = (&'a Path, &'a dyn Fn(&Counts) -> String);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Matched,
    Unmatched,
    Error,
}

/// Splits the inputs by a filter that was [compiled](Inputs::compile) against them.
pub fn split(
    mut inputs: Inputs,
    filter: &Filter,
    destinations: &Destinations,
    report: Option<Report>,
    run: &Run,
) -> Result<Counts> {
    let Destinations { matched, unmatched, errors } = destinations;
    let named =
        [(Outcome::Matched, matched), (Outcome::Unmatched, unmatched), (Outcome::Error, errors)];
    let named: Vec<_> =
        named.iter().filter_map(|(it, path)| Some((*it, path.as_deref()?))).collect();
    let paths: Vec<_> = named.iter().map(|(_, path)| *path).chain(report.map(|it| it.0)).collect();
    let mut targets = Target::all(&paths, &inputs)?.into_iter();
    let output = |(&(outcome, path), target)| {
        // The errors are often wanted in a more readable format than the rows.
        let own = Format::of_path(path).filter(|_| outcome == Outcome::Error);
        Ok((outcome, Output::new(target, path, own.or(run.output_format), inputs.format())?))
    };
    let outputs =
        named.iter().zip(targets.by_ref()).map(output).collect::<Result<Vec<_>, Error>>()?;

    run.unfinished.commit_after(|| {
        let report = report.zip(targets.next()).map(|((_, text), target)| {
            target.open(&run.unfinished).map(|stream| (text, target, stream))
        });
        let report = report.transpose()?;
        let (router, mut writers, pace) = Router::new(&mut inputs, filter, outputs, run)?;
        let mut counts = Counts::default();
        let deliver = |routed: Routed| {
            counts.add(routed.counts);
            writers
                .iter_mut()
                .zip(routed.pieces)
                .try_for_each(|(writer, piece)| writer.write(piece))
        };
        let reader = inputs.reader(pace, filter.options().dialect);
        let blank_lines = pipeline::run(reader, run, |chunk| router.route(chunk), deliver)?;
        counts.skipped_lines = inputs.title_lines + blank_lines;
        writers.into_iter().try_for_each(|writer| writer.finish())?;
        if let Some((text, target, mut stream)) = report {
            let written = stream.write_all(text(&counts).as_bytes()).and_then(|()| stream.flush());
            written.map_err(|error| target.failure(error.into()))?;
        }
        Ok(counts)
    })
}
