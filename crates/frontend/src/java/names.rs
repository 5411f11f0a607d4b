//! What a name stands for: a field, a parameter, a class, a package or a member of one.

use std::borrow::Cow;

use rowsplit_javalib::{Class, Element, Type};

use super::checker::Checker;
use super::lexer::{TokenKind, is_identifier, tokens, unescaped};
use super::literal::quoted;
use super::syntax::{Expression, ExpressionId, TypeName};
use super::types::described;
use crate::builtins::operators::{ARRAY_LENGTH, BYTES_LENGTH};
use crate::builtins::{Kind, members};
use crate::lowering::{Checked, Operand, Place};
use crate::suggest::{did_you_mean, listed, nearest};
use crate::{Column, Diagnostic, Settings, Span};

pub enum Meaning<'a> {
    Value(Operand),
    Struct(Place<'a>),
    Class(Class),
    /// A dotted name that is nothing else, so far.
    Package(String),
}

pub fn check_parameters(columns: &[Column], settings: &Settings) -> Checked<()> {
    match columns.iter().find(|it| it.allowed && settings.parameters.contains_key(&it.name)) {
        Some(Column { name, .. }) => {
            let message = format!("the parameter `{name}` has the name of a field");
            Err(Diagnostic::new(Span::default(), message).with_help("rename the parameter"))
        }
        None => Ok(()),
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn identifier(&self, span: Span) -> Cow<'a, str> {
        unescaped(self.text(span))
    }

    pub fn name(&mut self, span: Span) -> Checked<Meaning<'a>> {
        let name = self.identifier(span);
        if let Some(operand) = self.scope.name(self.out, &name, span) {
            return operand.map(Meaning::Value);
        }
        if let Some(place) = Place::find(self.out.columns, &name, span)? {
            return self.place(place, span);
        }
        if let Some((ty, value)) = self.out.settings.parameters.get(&*name) {
            return Ok(Meaning::Value(Operand::Typed(self.out.graph.constant(
                value.clone(),
                *ty,
                span,
            ))));
        }
        Ok(self.class_or_package(name.into_owned()))
    }

    pub fn member(&mut self, target: ExpressionId, at: Span, span: Span) -> Checked<Meaning<'a>> {
        let name = self.identifier(at);
        if let Some(owner) = self.bare_name(target)
            && let Some(operand) = self.scope.member(self.out, &owner, &name, span)
        {
            return operand.map(Meaning::Value);
        }
        let node = match self.meaning(target)? {
            Meaning::Package(package) => return Ok(self.class_or_package(package + "." + &name)),
            Meaning::Struct(place) => return self.place(place.child(&name, at)?, span),
            Meaning::Class(class) => {
                let constant =
                    members(class).find(|(_, it)| it.kind == Kind::Constant && it.name == name);
                let (_, constant) = constant.ok_or_else(|| no_member(class, &name, at))?;
                let node = self.out.graph.call(constant, [], span);
                if constant.result.primitive().is_some() { self.out.folded(node) } else { node }
            }
            Meaning::Value(operand) => {
                let value = self.out.settle(operand);
                let length = match (self.ty(value), &*name) {
                    (Type::BYTES, "length") => &BYTES_LENGTH,
                    (Type::Array(_), "length") => &ARRAY_LENGTH,
                    (Type::Object(class), _) => return Err(no_member(class, &name, at)),
                    (ty, _) => {
                        return Err(Diagnostic::new(
                            at,
                            format!("{} has no `{name}`", described(ty)),
                        ));
                    }
                };
                self.out.graph.call(length, [value], span)
            }
        };
        Ok(Meaning::Value(Operand::Typed(node)))
    }

    pub fn bare_name(&self, id: ExpressionId) -> Option<Cow<'a, str>> {
        matches!(self.tree[id], Expression::Name).then(|| self.identifier(self.tree.span(id)))
    }

    pub fn value_of(&mut self, meaning: Meaning, span: Span) -> Checked<Operand> {
        match meaning {
            Meaning::Value(operand) => Ok(operand),
            Meaning::Struct(place) => self.out.field(&place, span),
            Meaning::Package(name) => Err(self.unknown_name(&name, span)),
            Meaning::Class(_) => Err(self.unknown_field(self.text(span), span)),
        }
    }

    pub fn named_type(&self, name: TypeName) -> Checked<Type> {
        let element = match name.primitive {
            Some(primitive) => Element::Primitive(primitive),
            None => {
                let text = self.text(name.name);
                let parts = tokens(text).filter(|it| it.kind != TokenKind::Comment);
                let written: String = parts.map(|it| unescaped(it.span.text(text))).collect();
                let class = self.class_named(&written).filter(|it| *it != Class::Row);
                Element::Object(class.ok_or_else(|| self.unknown_class(&written, name.name))?)
            }
        };
        match name.dimensions {
            0 => Ok(element.into()),
            1 => Ok(Type::Array(element)),
            _ => Err(Diagnostic::new(name.span, "arrays of arrays are not supported")),
        }
    }

    /// Explains a dotted name that leads nowhere. It may be meant as a field or as a class.
    pub fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let first = name.split('.').next().unwrap_or(name);
        let is_root = |root| matches!(root, "java" | "javax" | "com" | "org" | "sun" | "jdk");
        let is_class = Class::ALL.iter().any(|it| it.simple_name() == first);
        if is_class || (first != name && is_root(first)) {
            // What follows the first capitalised part is a member.
            let capital = name.split('.').position(|it| it.starts_with(char::is_uppercase));
            let parts: Vec<_> =
                name.split('.').take(capital.map_or(usize::MAX, |it| it + 1)).collect();
            return self.unknown_class(&parts.join("."), span);
        }
        let is_written_plainly = self.text(span).starts_with(first);
        let end = if is_written_plainly { span.start + first.len() } else { span.end };
        self.unknown_field(first, Span::new(span.start, end))
    }

    pub fn unknown_class(&self, name: &str, span: Span) -> Diagnostic {
        let simple = name.rsplit('.').next().unwrap_or(name);
        let classes = || Class::ALL.iter().filter(|it| **it != Class::Row);
        if let Some(class) = classes().find(|it| it.simple_name() == simple) {
            let message = match name == simple {
                true => format!("`{name}` needs its package, since a condition has no imports"),
                false => format!("the class `{name}` is not supported"),
            };
            return Diagnostic::new(span, message)
                .with_help(format!("write {}", class.full_name()));
        }
        let near: Vec<_> = (nearest(simple, classes().map(|it| it.simple_name()), 0.0).into_iter())
            .filter_map(|near| classes().find(|it| it.simple_name() == near))
            .map(|it| if self.is_imported(*it) { it.simple_name() } else { it.full_name() })
            .collect();
        let help = (!near.is_empty()).then(|| format!("the nearest: {}", listed(&near, "and")));
        Diagnostic { help, ..Diagnostic::new(span, format!("the class `{name}` is not supported")) }
    }

    fn unknown_field(&self, name: &str, span: Span) -> Diagnostic {
        let (columns, settings) = (self.out.columns, self.out.settings);
        let missing = Place::missing(columns, name, span);
        if columns.iter().any(|it| it.name == name) {
            return missing;
        }
        if settings.variables.contains_key(name) {
            return missing.with_help(format!("for the variable, write ${{{name}}}"));
        }
        let fields = columns.iter().filter(|it| it.allowed).map(|it| it.name.as_str());
        let values = fields.chain(settings.parameters.keys().map(String::as_str));
        let known = values.chain(["true", "false", "null"]);
        match nearest(name, known.clone(), 0.8)[..] {
            [odd, ..] if !is_identifier(odd) && columns.iter().any(|it| it.name == odd) => {
                missing.with_help(format!("did you mean row.getString({})?", quoted(odd)))
            }
            [_, ..] => Diagnostic { help: did_you_mean(name, known), ..missing },
            [] if self.follows_equality(span) => {
                let others = missing.help.as_ref().map(|it| format!("; {it}")).unwrap_or_default();
                missing.with_help(format!("for text, write {}{others}", quoted(name)))
            }
            [] => missing,
        }
    }

    fn follows_equality(&self, span: Span) -> bool {
        let before = self.out.source[..span.start].trim_end();
        ["==", "!=", "equals(", "equalsIgnoreCase("].iter().any(|it| before.ends_with(it))
    }

    fn place(&mut self, place: Place<'a>, span: Span) -> Checked<Meaning<'a>> {
        match place.children() {
            Some(_) => Ok(Meaning::Struct(place)),
            None => self.out.field(&place, span).map(Meaning::Value),
        }
    }

    fn class_or_package(&self, name: String) -> Meaning<'a> {
        self.class_named(&name).map_or(Meaning::Package(name), Meaning::Class)
    }

    fn class_named(&self, name: &str) -> Option<Class> {
        if name.starts_with("org.apache.hop.") && name.ends_with(".HopFunctions") {
            return Some(Class::HopFunctions);
        }
        Class::ALL.iter().copied().find(|class| match class.full_name().strip_suffix(name) {
            Some(package) => {
                package.is_empty() || (class.simple_name() == name && self.is_imported(*class))
            }
            None => false,
        })
    }

    fn is_imported(&self, class: Class) -> bool {
        class.full_name().strip_prefix("java.lang.") == Some(class.simple_name())
            || self.scope.imports(class)
    }
}

fn no_member(class: Class, name: &str, span: Span) -> Diagnostic {
    let is_method = |kind| matches!(kind, Kind::Method | Kind::Function);
    if members(class).any(|(_, it)| it.name == name && is_method(it.kind)) {
        return Diagnostic::new(span, format!("`{name}` is a method, and needs brackets"))
            .with_help(format!("write {name}()"));
    }
    let help = match class {
        Class::Row => Some(format!("write row.getString({})", quoted(name))),
        Class::JsonNode => Some(format!("write path({})", quoted(name))),
        _ => did_you_mean(name, members(class).map(|(_, it)| it.name)),
    };
    Diagnostic { help, ..Diagnostic::new(span, format!("{} has no `{name}`", class.simple_name())) }
}
