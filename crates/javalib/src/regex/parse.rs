//! Reads Java's pattern syntax: sequences, groups and repeats.

use super::char_set::CharSet;
use super::escape::Escape;
use super::syntax::{Anchor, Flags, Node, Syntax};
use crate::{Exception, Result, Text, Throw};

const MAX_NESTING: usize = 100;
/// In the units of [`Node::weight`].
const MAX_WEIGHT: usize = 2_000_000;

/// Marks a code point between `\Q` and `\E`, so that it equals no character with a meaning.
const QUOTED: u32 = 1 << 31;

pub(super) fn parse(pattern: Text<'_>, flags: Flags) -> Result<(Node, Syntax)> {
    let input = mark_quoted(pattern, flags);
    let mut parser =
        Parser { pattern, input, next: 0, flags, depth: 0, spent: 0, syntax: Syntax::default() };
    let node = parser.alternatives()?;
    if parser.peek().is_some() {
        return Err(parser.error("unmatched `)`"));
    }
    check_weight(node.weight())?;
    Ok((node, parser.syntax))
}

pub(super) struct Parser<'a> {
    pattern: Text<'a>,
    input: Vec<u32>,
    pub next: usize,
    pub flags: Flags,
    depth: usize,
    spent: usize,
    pub syntax: Syntax,
}

