//! Reads what follows a backslash.

use super::char_set::CharSet;
use super::parse::Parser;
use super::property;
use super::syntax::{Anchor, Flags, Node};
use crate::Result;
use crate::text::join_surrogates;

pub(super) enum Escape {
    Character(u32),
    Node(Node),
}

impl Parser<'_> {
    pub fn escape(&mut self) -> Result<Escape> {
        let letter = self.peek_raw().filter(char::is_ascii_alphanumeric);
        let code_point = self.take()?;
        let character = match letter {
            None => Some(code_point),
            Some('a') => Some(0x07),
            Some('t') => Some(0x09),
            Some('n') => Some(0x0A),
            Some('f') => Some(0x0C),
            Some('r') => Some(0x0D),
            Some('e') => Some(0x1B),
            Some('c') => Some(self.take()? ^ 64),
            Some('0') => self.octal(),
            Some('x') => self.hexadecimal(),
            Some('u') => self.unit_or_pair(),
            Some(letter) => return self.escaped_node(letter).map(Escape::Node),
        };
        character.map(Escape::Character).ok_or_else(|| self.error("illegal character code"))
    }

    fn escaped_node(&mut self, letter: char) -> Result<Node> {
        let unicode = self.flags.has(Flags::UNICODE_CHARACTER_CLASS);
        Ok(match letter {
            'A' => Node::Anchor(Anchor::Start),
            'z' => Node::Anchor(Anchor::End),
            'Z' => Node::Anchor(Anchor::LastLineEnd(self.flags.lines())),
            'G' => Node::Anchor(Anchor::PreviousMatchEnd),
            'b' | 'B' => Node::Anchor(Anchor::WordBoundary { negated: letter == 'B', unicode }),
            'R' => Node::Alternatives(vec![
                Node::Sequence(vec![Node::Character(0x0D), Node::Character(0x0A)]),
                Node::Set(property::vertical_space()),
            ]),
            '1'..='9' => self.numbered_reference(letter as usize - '0' as usize),
            'k' => self.named_reference()?,
            _ => {
                let set = match letter.to_ascii_lowercase() {
                    'p' => self.property()?,
                    lower => property::shorthand(lower, self.flags)
                        .ok_or_else(|| self.error(&format!("unsupported escape \\{letter}")))?,
                };
                Node::Set(if letter.is_ascii_uppercase() { set.complement() } else { set })
            }
        })
    }

    fn property(&mut self) -> Result<CharSet> {
        let mut name = String::new();
        if self.eat('{') {
            name = self.take_while(|it| it != '}');
            self.expect('}', "unclosed property name")?;
        } else {
            name.extend(char::from_u32(self.take()?));
        }
        property::named(&name, self.flags).ok_or_else(|| self.error("unknown character property"))
    }

    /// Takes further digits for as long as they name a group that has been opened.
    fn numbered_reference(&mut self, mut group: usize) -> Node {
        while let Some(longer) =
            self.peek().and_then(|it| Some(group * 10 + it.to_digit(10)? as usize))
            && longer <= self.syntax.group_count
        {
            group = longer;
            self.next += 1;
        }
        self.reference(group)
    }

    fn named_reference(&mut self) -> Result<Node> {
        self.expect('<', "\\k needs a name in angle brackets")?;
        let name = self.group_name()?;
        let group =
            self.syntax.group_names.get(&name).ok_or_else(|| self.error("no such group"))?;
        Ok(self.reference(*group))
    }

    fn reference(&self, group: usize) -> Node {
        Node::BackReference { group, ignores_case: self.flags.has(Flags::CASE_INSENSITIVE) }
    }

    fn octal(&mut self) -> Option<u32> {
        let mut value = self.digits(8, 1)?;
        for _ in 0..2 {
            if value < 0o40
                && let Some(digit) = self.digits(8, 1)
            {
                value = value * 8 + digit;
            }
        }
        Some(value)
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        if !self.eat('{') {
            return self.digits(16, 2);
        }
        let value = u32::from_str_radix(&self.take_while(|it| it.is_ascii_hexdigit()), 16).ok()?;
        (self.eat('}') && value <= char::MAX.into()).then_some(value)
    }

    fn unit_or_pair(&mut self) -> Option<u32> {
        let high = self.digits(16, 4)?;
        let after_high = self.next;
        let whole =
            self.eat_all("\\u").then(|| join_surrogates(high, self.digits(16, 4)?)).flatten();
        if whole.is_none() {
            self.next = after_high;
        }
        whole.or(Some(high))
    }

    fn digits(&mut self, radix: u32, count: usize) -> Option<u32> {
        (0..count).try_fold(0, |value, _| {
            let digit = self.peek()?.to_digit(radix)?;
            self.next += 1;
            Some(value * radix + digit)
        })
    }
}
