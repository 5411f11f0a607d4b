//! `replaceAll`, `split`, and quoting for patterns and replacements.

use super::Regex;
use super::search::Matches;
use crate::collection::{finish, gather};
use crate::value::Origin;
use crate::{Context, Exception, Items, Result, Text, TextBuilder, Throw, Value};

impl Regex {
    /// Replaces the first `most` matches. As in Java, a replacement that is null or ill-formed
    /// throws only if something matches.
    pub fn replace<'a>(
        &'a self,
        cx: &'a Context,
        text: Text<'a>,
        replacement: Option<Text<'_>>,
        most: usize,
    ) -> Result<Text<'a>> {
        let names_groups = replacement.is_some_and(|it| it.as_bytes().contains(&b'$'));
        let mut matches =
            Matches::new(cx, self, text, if names_groups { self.group_count() } else { 0 })?;
        let Some(mut found) = matches.advance()? else { return Ok(text) };
        let replacement = replacement.ok_or_else(Throw::null)?;
        let mut out =
            TextBuilder::with_capacity(cx, text.as_bytes().len() + replacement.as_bytes().len());
        let mut copied = 0;
        for count in 1.. {
            out.push_slice(text, copied..found.start);
            self.expand(&mut out, replacement.as_bytes(), text, &matches)?;
            copied = found.end;
            let Some(next) = (if count < most { matches.advance()? } else { None }) else { break };
            found = next;
        }
        out.push_slice(text, copied..text.as_bytes().len());
        out.finish()
    }

    /// Into at most `limit` parts, if that is positive. If it is zero, empty parts at the end are dropped.
    pub fn split<'a>(
        &'a self,
        cx: &'a Context,
        text: Text<'a>,
        limit: i32,
    ) -> Result<&'a Items<'a>> {
        let mut matches = Matches::new(cx, self, text, 0)?;
        let mut parts = gather(cx, std::iter::empty())?;
        let mut start = 0;
        while (limit <= 0 || parts.len() + 1 < limit as usize)
            && let Some(found) = matches.advance()?
        {
            if found.end > 0 {
                cx.check_size(size_of_val(&parts[..]))?;
                parts.push(Value::String(text.slice(cx, start..found.start)));
                start = found.end;
            }
        }
        parts.push(Value::String(text.slice(cx, start..text.as_bytes().len())));
        while limit == 0
            && start > 0
            && matches!(parts.last(), Some(Value::String(it)) if it.is_empty())
        {
            parts.pop();
        }
        Ok(finish(cx, parts, Origin::Array))
    }

    #[inline]
    fn expand(
        &self,
        out: &mut TextBuilder<'_>,
        mut rest: &[u8],
        text: Text<'_>,
        matches: &Matches,
    ) -> Result<()> {
        while let Some(special) = rest.iter().position(|byte| matches!(byte, b'\\' | b'$')) {
            out.push(Text::from_wtf8(&rest[..special]));
            let mut after = Text::from_wtf8(&rest[special + 1..]).code_points();
            if rest[special] == b'\\' {
                out.push_code_point(after.next().ok_or_else(|| ill_formed("ends in a backslash"))?);
                rest = after.as_text().as_bytes();
            } else {
                let group;
                (group, rest) = self.group_reference(after.as_text().as_bytes())?;
                out.push_slice(text, matches.groups.get(group).unwrap_or_default());
            }
        }
        out.push(Text::from_wtf8(rest));
        out.check()
    }

    /// The group that is named after a `$`, and what follows.
    fn group_reference<'r>(&self, reference: &'r [u8]) -> Result<(usize, &'r [u8])> {
        let (mut group, mut rest) = match reference {
            [b'{', rest @ ..] => {
                let name = rest.iter().position(|&byte| byte == b'}').map(|end| &rest[..end]);
                let group =
                    name.and_then(|name| self.syntax.group_names.get(str::from_utf8(name).ok()?));
                let found = name.zip(group).map(|(name, group)| (*group, &rest[name.len() + 1..]));
                return found.ok_or_else(|| ill_formed("names no group of the pattern"));
            }
            [digit @ b'0'..=b'9', rest @ ..] => (usize::from(digit - b'0'), rest),
            _ => return Err(ill_formed("has a `$` without a group")),
        };
        while let [digit @ b'0'..=b'9', after @ ..] = rest
            && group * 10 + usize::from(digit - b'0') <= self.group_count()
        {
            (group, rest) = (group * 10 + usize::from(digit - b'0'), after);
        }
        if group > self.group_count() {
            return Err(
                Exception::IndexOutOfBounds.with(format!("the pattern has no group {group}"))
            );
        }
        Ok((group, rest))
    }
}

/// `Pattern.quote`.
pub fn quote<'a>(cx: &'a Context, text: Text<'a>) -> Result<Text<'a>> {
    let inner = text.replace(cx, r"\E".into(), r"\E\\E\Q".into())?;
    Text::from(r"\Q").concat(cx, inner)?.concat(cx, r"\E".into())
}

/// `Matcher.quoteReplacement`.
pub fn quote_replacement<'a>(cx: &'a Context, text: Text<'a>) -> Result<Text<'a>> {
    text.replace(cx, r"\".into(), r"\\".into())?.replace(cx, "$".into(), r"\$".into())
}

#[cold]
fn ill_formed(fault: &str) -> Throw {
    Exception::IllegalArgument.with(format!("the replacement {fault}"))
}
