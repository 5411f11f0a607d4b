//! Java's expression grammar, from tokens to the syntax tree.
//!
//! Chains are loops, and no two alternatives start with the same sub-expression, so time is linear
//! also on text that does not parse. An error is only a position: `slips` explains it.

use chumsky::input::InputRef;
use chumsky::prelude::*;

use super::lexer::{Bracket, Token, TokenKind as Kind, tokens_within};
use super::slips;
use super::syntax::{
    Binary, BinaryOperator, Expression, ExpressionId, Tree, TypeName, UnaryOperator,
};
use crate::ir::{Arithmetic, Comparison};
use crate::{Diagnostic, SourceLimits, Span, recurse};

pub fn parse(
    source: &str,
    span: Span,
    limits: &SourceLimits,
) -> Result<(Tree, ExpressionId), Diagnostic> {
    let mut tokens = Vec::new();
    let mut depth = 0usize;
    for token in tokens_within(source, span).filter(|it| it.kind != Kind::Comment) {
        match token.kind {
            Kind::Open(_) if depth == limits.nesting => {
                let message = format!("brackets nest deeper than the limit of {depth}");
                return Err(Diagnostic::new(token.span, message));
            }
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.push(token);
    }
    let mut tree = extra::SimpleState(Tree::default());
    let parsed = recurse(|| expression(source).parse_with_state(&tokens, &mut tree).into_result());
    match parsed {
        Ok(root) => Ok((tree.0, root)),
        Err(errors) => {
            let position = errors.first().map_or(0, |it| it.span().start);
            Err(slips::explain(source, span, &tokens, position))
        }
    }
}

type Tokens<'a> = &'a [Token];
type Extra = extra::Full<Cheap, extra::SimpleState<Tree>, ()>;
type Rule<'a, Output> = Boxed<'a, 'a, Tokens<'a>, Output, Extra>;

enum Suffix {
    Member(Span, Option<(Vec<ExpressionId>, Span)>),
    Index(ExpressionId, Span),
}

enum Prefix {
    Operator(UnaryOperator),
    Cast(TypeName),
}

enum Infix {
    Operator(BinaryOperator, Span, ExpressionId),
    InstanceOf(TypeName),
}

fn expression<'a>(source: &'a str) -> impl Parser<'a, Tokens<'a>, ExpressionId, Extra> {
    recursive(|expression| {
        let nested = custom(move |input| recurse(|| input.parse(&expression))).boxed();
        let operand = unary(source, postfix(nested.clone()));
        let operator = select! { Token { kind: Kind::Operator(it), span } => (it, span) };
        let infix = choice((
            operator.then(operand.clone()).map(|((it, at), right)| Infix::Operator(it, at, right)),
            token(Kind::InstanceOf).ignore_then(type_name()).map(Infix::InstanceOf),
        ));
        let binary = (operand.then(infix.repeated().collect()))
            .map_with(|(first, rest), extra| by_precedence(&mut extra.state().0, first, rest))
            .boxed();
        let branches = nested.delimited_by(token(Kind::Question), token(Kind::Colon));
        (binary.clone().then(branches.then(binary).repeated().collect()))
            .map_with(|(first, rest), extra| conditionals(&mut extra.state().0, first, rest))
            .boxed()
    })
}

fn token<'a>(kind: Kind) -> impl Parser<'a, Tokens<'a>, Span, Extra> + Copy {
    select! { Token { kind: found, span } if found == kind => span }
}

/// What stands between two brackets, and the span with them.
fn within<'a, Output>(
    bracket: Bracket,
    inner: impl Parser<'a, Tokens<'a>, Output, Extra> + Clone,
) -> impl Parser<'a, Tokens<'a>, (Output, Span), Extra> + Clone {
    group((token(Kind::Open(bracket)), inner, token(Kind::Close(bracket))))
        .map(|(open, inner, close)| (inner, open.to(close)))
}

