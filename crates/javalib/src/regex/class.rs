//! Reads a class in square brackets.

use super::char_set::CharSet;
use super::escape::Escape;
use super::parse::Parser;
use super::syntax::Node;
use crate::Result;

impl Parser<'_> {
    /// What follows `[`. A `^` negates all of it, nested classes and intersections included.
    pub fn class(&mut self) -> Result<CharSet> {
        let negated = self.peek_raw() == Some('^') && self.eat('^');
        let mut operands = Vec::new();
        let mut members: Option<Vec<(u32, u32)>> = None;
        loop {
            let is_first = operands.is_empty() && members.is_none();
            if self.peek().is_none() {
                return Err(self.error("unclosed character class"));
            } else if self.eat_all("&&") {
                operands.push(members.take());
            } else if !is_first && self.eat(']') {
                break;
            } else {
                let member = self.class_member()?;
                self.spend(member.ranges().len())?;
                members.get_or_insert_default().extend(member.ranges());
            }
        }
        let operands = operands.into_iter().chain([members]).flatten().map(CharSet::new);
        let set = operands.reduce(|left, right| left.intersection(&right));
        let set = set.ok_or_else(|| self.error("empty character class"))?;
        Ok(if negated { set.complement() } else { set })
    }

    fn class_member(&mut self) -> Result<CharSet> {
        if self.eat('[') {
            return self.nested(Self::class);
        }
        let first = match self.class_character()? {
            Escape::Character(first) => first,
            Escape::Node(Node::Set(set)) => return Ok(set),
            Escape::Node(_) => return Err(self.error("this escape cannot be in a class")),
        };
        let before_dash = self.next;
        if !self.eat('-') || matches!(self.peek_raw(), Some('[' | ']')) {
            self.next = before_dash;
            return Ok(CharSet::new([(first, first)]).in_case(self.flags));
        }
        match self.class_character()? {
            Escape::Character(last) if first <= last => {
                Ok(CharSet::new([(first, last)]).in_case(self.flags))
            }
            _ => Err(self.error("illegal character range")),
        }
    }

    fn class_character(&mut self) -> Result<Escape> {
        if self.eat('\\') { self.escape() } else { self.take().map(Escape::Character) }
    }
}
