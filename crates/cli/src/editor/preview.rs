//! Runs the condition on the sample, on a thread of its own, so that a slow one never holds up a key.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use arrow_array::RecordBatch;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use rowsplit::{Cancel, Diagnostic, Error, Filter, OnError};

use super::{Message, Subject, visible};

/// More than any terminal shows.
const SHOWN_ROWS: usize = 60;
const SHOWN_COLUMNS: usize = 60;
const SHOWN_BYTES: usize = 400;

pub type Verdict = Result<Preview, Problem>;

pub enum Problem {
    Condition(Diagnostic),
    Other(String),
}

pub struct Preview {
    pub warnings: Vec<Diagnostic>,
    /// The names of the columns shown, with those that the condition reads first.
    pub columns: Vec<String>,
    /// How many of them it reads.
    pub used: usize,
    /// Match, no match and error.
    pub sides: [Side; 3],
}

#[derive(Default)]
pub struct Side {
    pub count: usize,
    pub first_rows: Vec<Row>,
}

pub struct Row {
    /// From 1.
    pub number: usize,
    /// Why it did not match, or what it threw.
    pub why: String,
    /// `None` is null.
    pub cells: Vec<Option<String>>,
}

pub struct Previewer {
    jobs: Sender<(String, Cancel)>,
    latest: Option<(String, Cancel)>,
}

impl Previewer {
    pub fn start(subject: Arc<Subject>, messages: Sender<Message>) -> Self {
        let (jobs, queue) = mpsc::channel::<(String, Cancel)>();
        thread::spawn(move || {
            while let Ok(job) = queue.recv() {
                let (text, cancel) = queue.try_iter().last().unwrap_or(job);
                let verdict = match catch_unwind(AssertUnwindSafe(|| {
                    preview(&text, &subject, &cancel)
                })) {
                    Ok(Ok(preview)) => Ok(preview),
                    Ok(Err(Error::Cancelled)) => continue,
                    Ok(Err(Error::Condition(diagnostic))) => Err(Problem::Condition(diagnostic)),
                    Ok(Err(other)) => Err(Problem::Other(other.to_string())),
                    Err(_) => {
                        Err(Problem::Other("rowsplit has a fault with this condition".to_owned()))
                    }
                };
                let _ = messages.send(Message::Verdict(text, verdict));
            }
        });
        Self { jobs, latest: None }
    }

    /// Gives up on any other text, and starts on this one.
    pub fn ask(&mut self, text: &str) {
        if self.latest.as_ref().is_none_or(|(latest, _)| latest != text) {
            let job = (text.to_owned(), Cancel::default());
            self.latest.replace(job.clone()).inspect(|(_, cancel)| cancel.cancel());
            let _ = self.jobs.send(job);
        }
    }
}

fn preview(text: &str, subject: &Subject, cancel: &Cancel) -> rowsplit::Result<Preview> {
    let options = subject.options.clone().on_error(OnError::Collect);
    let filter = Filter::with_options(text, &subject.schema, &options)?.with_cancel(cancel);
    let mut order: Vec<usize> = Vec::new();
    for used in filter.fields_used() {
        order.extend(subject.schema.index_of(&used.path[0]).ok().filter(|it| !order.contains(it)));
    }
    let used = order.len().min(SHOWN_COLUMNS);
    let others: Vec<_> =
        (0..subject.schema.fields().len()).filter(|it| !order.contains(it)).collect();
    order.extend(others);
    order.truncate(SHOWN_COLUMNS);

    let (mut sides, mut first_row) = (<[Side; 3]>::default(), 0);
    for batch in &subject.sample.batches {
        let mut selection = filter.select_at(batch, first_row as u64)?;
        let masks = [&selection.matched, &selection.unmatched, &selection.errors];
        let picks: [Vec<usize>; 3] = std::array::from_fn(|it| {
            sides[it].count += masks[it].count_set_bits();
            masks[it].set_indices().take(SHOWN_ROWS - sides[it].first_rows.len()).collect()
        });
        let mut whys = [vec![String::new(); picks[0].len()], Vec::new(), Vec::new()];
        whys[2] = selection.row_errors().take(picks[2].len()).map(|it| it.description()).collect();
        if !picks[1].is_empty() {
            selection.unmatched =
                (0..batch.num_rows()).map(|row| picks[1].binary_search(&row).is_ok()).collect();
            let reasons = filter.reasons(batch, &selection)?;
            whys[1] = reasons.iter().map(|it| it.unwrap_or_default().trim().to_owned()).collect();
        }
        for ((side, picks), whys) in sides.iter_mut().zip(picks).zip(whys) {
            side.first_rows.extend(picks.into_iter().zip(whys).map(|(row, why)| Row {
                number: first_row + row + 1,
                why: shortened(&why),
                cells: order.iter().map(|&column| cell(batch, column, row)).collect(),
            }));
        }
        first_row += batch.num_rows();
    }
    let columns = order.iter().map(|&it| shortened(subject.schema.field(it).name())).collect();
    Ok(Preview { warnings: filter.warnings(), columns, used, sides })
}

fn cell(batch: &RecordBatch, column: usize, row: usize) -> Option<String> {
    let value = batch.column(column).slice(row, 1);
    let text = || ArrayFormatter::try_new(&value, &FormatOptions::new())?.value(0).try_to_string();
    (value.logical_null_count() == 0).then(|| shortened(&text().unwrap_or_else(|_| "?".to_owned())))
}

fn shortened(text: &str) -> String {
    visible(&text[..text.floor_char_boundary(SHOWN_BYTES)])
}
