//! What the bytes of a CSV mean: which quotes count, and where a text may be cut.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr2_iter, memrchr2_iter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    pub delimiter: u8,
    pub quote: Option<u8>,
    pub escape: Option<u8>,
    /// Whether spaces around a cell are no part of it, as in `id, name`.
    pub is_padded: bool,
}

/// Follows the quotes of a text. One opens only at the start of a cell, and is text elsewhere.
#[derive(Default)]
pub struct Quoting {
    pub is_inside: bool,
    /// Just after the last closing quote, where a second quote makes the pair one character.
    pub reopens_at: usize,
    /// Just after the last escaped byte.
    pub escaped_until: usize,
}

impl Quoting {
    /// Takes the quote or escape at `at`, and tells whether it opens or closes.
    #[inline]
    pub fn step(&mut self, text: &[u8], at: usize, syntax: &Syntax) -> bool {
        if at < self.escaped_until {
            return false;
        }
        if Some(text[at]) != syntax.quote {
            if self.is_inside {
                self.escaped_until = at + 2;
            }
            return false;
        }
        if self.is_inside {
            self.reopens_at = at + 1;
        } else if at != self.reopens_at && !syntax.starts_cell(&text[..at]) {
            return false;
        }
        self.is_inside = !self.is_inside;
        true
    }
}

/// What a cell says.
pub enum Cell {
    /// These bytes of the text.
    Plain(Range<usize>),
    /// The bytes left in the scratch space.
    Unescaped,
    /// It goes on after its closing quote.
    Misquoted,
}

impl Syntax {
    pub const fn standard(delimiter: u8) -> Self {
        Self { delimiter, quote: Some(b'"'), escape: None, is_padded: false }
    }

    #[inline(always)]
    pub fn separates(&self, byte: u8) -> bool {
        byte == self.delimiter || byte == b'\n' || byte == b'\r'
    }

    fn starts_cell(&self, before: &[u8]) -> bool {
        let last = before.iter().rfind(|byte| !(self.is_padded && **byte == b' '));
        last.is_none_or(|byte| self.separates(*byte))
    }

    /// The length of the whole records in a text that starts with one. Only its end is read, as a
    /// rule, since no other thread can have the next chunk until this is known.
    pub fn whole_records(&self, text: &[u8]) -> usize {
        let mut tails = [4 << 10, 64 << 10, usize::MAX].into_iter();
        let in_tail = |tail| {
            let from = match text.len().saturating_sub(tail) {
                0 => 0,
                from => self.outside_quotes(text, from)?,
            };
            self.last_break(text, from).0
        };
        tails.find_map(in_tail).unwrap_or(0)
    }

    pub fn ends_inside_quotes(&self, text: &[u8]) -> bool {
        self.last_break(text, 0).1
    }

    /// A place after `from` that is outside quotes, whatever came before. A lone quote after
    /// ordinary text either closes a cell or is itself text.
    fn outside_quotes(&self, text: &[u8], from: usize) -> Option<usize> {
        let quote = self.quote?;
        let is_ordinary = |byte: u8| {
            !self.separates(byte) && ![Some(quote), self.escape, Some(b' ')].contains(&Some(byte))
        };
        let quotes = memchr::memchr_iter(quote, &text[from..]).map(|at| from + at);
        let is_lone = |at: &usize| text.get(at + 1).is_some_and(|next| *next != quote);
        quotes.filter(is_lone).find(|at| is_ordinary(text[at - 1])).map(|at| at + 1)
    }

    /// The end of the last line break outside quotes, and whether a quote is open at the end.
    fn last_break(&self, text: &[u8], from: usize) -> (Option<usize>, bool) {
        let break_in = |range: Range<usize>| {
            let ends = memrchr2_iter(b'\n', b'\r', &text[range.clone()]);
            // A line feed may yet follow a carriage return that ends the text.
            ends.map(|at| range.start + at + 1)
                .find(|&end| end < text.len() || text[end - 1] == b'\n')
        };
        let (mut quoting, mut outside_from, mut last) = (Quoting::default(), from, None);
        if let Some(quote) = self.quote {
            for at in memchr2_iter(quote, self.escape.unwrap_or(quote), &text[from..]) {
                match (quoting.step(text, from + at, self), quoting.is_inside) {
                    (true, true) => last = break_in(outside_from..from + at).or(last),
                    (true, false) => outside_from = from + at + 1,
                    _ => {}
                }
            }
        }
        match quoting.is_inside {
            true => (last, true),
            false => (break_in(outside_from..text.len()).or(last), false),
        }
    }

    #[inline(always)]
    pub fn cell(&self, text: &[u8], mut range: Range<usize>, scratch: &mut Vec<u8>) -> Cell {
        if self.is_padded {
            range.start += text[range.clone()].iter().take_while(|it| **it == b' ').count();
            range.end -= text[range.clone()].iter().rev().take_while(|it| **it == b' ').count();
        }
        match text[range.clone()] {
            [first, ..] if Some(first) == self.quote => self.unquote(text, range, first, scratch),
            _ => Cell::Plain(range),
        }
    }

    fn unquote(&self, text: &[u8], range: Range<usize>, quote: u8, scratch: &mut Vec<u8>) -> Cell {
        let (start, mut rest) = (range.start + 1, &text[range.start + 1..range.end]);
        let next_mark = |rest: &[u8]| match self.escape {
            Some(escape) => memchr2(quote, escape, rest),
            None => memchr(quote, rest),
        };
        scratch.clear();
        while let Some(at) = next_mark(rest) {
            let (piece, mark, after) = (&rest[..at], rest[at], &rest[at + 1..]);
            match after {
                [next, after @ ..] if *next == quote || *next == mark => {
                    scratch.extend_from_slice(piece);
                    scratch.push(*next);
                    rest = after;
                }
                // An escape before anything else is text, as in `C:\temp`.
                _ if mark != quote => {
                    scratch.extend_from_slice(&rest[..=at]);
                    rest = after;
                }
                _ if after.iter().any(|byte| *byte != b' ') => break,
                _ if scratch.is_empty() => return Cell::Plain(start..start + at),
                _ => {
                    scratch.extend_from_slice(piece);
                    return Cell::Unescaped;
                }
            }
        }
        Cell::Misquoted
    }
}
