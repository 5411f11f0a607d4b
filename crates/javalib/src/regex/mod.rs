//! `java.util.regex`.
//!
//! A pattern is parsed at once, and each engine is built when a row first needs it. Finite automata
//! run whatever they can. Look-around, back-references, possessive forms, and the rare texts on
//! which Java's anchors are not the automata's, go to a backtracking engine with a limit.

mod automata;
mod backtracking;
mod char_set;
mod class;
mod escape;
mod outline;
mod parse;
mod property;
mod replace;
mod search;
mod syntax;

use std::fmt;
use std::sync::OnceLock;

use automata::{Reach, WholeMatcher};
use backtracking::Backtracker;
pub use outline::Outline;
pub use replace::{quote, quote_replacement};
use search::Searcher;
pub use syntax::Flags;
use syntax::{Anchor, Node, Syntax};

use crate::{Class, Context, JavaObject, Result, Text};

/// A `java.util.regex.Pattern`. Threads share one without waiting for each other.
pub struct Regex {
    pattern: Box<[u8]>,
    syntax: Syntax,
    backtracking_limit: usize,
    whole: Form<WholeMatcher>,
    search: Form<Searcher>,
}

/// The engines for one way of applying a pattern.
struct Form<Fast> {
    node: Node,
    reach: Reach,
    fast: OnceLock<Result<Fast>>,
    backtracker: OnceLock<Result<Backtracker>>,
}

impl Regex {
    pub fn new(cx: &Context, pattern: Text<'_>, flags: Flags) -> Result<Self> {
        let (node, syntax) = parse::parse(pattern, flags)?;
        let whole = Node::Sequence(vec![
            Node::Anchor(Anchor::Start),
            node.clone().without_outer_anchors(),
            Node::Anchor(Anchor::End),
        ]);
        Ok(Self {
            pattern: pattern.as_bytes().into(),
            syntax,
            backtracking_limit: cx.limits().regex_backtracking,
            whole: Form::new(whole),
            search: Form::new(node),
        })
    }

    pub fn pattern(&self) -> Text<'_> {
        Text::from_wtf8(&self.pattern)
    }

    pub fn group_count(&self) -> usize {
        self.syntax.group_count
    }

    /// Whether all of the text matches.
    #[inline]
    pub fn matches(&self, text: Text<'_>) -> Result<bool> {
        if self.whole.reach.covers(text) {
            return Ok(self.whole.fast(WholeMatcher::new)?.matches(text.as_bytes()));
        }
        self.backtracker(&self.whole)?.is_match(text)
    }

    /// Whether [`Regex::matches`] may have to backtrack, and so may throw at the limit.
    pub fn matches_can_throw(&self) -> bool {
        self.whole.reach != Reach::EVERYTHING
    }

    /// What [`Regex::matches`] asks of a text's bytes, unless it can throw.
    pub fn outline(&self) -> Option<Outline> {
        (!self.matches_can_throw()).then(|| Outline::of(&self.whole.node))
    }

    fn backtracker<'a, Fast>(&self, form: &'a Form<Fast>) -> Result<&'a Backtracker> {
        let build = || Backtracker::new(&form.node, self.group_count(), self.backtracking_limit);
        form.backtracker.get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

impl<Fast> Form<Fast> {
    fn new(node: Node) -> Self {
        Self { reach: Reach::of(&node), node, fast: OnceLock::new(), backtracker: OnceLock::new() }
    }

    #[inline]
    fn fast(&self, build: fn(&Node) -> Result<Fast>) -> Result<&Fast> {
        self.fast.get_or_init(|| build(&self.node)).as_ref().map_err(Clone::clone)
    }
}

impl fmt::Debug for Regex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "/{}/", self.pattern().to_string_lossy())
    }
}

impl JavaObject for Regex {
    fn class(&self) -> Class {
        Class::Pattern
    }

    fn to_text(&self, _: &Context) -> String {
        self.pattern().to_string_lossy().into()
    }
}