fn unary<'a>(source: &'a str, postfix: Rule<'a, ExpressionId>) -> Rule<'a, ExpressionId> {
    use BinaryOperator::Arithmetic as Of;
    let operator = select! {
        Token { kind: Kind::Not, span } => (UnaryOperator::Not, span),
        Token { kind: Kind::Tilde, span } => (UnaryOperator::Complement, span),
        Token { kind: Kind::Operator(Of(Arithmetic::Add)), span } => (UnaryOperator::Plus, span),
        Token { kind: Kind::Operator(Of(Arithmetic::Subtract)), span } => (UnaryOperator::Minus, span),
    };
    // `(a) - b` is no cast, and neither is the slip `(a) AND b`.
    let cast = (within(Bracket::Round, type_name()).then(any().rewind()))
        .filter(move |((to, _), next): &((TypeName, Span), Token)| match next.kind {
            Kind::Identifier => slips::word_operator(next.span.text(source)).is_none(),
            Kind::Literal(_) | Kind::New | Kind::Not | Kind::Tilde => true,
            Kind::Open(Bracket::Round) => true,
            _ => to.primitive.is_some(),
        })
        .map(|((to, span), _)| (Prefix::Cast(to), span));
    let prefix = operator.map(|(it, span)| (Prefix::Operator(it), span)).or(cast);
    (prefix.repeated().foldr_with(postfix, |(prefix, span): (Prefix, Span), operand, extra| {
        let tree: &mut Tree = &mut extra.state().0;
        let expression = match prefix {
            Prefix::Operator(operator) => Expression::Unary(operator, operand),
            Prefix::Cast(to) => Expression::Cast(to, operand),
        };
        tree.add(expression, span.to(tree.span(operand)))
    }))
    .boxed()
}

fn postfix<'a>(expression: Rule<'a, ExpressionId>) -> Rule<'a, ExpressionId> {
    let list = expression.clone().separated_by(token(Kind::Comma));
    let arguments = within(Bracket::Round, list.collect()).boxed();
    let member = (token(Kind::Dot).then(type_arguments().or_not()))
        .ignore_then(token(Kind::Identifier).then(arguments.clone().or_not()))
        .map(|(name, arguments)| Suffix::Member(name, arguments));
    let index = within(Bracket::Square, expression.clone()).map(|(it, at)| Suffix::Index(it, at));
    (primary(expression, arguments))
        .foldl_with(member.or(index).repeated(), |target, suffix, extra| {
            let (expression, end) = match suffix {
                Suffix::Member(name, None) => (Expression::Member { target, name }, name),
                Suffix::Member(name, Some((arguments, end))) => {
                    (Expression::Call { target: Some(target), name, arguments }, end)
                }
                Suffix::Index(index, end) => (Expression::Index { array: target, index }, end),
            };
            let tree: &mut Tree = &mut extra.state().0;
            tree.add(expression, tree.span(target).to(end))
        })
        .boxed()
}

fn primary<'a>(
    expression: Rule<'a, ExpressionId>,
    arguments: Rule<'a, (Vec<ExpressionId>, Span)>,
) -> Rule<'a, ExpressionId> {
    let literal = select! {
        Token { kind: Kind::Literal(it), span } => (Expression::Literal(it), span)
    };
    let name = token(Kind::Identifier).then(arguments.clone().or_not()).map(|found| match found {
        (name, None) => (Expression::Name, name),
        (name, Some((arguments, end))) => {
            (Expression::Call { target: None, name, arguments }, name.to(end))
        }
    });
    let brackets = within(Bracket::Round, expression.clone())
        .map(|(inner, span)| (Expression::Brackets(inner), span));
    let members = expression.separated_by(token(Kind::Comma)).allow_trailing().collect();
    let creation: fn(_, _) -> _ = Expression::New;
    let array: fn(_, _) -> _ = Expression::NewArray;
    let contents = (arguments.map(move |it| (creation, it)))
        .or(within(Bracket::Curly, members).map(move |it| (array, it)));
    let new = group((token(Kind::New), type_name(), contents))
        .map(|(new, ty, (build, (contents, end)))| (build(ty, contents), new.to(end)));
    (choice((literal, name, brackets, new)))
        .map_with(|(expression, span), extra| extra.state().0.add(expression, span))
        .boxed()
}

