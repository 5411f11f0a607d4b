//! Java's logical operators over masks of rows, in which a throw counts only on a live row.
//!
//! The same algebra runs on words inside a generated function, and on blocks between them.

use rowsplit_frontend::ir::Arithmetic;

#[derive(Clone, Debug)]
pub enum Logic<Leaf> {
    Leaf(Leaf),
    Not(Box<Self>),
    /// With no terms, this is true.
    All(Vec<Self>),
    /// With no terms, this is false.
    Any(Vec<Self>),
    /// `&`, `|` or `^`, which evaluate both sides.
    Eager(Arithmetic, Box<[Self; 2]>),
    If(Box<[Self; 3]>),
}

/// Two disjoint subsets of the live rows.
#[derive(Clone, Copy)]
pub struct Outcome<Mask> {
    pub holds: Mask,
    pub throws: Mask,
}

pub trait Algebra<Leaf> {
    type Mask: Copy;

    fn none(&mut self) -> Self::Mask;
    fn or(&mut self, left: Self::Mask, right: Self::Mask) -> Self::Mask;
    fn xor(&mut self, left: Self::Mask, right: Self::Mask) -> Self::Mask;
    fn without(&mut self, rows: Self::Mask, removed: Self::Mask) -> Self::Mask;
    fn leaf(&mut self, leaf: &Leaf, live: Self::Mask) -> Outcome<Self::Mask>;

    /// The live rows on which the test is false.
    fn fails(&mut self, outcome: Outcome<Self::Mask>, live: Self::Mask) -> Self::Mask {
        let decided = self.or(outcome.holds, outcome.throws);
        self.without(live, decided)
    }

    fn evaluate(&mut self, logic: &Logic<Leaf>, live: Self::Mask) -> Outcome<Self::Mask> {
        match logic {
            Logic::Leaf(leaf) => self.leaf(leaf, live),
            Logic::Not(inner) => {
                let inner = self.evaluate(inner, live);
                Outcome { holds: self.fails(inner, live), throws: inner.throws }
            }
            Logic::All(terms) => {
                let mut all = Outcome { holds: live, throws: self.none() };
                for term in terms {
                    let term = self.evaluate(term, all.holds);
                    all = Outcome { holds: term.holds, throws: self.or(all.throws, term.throws) };
                }
                all
            }
            Logic::Any(terms) => {
                let mut any = Outcome { holds: self.none(), throws: self.none() };
                for term in terms {
                    let undecided = self.fails(any, live);
                    let term = self.evaluate(term, undecided);
                    any = self.union(any, term);
                }
                any
            }
            Logic::Eager(op, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.evaluate(side, live));
                let throws = self.or(left.throws, right.throws);
                let either = self.or(left.holds, right.holds);
                let differ = self.xor(left.holds, right.holds);
                let holds = match op {
                    Arithmetic::And => self.without(either, differ),
                    Arithmetic::Or => either,
                    _ => differ,
                };
                Outcome { holds: self.without(holds, throws), throws }
            }
            Logic::If(parts) => {
                let condition = self.evaluate(&parts[0], live);
                let then = self.evaluate(&parts[1], condition.holds);
                let rest = self.fails(condition, live);
                let otherwise = self.evaluate(&parts[2], rest);
                let either = self.union(then, otherwise);
                Outcome { holds: either.holds, throws: self.or(either.throws, condition.throws) }
            }
        }
    }

    fn union(
        &mut self,
        left: Outcome<Self::Mask>,
        right: Outcome<Self::Mask>,
    ) -> Outcome<Self::Mask> {
        Outcome {
            holds: self.or(left.holds, right.holds),
            throws: self.or(left.throws, right.throws),
        }
    }
}

impl<Leaf> Logic<Leaf> {
    pub fn constant(value: bool) -> Self {
        if value { Logic::All(Vec::new()) } else { Logic::Any(Vec::new()) }
    }

    pub fn as_constant(&self) -> Option<bool> {
        match self {
            Logic::All(terms) if terms.is_empty() => Some(true),
            Logic::Any(terms) if terms.is_empty() => Some(false),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Logic::Leaf(_) => &[],
            Logic::Not(inner) => std::slice::from_ref(inner),
            Logic::All(terms) | Logic::Any(terms) => terms,
            Logic::Eager(_, sides) => &sides[..],
            Logic::If(parts) => &parts[..],
        }
    }

    /// In no particular order.
    pub fn leaves(&self) -> impl Iterator<Item = &Leaf> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Logic::Leaf(leaf) => return Some(leaf),
                    other => pending.extend(other.children()),
                }
            }
        })
    }

    pub fn any_leaf(&self, test: &impl Fn(&Leaf) -> bool) -> bool {
        match self {
            Logic::Leaf(leaf) => test(leaf),
            _ => self.children().iter().any(|child| child.any_leaf(test)),
        }
    }

    pub fn sum(&self, measure: &impl Fn(&Leaf) -> usize) -> usize {
        match self {
            Logic::Leaf(leaf) => measure(leaf),
            _ => {
                self.children().iter().fold(0, |sum, child| sum.saturating_add(child.sum(measure)))
            }
        }
    }
}
