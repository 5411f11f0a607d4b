//! Gives each expression its type and its IR. Its sibling files hold the rules for each kind.

use rowsplit_javalib::{Element, Primitive, Type, Value};

use super::Scope;
use super::lexer::Literal;
use super::literal::{self, Sign};
use super::names::Meaning;
use super::syntax::{Binary, BinaryOperator, Expression, ExpressionId, Tree, TypeName};
use super::types::{described, is_boolean, passes};
use crate::builtins::operators::{ARRAY_MEMBER, BYTES_MEMBER};
use crate::ir::{NodeId, Op};
use crate::lowering::{Checked, Lowering, Operand, boxed};
use crate::{Diagnostic, Span, recurse};

pub struct Checker<'c, 'a> {
    pub out: &'c mut Lowering<'a>,
    pub scope: &'c dyn Scope,
    pub tree: &'c Tree,
}

impl<'a> Checker<'_, 'a> {
    pub fn operand(&mut self, id: ExpressionId) -> Checked<Operand> {
        let meaning = self.meaning(id)?;
        self.value_of(meaning, self.tree.span(id))
    }

    /// An expression that `user` needs as a `boolean`.
    pub fn test(&mut self, id: ExpressionId, user: &str) -> Checked<NodeId> {
        let operand = self.operand(id)?;
        let node = self.out.read(operand, boxed(Type::BOOLEAN));
        let ty = self.ty(node);
        if !is_boolean(ty) {
            let message = format!("{user} needs a boolean, and this is {}", described(ty));
            let help = (user == "`||`" && self.is_literal(node))
                .then(|| "repeat the comparison: a == 1 || a == 2".to_owned());
            return Err(Diagnostic { help, ..Diagnostic::new(self.tree.span(id), message) });
        }
        Ok(self.out.graph.to_primitive(node, Primitive::Boolean))
    }

    /// What an expression stands for, which before a dot need not be a value.
    pub fn meaning(&mut self, id: ExpressionId) -> Checked<Meaning<'a>> {
        recurse(|| match self.tree[id] {
            Expression::Name => self.name(self.tree.span(id)),
            Expression::Member { target, name } => self.member(target, name, self.tree.span(id)),
            _ => self.computed(id).map(Meaning::Value),
        })
    }

    pub fn ty(&self, node: NodeId) -> Type {
        self.out.graph[node].ty
    }

    pub fn text(&self, span: Span) -> &'a str {
        span.text(self.out.source)
    }

    pub fn literal(&mut self, literal: Literal, sign: Sign, span: Span) -> Checked<NodeId> {
        let (value, ty) = literal::value(literal, sign, span, self.out.source)?;
        Ok(self.out.graph.constant(value, ty, span))
    }

    /// A value as `to`, which it `passes` to.
    pub fn coerce(&mut self, node: NodeId, to: Type) -> NodeId {
        match to {
            Type::Primitive(to) => self.primitive(node, to),
            _ => self.out.graph.to_object(node),
        }
    }

    /// Folds, since Java's rules for `?:` and for arrays ask whether an `int` is constant.
    pub fn primitive(&mut self, node: NodeId, to: Primitive) -> NodeId {
        let converted = self.out.graph.to_primitive(node, to);
        if converted == node { node } else { self.out.folded(converted) }
    }

    /// Whether this is a constant that Java narrows to `to` without a cast.
    pub fn is_constant_that_fits(&self, node: NodeId, to: Primitive) -> bool {
        let is_narrow = matches!(to, Primitive::Byte | Primitive::Short | Primitive::Char);
        let constant = self.out.graph.as_constant(node).filter(|_| self.ty(node) == Type::INT);
        is_narrow
            && constant
                .is_some_and(|it| it.convert(to).and_then(Value::as_integer) == it.as_integer())
    }

    fn computed(&mut self, id: ExpressionId) -> Checked<Operand> {
        let span = self.tree.span(id);
        match self.tree[id] {
            Expression::Name | Expression::Member { .. } => self.operand(id),
            Expression::Literal(it) => self.literal(it, Sign::Plain, span).map(Operand::Typed),
            Expression::Brackets(inner) => self.operand(inner),
            Expression::Call { target, name, ref arguments } => {
                self.call(target, name, arguments, span)
            }
            Expression::Index { array, index } => {
                self.index(array, index, span).map(Operand::Typed)
            }
            Expression::New(class, ref arguments) => self.construct(class, arguments, span),
            Expression::NewArray(ty, ref members) => {
                self.array(ty, members, span).map(Operand::Typed)
            }
            Expression::Cast(to, operand) => self.cast(to, operand, span).map(Operand::Typed),
            Expression::InstanceOf(operand, ty) => {
                self.instance_of(operand, ty, span).map(Operand::Typed)
            }
            Expression::Unary(operator, operand) => self.unary(operator, operand, span),
            Expression::Binary(binary) => self.binary(id, binary),
            Expression::Conditional { test, then, otherwise } => {
                self.conditional(test, then, otherwise, span)
            }
        }
    }

    fn binary(&mut self, id: ExpressionId, binary: Binary) -> Checked<Operand> {
        let span = self.tree.span(id);
        let (op, user) = match binary.operator {
            BinaryOperator::Arithmetic(_) => return self.arithmetic_chain(id),
            BinaryOperator::Compare(it) => {
                return self.comparison(it, binary, span).map(Operand::Typed);
            }
            BinaryOperator::All => (Op::All, "`&&`"),
            BinaryOperator::Any => (Op::Any, "`||`"),
        };
        let terms = self.tree.terms(id, binary.operator).into_iter();
        let tests = terms.map(|term| self.test(term, user)).collect::<Checked<Vec<_>>>()?;
        Ok(Operand::Typed(self.out.graph.test(op, tests, span)))
    }

    fn index(&mut self, array: ExpressionId, index: ExpressionId, span: Span) -> Checked<NodeId> {
        let operand = self.operand(array)?;
        let target = self.out.settle(operand);
        let Type::Array(element) = self.ty(target) else {
            let message =
                format!("only an array has an index, and this is {}", described(self.ty(target)));
            return Err(Diagnostic::new(self.tree.span(array), message)
                .with_help("use `charAt(i)` on text, and `get(i)` on a list or on JSON"));
        };
        let index = self.assigned(index, Type::INT)?;
        if element == Element::Primitive(Primitive::Byte) {
            return Ok(self.out.graph.call(&BYTES_MEMBER, [target, index], span));
        }
        let member = self.out.graph.call(&ARRAY_MEMBER, [target, index], span);
        let member = self.out.graph.add(Op::Cast, [member], boxed(element.into()), span);
        Ok(self.coerce(member, element.into()))
    }

    fn array(&mut self, name: TypeName, members: &[ExpressionId], span: Span) -> Checked<NodeId> {
        let ty @ Type::Array(element) = self.named_type(name)? else {
            let help = format!("write new {}[] {{..}}", self.text(name.span));
            return Err(Diagnostic::new(name.span, "only an array takes `{`").with_help(help));
        };
        let members = members.iter().map(|it| self.assigned(*it, element.into()));
        let members = members.collect::<Checked<Vec<_>>>()?;
        Ok(self.out.graph.add(Op::Array, members, ty, span))
    }

    /// An expression where a variable of type `to` would take it.
    fn assigned(&mut self, id: ExpressionId, to: Type) -> Checked<NodeId> {
        let operand = self.operand(id)?;
        let mut node = self.read_for(operand, to);
        if let Some(narrow) = to.unboxed().filter(|it| self.is_constant_that_fits(node, *it)) {
            node = self.primitive(node, narrow);
        }
        let (from, span) = (self.ty(node), self.tree.span(id));
        if passes(from, to) {
            return Ok(self.coerce(node, to));
        }
        let message = format!("expected {}, and this is {}", described(to), described(from));
        Err(Diagnostic { help: self.conversion_help(node, to), ..Diagnostic::new(span, message) })
    }
}
