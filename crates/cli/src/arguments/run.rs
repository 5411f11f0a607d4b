//! What surrounds a run that writes files: threads, signals, the progress bar and the summary.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use rowsplit_files::{Format, Inputs, Run, Unfinished};

use super::one_of;
use crate::failure::{Result, note};

/// A quicker run shows no bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct RunArguments {
    /// The outputs' format [default: by extension, else the input's]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::NAMES))]
    output_format: Option<Format>,
    /// Write undeclared CSV columns to other formats as numbers, booleans or dates where every cell
    /// is one [default: as text]
    #[arg(long)]
    infer_types: bool,
    /// How many threads work at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Show no progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
}

impl RunArguments {
    /// Does the job under a progress bar, and removes its unfinished files on a signal.
    pub fn watch<T>(
        &self,
        inputs: Inputs,
        job: impl FnOnce(Inputs, &Run) -> rowsplit_files::Result<T>,
    ) -> Result<T> {
        let (bar, started) = (progress_bar(inputs.total_bytes()), Instant::now());
        let is_shown = !self.quiet && io::stderr().is_terminal();
        let show = |bytes| {
            if started.elapsed() > PROGRESS_DELAY {
                bar.set_position(bytes);
            }
        };
        let run = Run {
            threads: self.threads,
            output_format: self.output_format,
            infer_types: self.infer_types,
            progress: is_shown.then_some(&show),
            unfinished: Unfinished::default(),
        };
        #[cfg(unix)]
        crate::signals::discard_on_signal(run.unfinished.clone())?;
        let result = job(inputs, &run);
        bar.finish_and_clear();
        Ok(result?)
    }

    /// Prints the run's one line.
    pub fn summarize(&self, summary: String, skipped_lines: u64) {
        match (self.quiet, skipped_lines) {
            (true, _) => {}
            (false, 0) => note(summary),
            (false, _) => note(format!("{summary}; {} skipped", counted(skipped_lines, "line"))),
        }
    }
}

/// `1 row`, `2 rows`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn progress_bar(total_bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match total_bytes {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}, {bytes_per_sec}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}
