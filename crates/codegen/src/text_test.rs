//! Recognises the IR's tests of a text against constants, for vector code and for code on one row.

use rowsplit_frontend::Members;
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{FieldId, Graph, NodeId, Op};
use rowsplit_javalib::text::{BytePattern, Case, Place};

/// The most members of a set that are each tested by themselves.
const SET_MEMBERS: usize = 10;

/// The most cuts that are looked through for a field.
const CUTS: usize = 4;

pub(crate) struct TextTest {
    pub text: NodeId,
    /// One of them must be there. With a `case`, they decide only for ASCII text.
    pub patterns: Vec<BytePattern>,
    /// The case that the text is put in first.
    pub case: Option<Case>,
    /// The result for null, unless that throws.
    pub on_null: Option<bool>,
    /// Whether the constants are ASCII.
    pub is_ascii: bool,
}

impl TextTest {
    pub fn of(graph: &Graph, id: NodeId) -> Option<Self> {
        let node = &graph[id];
        let literal = |constant, place| {
            Some(vec![BytePattern::literal(graph.as_str(constant)?.as_bytes(), place)])
        };
        let (text, patterns, on_null) = match (&node.op, node.intrinsic(), &node.operands[..]) {
            (Op::In(set), _, &[text]) => match &set.members {
                Members::Texts(texts) if texts.len() <= SET_MEMBERS => {
                    let whole = texts.iter().map(|it| BytePattern::literal(it, Place::Whole));
                    (text, whole.collect(), Some(set.has_null))
                }
                _ => return None,
            },
            (_, Some(Intrinsic::IsEmpty), &[text]) => {
                (text, vec![BytePattern::literal(b"", Place::Whole)], None)
            }
            (_, Some(Intrinsic::StartsWith), &[text, it]) => {
                (text, literal(it, Place::Start)?, None)
            }
            (_, Some(Intrinsic::EndsWith), &[text, it]) => (text, literal(it, Place::End)?, None),
            (_, Some(Intrinsic::Contains), &[text, it]) => {
                (text, literal(it, Place::Anywhere)?, None)
            }
            (_, Some(Intrinsic::EqualsIgnoreCase), &[left, right]) => {
                return Self::ignoring_case(graph, left, right, None)
                    .or_else(|| Self::ignoring_case(graph, right, left, Some(false)));
            }
            _ => return None,
        };
        Self::new(graph, text, patterns, on_null)
    }

    pub fn new(
        graph: &Graph,
        text: NodeId,
        mut patterns: Vec<BytePattern>,
        on_null: Option<bool>,
    ) -> Option<Self> {
        let is_ascii = patterns.iter().flat_map(|it| &it.classes).all(|it| it.is_ascii());
        let (text, case) = without_case(graph, text);
        if let Some(case) = case {
            patterns = patterns.iter().map(|it| it.before(case)).collect();
            patterns.retain(|it| !it.is_impossible());
        }
        let on_null = on_null.filter(|_| case.is_none());
        let is_string = graph[text].ty == rowsplit_javalib::Type::STRING;
        is_string.then_some(Self { text, patterns, case, on_null, is_ascii })
    }

    fn ignoring_case(
        graph: &Graph,
        text: NodeId,
        constant: NodeId,
        on_null: Option<bool>,
    ) -> Option<Self> {
        let constant = graph.as_str(constant).filter(|it| it.is_ascii())?.to_ascii_lowercase();
        let pattern = BytePattern::literal(constant.as_bytes(), Place::Whole).before(Case::Lower);
        Some(Self {
            text,
            patterns: vec![pattern],
            case: Some(Case::Lower),
            on_null,
            is_ascii: true,
        })
    }
}

/// The text under a change of case, and that case.
pub(crate) fn without_case(graph: &Graph, text: NodeId) -> (NodeId, Option<Case>) {
    let has_constant_locale = graph[text]
        .operands
        .iter()
        .skip(1)
        .all(|&it| graph.as_constant(it).is_some_and(|it| !it.is_null()));
    match graph[text].intrinsic().filter(|_| has_constant_locale) {
        Some(Intrinsic::ToLowerCase) => (graph[text].operands[0], Some(Case::Lower)),
        Some(Intrinsic::ToUpperCase) => (graph[text].operands[0], Some(Case::Upper)),
        _ => (text, None),
    }
}

/// The field that a text is a part of.
pub(crate) fn cut_from(graph: &Graph, mut text: NodeId) -> Option<FieldId> {
    for _ in 0..=CUTS {
        match (&graph[text].op, graph[text].intrinsic()) {
            (Op::Field(field), _) => return Some(*field),
            (Op::NonNull, _) | (_, Some(Intrinsic::Trim | Intrinsic::Substring)) => {
                text = graph[text].operands[0];
            }
            _ => break,
        }
    }
    None
}
