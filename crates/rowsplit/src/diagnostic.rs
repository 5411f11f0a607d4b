//! A message about a place in a condition, drawn with its source.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use rowsplit_frontend::{self as frontend, Refusal, Severity};

/// Why a condition does not compile, or a warning about one that does.
/// It displays as the source with a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    source: Arc<str>,
    inner: Box<frontend::Diagnostic>,
}

impl Diagnostic {
    pub(crate) fn new(source: Arc<str>, diagnostic: frontend::Diagnostic) -> Self {
        Self { source, inner: Box::new(diagnostic) }
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.inner.message
    }

    /// What to write instead, where that is known.
    pub fn help(&self) -> Option<&str> {
        self.inner.help.as_deref()
    }

    /// The name that the condition uses and the input lacks, if that is what is wrong.
    pub fn missing_field(&self) -> Option<&str> {
        self.message().split_once("there is no field `")?.1.strip_suffix('`')
    }

    /// The condition, with its variables expanded.
    pub fn condition(&self) -> &str {
        &self.source
    }

    /// The bytes of [`condition`](Self::condition) that it is about.
    pub fn span(&self) -> Range<usize> {
        let start = self.source.floor_char_boundary(self.inner.span.start);
        start..self.source.ceil_char_boundary(self.inner.span.end).max(start)
    }
}

impl From<Refusal> for Diagnostic {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.source.into(), refusal.diagnostic)
    }
}

/// The most bytes of the source that are drawn, on each side of the place's start.
const CONTEXT_BYTES: usize = 400;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = self.span();
        let start = self.source.floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES));
        let end = self.source.ceil_char_boundary(span.start + CONTEXT_BYTES);
        let snippet = Snippet::source(&self.source[start..end])
            .line_start(1 + self.source[..start].matches('\n').count())
            .annotation(
                AnnotationKind::Primary.span(span.start - start..span.end.min(end) - start),
            );
        let level =
            if self.inner.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let help = self.help().map(|help| Level::HELP.message(help));
        f.write_str(
            &Renderer::plain()
                .render(&[level.primary_title(self.message()).element(snippet).elements(help)]),
        )
    }
}

impl std::error::Error for Diagnostic {}
