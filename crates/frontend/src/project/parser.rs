//! Foundry's call syntax. What an argument is depends on its parameter, since `str` is text in
//! `pattern: str` and a field in `expression: str`.

use super::ColumnType;
use super::syntax::{Expression, Name, Predicate, TypeTest, Value, Word};
use crate::java::lexer::{self, Literal, TokenKind};
use crate::lowering::{Checked, Lowering, Width};
use crate::suggest::{did_you_mean, listed};
use crate::{Diagnostic, Settings, SourceLimits, Span, java, recurse};

const PREDICATES: [&str; 7] =
    ["allColumns", "columnHasType", "columnNameIsIn", "columnNameMatchesRegex", "and", "or", "not"];

pub fn predicate(source: &str, limits: &SourceLimits) -> Checked<Predicate> {
    Parser { source, at: 0, room: limits.nesting }.whole(Parser::predicate)
}

pub fn expression(source: &str, limits: &SourceLimits) -> Checked<Expression> {
    Parser { source, at: 0, room: limits.nesting }.whole(Parser::expression)
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
    /// How many more brackets may open.
    room: usize,
}

impl<'a> Parser<'a> {
    fn whole<T>(mut self, parse: fn(&mut Self) -> Checked<T>) -> Checked<T> {
        let parsed = parse(&mut self)?;
        self.eat(",");
        if self.rest().is_empty() { Ok(parsed) } else { Err(self.expected("nothing more")) }
    }

    fn predicate(&mut self) -> Checked<Predicate> {
        let (name, span) = self.identifier();
        if !PREDICATES.contains(&name) {
            let help = did_you_mean(name, PREDICATES)
                .unwrap_or_else(|| format!("the predicates are {}", listed(&PREDICATES, "and")));
            return Err(self.expected("a column predicate").with_help(help));
        }
        self.at = span.end;
        let mut found = Vec::new();
        if let "and" | "or" = name {
            self.list("(", ")", |this| {
                this.eat_label(&["predicates", "conditions"]);
                this.one_or_many(Self::predicate).map(|more| found.extend(more))
            })?;
            return Ok(if name == "and" { Predicate::And(found) } else { Predicate::Or(found) });
        }
        let parameters: &[&str] = match name {
            "allColumns" => &[],
            "columnHasType" => &["type"],
            "columnNameIsIn" => &["columnNames"],
            "columnNameMatchesRegex" => &["pattern"],
            _ => &["predicate"],
        };
        self.arguments(span, parameters, |this, parameter| {
            found.push(match parameter {
                "type" => Predicate::HasType(this.type_test()?),
                "columnNames" => Predicate::NameIsIn(this.one_or_many(Self::word)?),
                "pattern" => Predicate::NameMatches(this.word()?),
                _ => Predicate::Not(Box::new(this.predicate()?)),
            });
            Ok(())
        })?;
        Ok(found.pop().unwrap_or(Predicate::AllColumns))
    }

    fn expression(&mut self) -> Checked<Expression> {
        let Some((name, span)) = self.call_of(&["cast", "dynamicAlias"]) else {
            return self.java();
        };
        let parameters = ["expression", if name == "cast" { "type" } else { "transformer" }];
        let (mut inner, mut target, mut alias) = (None, None, None);
        self.arguments(span, &parameters, |this, parameter| {
            match parameter {
                "expression" => inner = Some(this.expression()?),
                "type" => target = Some(this.column_type()?),
                _ => alias = Some(this.name()?),
            }
            Ok(())
        })?;
        let mut inner = inner.expect("every parameter has an argument");
        inner.casts.extend(target.map(|it| (it, Span::new(span.start, self.at))));
        inner.aliases.extend(alias);
        if !self.is_at_separator() {
            return Err(not_in_java(name, span));
        }
        Ok(inner)
    }