fn type_name<'a>() -> Rule<'a, TypeName> {
    let primitive = select! { Token { kind: Kind::Primitive(it), span } => (Some(it), span, span) };
    let identifier = token(Kind::Identifier);
    let class = (identifier.foldl(token(Kind::Dot).ignore_then(identifier).repeated(), Span::to))
        .then(type_arguments().or_not())
        .map(|(name, end)| (None, name, name.to(end.unwrap_or(name))));
    (primitive.or(class))
        .map(|(primitive, name, span)| TypeName { primitive, name, dimensions: 0, span })
        .foldl(within(Bracket::Square, empty()).repeated(), |ty, ((), end)| TypeName {
            dimensions: ty.dimensions + 1,
            span: ty.span.to(end),
            ..ty
        })
        .boxed()
}

/// Skips `<String>`, since generics change nothing at run time. Gives the span of the last `>`.
fn type_arguments<'a>() -> impl Parser<'a, Tokens<'a>, Span, Extra> + Clone {
    use BinaryOperator::{Arithmetic as Of, Compare};
    let rest = custom(|input: &mut InputRef<'a, '_, Tokens<'a>, Extra>| {
        let start = input.cursor();
        let mut depth = 1;
        while let Some(Token { kind, span }) = input.next() {
            depth += match kind {
                Kind::Operator(Compare(Comparison::Less)) => 1,
                Kind::Operator(Compare(Comparison::Greater)) => -1,
                Kind::Operator(Of(Arithmetic::ShiftRight)) => -2,
                Kind::Operator(Of(Arithmetic::ShiftRightUnsigned)) => -3,
                Kind::Identifier | Kind::Primitive(_) | Kind::Question => 0,
                Kind::Dot | Kind::Comma => 0,
                Kind::Open(Bracket::Square) | Kind::Close(Bracket::Square) => 0,
                _ => break,
            };
            match depth {
                0 => return Ok(span),
                ..0 => break,
                _ => {}
            }
        }
        Err(Cheap::new(input.span_since(&start)))
    });
    token(Kind::Operator(Compare(Comparison::Less))).ignore_then(rest)
}

fn by_precedence(tree: &mut Tree, first: ExpressionId, rest: Vec<Infix>) -> ExpressionId {
    type Waiting = Vec<(ExpressionId, BinaryOperator, Span)>;
    fn reduce(tree: &mut Tree, waiting: &mut Waiting, right: &mut ExpressionId, floor: u8) {
        while let Some((left, operator, operator_span)) =
            waiting.pop_if(|(_, operator, _)| operator.precedence() >= floor)
        {
            let binary = Binary { operator, operator_span, left, right: *right };
            *right = tree.add(Expression::Binary(binary), tree.span(left).to(tree.span(*right)));
        }
    }
    let (mut waiting, mut last) = (Waiting::new(), first);
    for infix in rest {
        match infix {
            Infix::Operator(operator, span, right) => {
                reduce(tree, &mut waiting, &mut last, operator.precedence());
                waiting.push((last, operator, span));
                last = right;
            }
            Infix::InstanceOf(ty) => {
                let relational = BinaryOperator::Compare(Comparison::Less).precedence();
                reduce(tree, &mut waiting, &mut last, relational);
                last = tree.add(Expression::InstanceOf(last, ty), tree.span(last).to(ty.span));
            }
        }
    }
    reduce(tree, &mut waiting, &mut last, 0);
    last
}

/// `first ? a : b ? c : d`, which groups to the right, from the pairs `(a, b)` and `(c, d)`.
fn conditionals(
    tree: &mut Tree,
    first: ExpressionId,
    mut rest: Vec<(ExpressionId, ExpressionId)>,
) -> ExpressionId {
    let mut otherwise = rest.last().map_or(first, |it| it.1);
    while let Some((then, _)) = rest.pop() {
        let test = rest.last().map_or(first, |it| it.1);
        let span = tree.span(test).to(tree.span(otherwise));
        otherwise = tree.add(Expression::Conditional { test, then, otherwise }, span);
    }
    otherwise
}
