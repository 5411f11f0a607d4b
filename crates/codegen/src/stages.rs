//! Cuts a mask into stages: as few as routines and a bound on a function's size allow.

use rowsplit_frontend::ir::FieldId;

use crate::emit::StagePlan;
use crate::plan::{Mask, Term};
use crate::{Action, Logic, Routine, StageId, Step};

/// The largest stage, by `Term::size`. Cranelift's time grows faster than a function does.
const STAGE_SIZE: usize = 200;

/// Until there are this many stages, a loop over texts gets one of its own. The runtime then knows
/// its rows beforehand, and can fetch their bytes together.
const SPARE_STAGES: usize = 12;

#[derive(Default)]
pub(crate) struct Stages {
    pub plans: Vec<StagePlan>,
    per_value: Option<FieldId>,
}

/// Moves each fused part of `mask` to `stages`, and gives the step that runs them.
pub(crate) fn cut(mask: Mask, stages: &mut Stages) -> Step {
    if stages.fused_size(&mask).is_some() {
        return stage(mask, stages);
    }
    match mask {
        Logic::Leaf(Term::Routine(routine)) => Logic::Leaf(Action::Routine(match routine {
            Routine::Search { field, needle } => Routine::Search { field, needle },
            Routine::Remember { field, test, memo } => {
                Routine::Remember { field, test: Box::new(cut(*test, stages)), memo }
            }
            Routine::PerValue { field, test, id, reads_the_present } => {
                stages.per_value = Some(field);
                let test = Box::new(cut(*test, stages));
                stages.per_value = None;
                Routine::PerValue { field, test, id, reads_the_present }
            }
        })),
        Logic::Leaf(_) => stage(mask, stages),
        Logic::Not(inner) => Logic::Not(Box::new(cut(*inner, stages))),
        Logic::All(terms) => Logic::All(cut_chain(terms, Logic::All, stages)),
        Logic::Any(terms) => Logic::Any(cut_chain(terms, Logic::Any, stages)),
        Logic::Eager(op, sides) => Logic::Eager(op, Box::new(sides.map(|side| cut(side, stages)))),
        Logic::If(parts) => Logic::If(Box::new(parts.map(|part| cut(part, stages)))),
    }
}

fn cut_chain(terms: Vec<Mask>, chain: fn(Vec<Mask>) -> Mask, stages: &mut Stages) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut terms = terms.into_iter().peekable();
    while let Some(first) = terms.next() {
        let Some(mut size) = stages.fused_size(&first) else {
            steps.push(cut(first, stages));
            continue;
        };
        let mut fused = vec![first];
        while let Some(more) = terms.peek().and_then(|it| stages.fused_size(it))
            && size + more <= STAGE_SIZE
        {
            size += more;
            fused.extend(terms.next());
        }
        steps.push(stage(chain(fused), stages));
    }
    steps
}

impl Stages {
    /// The mask's size, if it can be part of a stage.
    fn fused_size(&self, mask: &Mask) -> Option<usize> {
        let stands_alone = |term: &Term| match term {
            Term::Routine(_) => true,
            Term::Rows(rows) => !rows.texts.is_empty() && self.plans.len() < SPARE_STAGES,
            _ => false,
        };
        Some(mask.sum(&Term::size)).filter(|it| *it <= STAGE_SIZE && !mask.any_leaf(&stands_alone))
    }
}

fn stage(mask: Mask, stages: &mut Stages) -> Step {
    if let Some(value) = mask.as_constant() {
        return Logic::constant(value);
    }
    let texts = if let Logic::Leaf(Term::Rows(rows)) = &mask { rows.texts.clone() } else { vec![] };
    stages.plans.push(StagePlan { mask, per_value: stages.per_value });
    Logic::Leaf(Action::Stage { stage: StageId(stages.plans.len() - 1), texts })
}