    /// Runs to the first comma or closing bracket that is not its own.
    fn java(&mut self) -> Checked<Expression> {
        let start = self.skip_blanks();
        let (mut depth, mut end, mut previous) = (0usize, start, TokenKind::Comma);
        for token in lexer::tokens(&self.source[start..]) {
            let span = Span::new(start + token.span.start, start + token.span.end);
            match token.kind {
                TokenKind::Comma | TokenKind::Close(_) if depth == 0 => break,
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) => depth -= 1,
                TokenKind::Identifier if previous != TokenKind::Dot => {
                    self.at = span.start;
                    if let Some((name, span)) = self.call_of(&["cast", "dynamicAlias"]) {
                        return Err(not_in_java(name, span));
                    }
                }
                _ => {}
            }
            (end, previous) = (span.end, token.kind);
        }
        self.at = end;
        let span = Span::new(start, end);
        let value = match span.text(self.source) {
            "" => return Err(self.expected("an expression")),
            "column" => Value::Column(span),
            _ => Value::Java(span),
        };
        Ok(Expression { value, casts: Vec::new(), aliases: Vec::new() })
    }

    fn name(&mut self) -> Checked<Name> {
        const TRANSFORMERS: [&str; 2] = ["columnNameConcat", "columnNameRegexReplace"];
        let Some((name, span)) = self.call_of(&TRANSFORMERS) else {
            let (written, span) = self.identifier();
            if !written.is_empty() && self.source[span.end..].starts_with('(') {
                return Err(self
                    .expected(&listed(&TRANSFORMERS, "or"))
                    .with_help("put a name that has brackets in quotes"));
            }
            let word = self.word()?;
            let is_column = word.span.text(self.source) == "column";
            return Ok(if is_column { Name::Column } else { Name::Text(word) });
        };
        if name == "columnNameConcat" {
            let mut parts = Vec::new();
            self.list("(", ")", |this| {
                this.eat_label(&["inputs"]);
                this.one_or_many(Self::name).map(|more| parts.extend(more))
            })?;
            return Ok(Name::Concat(parts));
        }
        let (mut input, mut pattern, mut replacement) = (Name::Column, None, None);
        self.arguments(span, &["input", "pattern", "replace"], |this, parameter| {
            match parameter {
                "input" => input = this.name()?,
                "pattern" => pattern = Some(this.word()?),
                _ => replacement = Some(this.word()?),
            }
            Ok(())
        })?;
        let (pattern, replacement) =
            pattern.zip(replacement).expect("every parameter has an argument");
        Ok(Name::RegexReplace { input: Box::new(input), pattern, replacement })
    }

    fn type_test(&mut self) -> Checked<TypeTest> {
        let word = self.word()?;
        Ok(match word.text.to_lowercase().as_str() {
            "number" | "numeric" => TypeTest::Number,
            "decimal" | "bignumber" | "bigdecimal" => TypeTest::Decimal,
            _ => TypeTest::Is(ColumnType::parse(&word)?),
        })
    }

    fn column_type(&mut self) -> Checked<ColumnType> {
        ColumnType::parse(&self.word()?)
    }

    /// A Java string, text in single quotes, or bare text up to a comma or bracket that is not its own.
    fn word(&mut self) -> Checked<Word> {
        let start = self.skip_blanks();
        let rest = &self.source[start..];
        let (text, length) = if rest.starts_with('"') {
            let token = lexer::tokens(rest)
                .next()
                .filter(|it| it.kind == TokenKind::Literal(Literal::String));
            let length =
                token.ok_or_else(|| self.expected("a closing `\"` for this text"))?.span.end;
            (self.string_literal(Span::new(start, start + length))?, length)
        } else if let Some((text, _)) = rest.strip_prefix('\'').and_then(|it| it.split_once('\'')) {
            (text.to_owned(), text.len() + 2)
        } else {
            match rest[..bare_length(rest)].trim_end() {
                "" => {
                    return Err(self.expected("some text").with_help("empty text is written \"\""));
                }
                text => (text.to_owned(), text.len()),
            }
        };
        self.at = start + length;
        Ok(Word { text, span: Span::new(start, self.at) })
    }

    fn string_literal(&self, span: Span) -> Checked<String> {
        let settings = Settings::default();
        let mut lowering = Lowering::new(self.source, &[], &settings, Width::Wide);
        let node = java::expression(&mut lowering, &java::Hop, span)?.node();
        let text = lowering.graph.as_str(node).map(str::to_owned);
        text.ok_or_else(|| Diagnostic::new(span, "a name cannot hold half a surrogate pair"))
    }

    /// Has `parse` read one argument for each parameter, named or by position.
    fn arguments(
        &mut self,
        function: Span,
        parameters: &[&'static str],
        mut parse: impl FnMut(&mut Self, &'static str) -> Checked<()>,
    ) -> Checked<()> {
        let name = function.text(self.source);
        let takes = || match parameters {
            [] => format!("`{name}` takes no arguments"),
            _ => format!("`{name}` takes {}", listed(parameters, "and")),
        };
        let mut missing = parameters.to_vec();
        self.list("(", ")", |this| {
            let (label, span) = this.identifier();
            let is_labelled =
                !label.is_empty() && this.source[span.end..].trim_start().starts_with(':');
            let place =
                if is_labelled { missing.iter().position(|it| *it == label) } else { Some(0) };
            let Some(place) = place.filter(|_| !missing.is_empty()) else {
                let help = match name {
                    "columnNameIsIn" => "write several names as a list: [a, b]".to_owned(),
                    _ => takes(),
                };
                let message =
                    "this argument is one too many, or has no parameter of its name".to_owned();
                return Err(Diagnostic { message, ..this.expected("") }.with_help(help));
            };
            this.eat_label(&missing[place..=place]);
            parse(this, missing.remove(place))
        })?;
        match missing.first() {
            Some(it) => Err(Diagnostic::new(function, format!("the argument `{it}` is missing"))
                .with_help(takes())),
            None => Ok(()),
        }
    }

    fn one_or_many<T>(&mut self, parse: fn(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        if !self.rest().starts_with('[') {
            return Ok(vec![parse(self)?]);
        }
        let mut items = Vec::new();
        self.list("[", "]", |this| parse(this).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Items between brackets, with commas between them and perhaps after the last.
    fn list(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        if !self.eat(open) {
            return Err(self.expected(&format!("`{open}`")));
        }
        let too_deep = || {
            Diagnostic::new(Span::new(self.at - 1, self.at), "brackets nest deeper than the limit")
        };
        self.room = self.room.checked_sub(1).ok_or_else(too_deep)?;
        while !self.eat(close) {
            if self.rest().is_empty() {
                return Err(self.expected(&format!("`{close}`")));
            }
            recurse(|| item(self))?;
            if !self.eat(",") && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        self.room += 1;
        Ok(())
    }

    /// Passes the name of a call to one of `functions`, if one comes next.
    fn call_of(&mut self, functions: &[&str]) -> Option<(&'a str, Span)> {
        let (name, span) = self.identifier();
        let is_call =
            functions.contains(&name) && self.source[span.end..].trim_start().starts_with('(');
        is_call.then(|| {
            self.at = span.end;
            (name, span)
        })
    }

    fn eat_label(&mut self, labels: &[&str]) {
        let (label, span) = self.identifier();
        let after = self.source[span.end..].trim_start().strip_prefix(':');
        if let Some(after) = after.filter(|_| labels.contains(&label)) {
            self.at = self.source.len() - after.len();
        }
    }

    /// The name that comes next, which may be empty, without passing it.
    fn identifier(&mut self) -> (&'a str, Span) {
        let rest = self.rest();
        let length = rest.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(rest.len());
        (&rest[..length], Span::new(self.at, self.at + length))
    }

    fn is_at_separator(&mut self) -> bool {
        self.rest().chars().next().is_none_or(|it| matches!(it, ',' | ')'))
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    fn rest(&mut self) -> &'a str {
        &self.source[self.skip_blanks()..]
    }

    fn skip_blanks(&mut self) -> usize {
        let is_blank = |it: char| it.is_whitespace() || it == '\u{feff}';
        self.at = self.source.len() - self.source[self.at..].trim_start_matches(is_blank).len();
        self.at
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        let span = self.identifier().1;
        let end = self.source.ceil_char_boundary(span.end.max(span.start + 1));
        Diagnostic::new(Span::new(span.start, end), format!("expected {what}"))
    }
}

/// Bare text may be a regex, whose brackets and escapes hide commas.
fn bare_length(text: &str) -> usize {
    let (mut depth, mut in_class, mut bytes) = (0usize, false, text.bytes().enumerate());
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b']' if in_class => in_class = false,
            _ if in_class => {}
            b'[' => in_class = true,
            b'(' | b'{' => depth += 1,
            b',' | b')' | b']' if depth == 0 => return index,
            b')' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    text.len()
}

fn not_in_java(name: &str, span: Span) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(span, format!("`{name}` cannot be a part of a Java expression"));
    diagnostic.with_help(match name {
        "cast" => "put it around the whole expression, or convert in Java: `Long.parseLong(column)`, `(int) x`",
        _ => "put it around the whole expression",
    })
}