impl Parser<'_> {
    fn alternatives(&mut self) -> Result<Node> {
        let mut alternatives = vec![self.sequence()?];
        while self.eat('|') {
            alternatives.push(self.sequence()?);
        }
        Ok(if alternatives.len() == 1 {
            alternatives.remove(0)
        } else {
            Node::Alternatives(alternatives)
        })
    }

    fn sequence(&mut self) -> Result<Node> {
        let mut nodes = Vec::new();
        while !matches!(self.peek(), None | Some('|' | ')')) {
            if let Some(atom) = self.atom()? {
                self.spend(if let Node::Set(set) = &atom { set.ranges().len() } else { 1 })?;
                nodes.push(self.repeated(atom)?);
            }
        }
        Ok(if nodes.len() == 1 { nodes.remove(0) } else { Node::Sequence(nodes) })
    }

    /// `None` for a group that only sets flags.
    fn atom(&mut self) -> Result<Option<Node>> {
        let (lines, multiline) = (self.flags.lines(), self.flags.has(Flags::MULTILINE));
        let first = self.peek();
        if first == Some('{') {
            return Ok(Some(Node::Sequence(Vec::new())));
        }
        let code_point = self.take()?;
        Ok(Some(match first {
            Some('(') => return self.nested(Self::group),
            Some('[') => Node::Set(self.nested(Self::class)?),
            Some('^') => {
                Node::Anchor(if multiline { Anchor::LineStart(lines) } else { Anchor::Start })
            }
            Some('$') if multiline => Node::Anchor(Anchor::LineEnd(lines)),
            Some('$') => Node::Anchor(Anchor::LastLineEnd(lines)),
            Some('.') if self.flags.has(Flags::DOTALL) => Node::Set(CharSet::everything()),
            Some('.') => Node::Set(CharSet::line_terminators(lines).complement()),
            Some('?' | '*' | '+') => return Err(self.error("nothing to repeat")),
            Some('\\') => match self.escape()? {
                Escape::Character(code_point) => self.character(code_point),
                Escape::Node(node) => node,
            },
            _ => self.character(code_point),
        }))
    }

    fn character(&self, code_point: u32) -> Node {
        let cases = self
            .flags
            .has(Flags::CASE_INSENSITIVE)
            .then(|| CharSet::new([(code_point, code_point)]).in_case(self.flags));
        cases.filter(|set| set.count() > 1).map_or(Node::Character(code_point), Node::Set)
    }

    fn repeated(&mut self, atom: Node) -> Result<Node> {
        let Some(operator @ ('?' | '*' | '+' | '{')) = self.peek() else { return Ok(atom) };
        self.next += 1;
        let (least, most) = match operator {
            '?' => (0, Some(1)),
            '*' => (0, None),
            '+' => (1, None),
            _ => self.bounds().ok_or_else(|| self.error("illegal repetition"))?,
        };
        let lazy = self.eat('?');
        let repeat = Node::Repeat { node: Box::new(atom), least, most, lazy };
        Ok(if !lazy && self.eat('+') { Node::Special("(?>", Box::new(repeat)) } else { repeat })
    }

    /// What follows `{`.
    fn bounds(&mut self) -> Option<(u32, Option<u32>)> {
        self.peek_raw().filter(char::is_ascii_digit)?;
        let least = self.count()?;
        let most = match (self.eat(','), self.peek()) {
            (false, _) => least,
            (true, Some('}')) => i32::MAX,
            (true, _) => self.count()?,
        };
        let bounds = (least.cast_unsigned(), (most < i32::MAX).then_some(most.cast_unsigned()));
        (self.eat('}') && least <= most).then_some(bounds)
    }

    fn count(&mut self) -> Option<i32> {
        self.take_while(|it| it.is_ascii_digit()).parse().ok()
    }

    /// What follows `(`.
    fn group(&mut self) -> Result<Option<Node>> {
        let outer_flags = self.flags;
        let special =
            ["(?=", "(?!", "(?>", "(?<=", "(?<!"].into_iter().find(|it| self.eat_all(&it[1..]));
        let node = if let Some(opening) = special {
            Node::Special(opening, Box::new(self.alternatives()?))
        } else if self.eat_all("?<") {
            let name = self.group_name()?;
            if self.syntax.group_names.insert(name, self.syntax.group_count + 1).is_some() {
                return Err(self.error("two groups have one name"));
            }
            self.capture()?
        } else if self.eat('?') {
            self.set_flags();
            if self.eat(')') {
                return Ok(None);
            }
            self.expect(':', "unknown kind of group")?;
            self.alternatives()?
        } else {
            self.capture()?
        };
        self.expect(')', "unclosed group")?;
        self.flags = outer_flags;
        Ok(Some(node))
    }

    fn capture(&mut self) -> Result<Node> {
        self.syntax.group_count += 1;
        Ok(Node::Capture(self.syntax.group_count, Box::new(self.alternatives()?)))
    }

    /// What follows `<`.
    pub fn group_name(&mut self) -> Result<String> {
        let name = self.take_while(|it| it.is_ascii_alphanumeric());
        if !name.starts_with(char::is_alphabetic) || !self.eat('>') {
            return Err(self.error("a group's name is a Latin letter, then letters and digits"));
        }
        Ok(name)
    }

    fn set_flags(&mut self) {
        while let Some(flag) = self.take_flag() {
            self.flags.0 |= flag;
        }
        if self.eat('-') {
            while let Some(flag) = self.take_flag() {
                self.flags.0 &= !flag;
            }
        }
    }

    fn take_flag(&mut self) -> Option<i32> {
        let flag = match self.peek()? {
            'd' => Flags::UNIX_LINES.0,
            'i' => Flags::CASE_INSENSITIVE.0,
            'm' => Flags::MULTILINE.0,
            's' => Flags::DOTALL.0,
            'u' => Flags::UNICODE_CASE.0,
            'x' => Flags::COMMENTS.0,
            'U' => Flags::UNICODE_CHARACTER_CLASS.0 | Flags::UNICODE_CASE.0,
            _ => return None,
        };
        self.next += 1;
        Some(flag)
    }

    pub fn nested<T>(&mut self, inner: fn(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            let message = format!("a pattern nests deeper than the limit of {MAX_NESTING}");
            return Err(Exception::Limit.with(message));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Counts what has been built, so that a huge pattern is refused before it fills the memory.
    pub fn spend(&mut self, weight: usize) -> Result<()> {
        self.spent += weight;
        check_weight(self.spent)
    }

    /// The next character, past any spaces and comments that the flags allow.
    pub fn peek(&mut self) -> Option<char> {
        while self.flags.has(Flags::COMMENTS) {
            match self.peek_raw()? {
                ' ' | '\t'..='\r' => self.next += 1,
                '#' => {
                    let terminators = CharSet::line_terminators(self.flags.lines());
                    let rest = self.input[self.next..].iter();
                    self.next += rest.take_while(|&it| !terminators.contains(it & !QUOTED)).count();
                }
                _ => break,
            }
        }
        self.peek_raw()
    }

    /// What is quoted, or half a pair, shows as a character without a meaning.
    pub fn peek_raw(&self) -> Option<char> {
        self.input
            .get(self.next)
            .map(|&it| char::from_u32(it).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    pub fn take(&mut self) -> Result<u32> {
        let code_point = self.input.get(self.next).ok_or_else(|| self.error("unexpected end"))?;
        self.next += 1;
        Ok(code_point & !QUOTED)
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.peek().filter(|&it| belongs(it)).inspect(|_| self.next += 1))
            .collect()
    }

    pub fn eat(&mut self, expected: char) -> bool {
        let found = self.peek() == Some(expected);
        self.next += usize::from(found);
        found
    }

    pub fn eat_all(&mut self, expected: &str) -> bool {
        let start = self.next;
        let found = expected.chars().all(|it| self.eat(it));
        if !found {
            self.next = start;
        }
        found
    }

    pub fn expect(&mut self, expected: char, fault: &str) -> Result<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.error(fault)) }
    }

    #[cold]
    pub fn error(&self, fault: &str) -> Throw {
        let pattern = self.pattern.excerpt();
        Exception::PatternSyntax.with(format!("{fault} near index {} of {pattern}", self.next))
    }
}

fn check_weight(weight: usize) -> Result<()> {
    if weight > MAX_WEIGHT {
        let message =
            format!("a pattern has over {MAX_WEIGHT} parts once its repeats are written out");
        return Err(Exception::Limit.with(message));
    }
    Ok(())
}

fn mark_quoted(pattern: Text<'_>, flags: Flags) -> Vec<u32> {
    const BACKSLASH: u32 = '\\' as u32;
    if flags.has(Flags::LITERAL) {
        return pattern.code_points().map(|it| it | QUOTED).collect();
    }
    let (mut marked, mut mark) = (Vec::new(), 0);
    let mut rest = pattern.code_points().peekable();
    while let Some(code_point) = rest.next() {
        let switch = u32::from(if mark == 0 { 'Q' } else { 'E' });
        match code_point {
            BACKSLASH if rest.next_if_eq(&switch).is_some() => mark ^= QUOTED,
            BACKSLASH if mark == 0 => marked.extend([BACKSLASH].into_iter().chain(rest.next())),
            _ => marked.push(code_point | mark),
        }
    }
    marked
}
