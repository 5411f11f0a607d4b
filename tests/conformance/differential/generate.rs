//! Writes calls of every builtin, with arguments from the pools.

use std::collections::BTreeSet;

use rowsplit_frontend::builtins::{Builtin, Category, Kind, Parameter, Passing, Varies, groups};
use rowsplit_javalib::{Class, Element, Primitive, Type};

use crate::pools::Pools;

/// From here on a pool gives only lines without placeholders, if it has any, and calls do not nest.
const MAX_DEPTH: usize = 5;

pub struct Generator<'a> {
    pools: &'a Pools,
    random: fastrand::Rng,
    members: Vec<Member>,
}

#[derive(Clone)]
struct Member {
    owner: Class,
    builtin: &'static Builtin,
    /// `String.trim`.
    name: String,
}

impl<'a> Generator<'a> {
    pub fn new(pools: &'a Pools, seed: u64) -> Self {
        let skipped = pools.get("skip").unwrap_or_default();
        // Talend's routines are not on the oracle's class path.
        let all = groups()
            .filter(|group| group.category != Category::Talend)
            .flat_map(|group| group.builtins.iter().map(|builtin| (group.owner, builtin)));
        let members = all
            .filter(|(_, builtin)| builtin.traits.varies == Varies::Never)
            .map(|(owner, builtin)| Member {
                owner,
                builtin,
                name: format!("{}.{}", short_name(owner), builtin.name),
            })
            .filter(|it| {
                !skipped.iter().any(|skip| *skip == it.name || skip == short_name(it.owner))
            });
        Self { pools, random: fastrand::Rng::with_seed(seed), members: members.collect() }
    }

    pub fn expressions(&mut self, names: &[String], each: usize) -> Vec<String> {
        let is_wanted = |name: &str| names.is_empty() || names.iter().any(|it| name.contains(it));
        let mut expressions = BTreeSet::new();
        for member in self.members.clone().iter().filter(|it| is_wanted(&it.name)) {
            expressions.insert(member.builtin.traits.example.to_owned());
            expressions.extend((0..each).filter_map(|_| self.observed_call(member)));
        }
        for (_, cases) in self.pools.under("cases ").filter(|(name, _)| is_wanted(name)) {
            for case in cases {
                expressions.extend((0..each).filter_map(|_| self.expand(case, 0)));
            }
        }
        expressions.into_iter().collect()
    }

    /// A call, inside whatever makes its result comparable.
    fn observed_call(&mut self, member: &Member) -> Option<String> {
        let call = self.call(member, 0)?;
        let views = [member.name.clone(), type_name(member.builtin.result)];
        let views = views.iter().find_map(|name| self.pools.get(&format!("show {name}")));
        let Some(view) = views.and_then(|views| self.random.choice(views)) else {
            return Some(call);
        };
        let (before, after) = view.split_once("@{}")?;
        Some(self.expand(before, 0)? + &call + &self.expand(after, 0)?)
    }

    fn call(&mut self, member: &Member, depth: usize) -> Option<String> {
        let Member { owner, builtin, .. } = member;
        let written =
            builtin.written_parameters().iter().map(|it| self.argument(member, it, depth));
        let arguments = written.collect::<Option<Vec<_>>>()?.concat().join(", ");
        let (class, name) = (owner.full_name(), builtin.name);
        let call = match builtin.kind {
            Kind::Method => {
                let receiver = Parameter { ty: Type::Object(*owner), ..builtin.parameters[0] };
                format!(
                    "({}).{name}({arguments})",
                    self.argument(member, &receiver, depth)?.concat()
                )
            }
            Kind::Constructor => format!("new {class}({arguments})"),
            Kind::Constant => format!("{class}.{name}"),
            Kind::Function | Kind::Internal => format!("{class}.{name}({arguments})"),
        };
        // javac would infer a type argument where Hop's compiler sees `Object`.
        Some(if builtin.result == Type::OBJECT { format!("((Object) {call})") } else { call })
    }

    /// One expression, or any number for varargs.
    fn argument(
        &mut self,
        member: &Member,
        parameter: &Parameter,
        depth: usize,
    ) -> Option<Vec<String>> {
        let (ty, count) = match (parameter.passing, parameter.ty) {
            (Passing::Varargs, Type::Array(element)) => (element.into(), self.random.usize(0..4)),
            (_, ty) => (ty, 1),
        };
        let named = format!("{} {}", type_name(ty), parameter.name);
        let names = [
            format!("{named} in {}", member.name),
            format!("{named} in {}", short_name(member.owner)),
            named,
        ];
        let pool = names.iter().find(|name| self.pools.get(name).is_some());
        (0..count)
            .map(|_| match pool {
                Some(name) => self.draw(name, depth),
                None => self.value(ty, depth),
            })
            .collect()
    }

    /// From the type's pool, or else, and now and then, a call that returns it.
    fn value(&mut self, ty: Type, depth: usize) -> Option<String> {
        let has_pool = self.pools.get(&type_name(ty)).is_some();
        if has_pool && (depth > 0 || self.random.u8(..5) > 0) {
            return self.draw(&type_name(ty), depth);
        }
        // What needs a view of its own is not exact enough to be an argument.
        let makers = self.members.iter().filter(|it| {
            let result = it.builtin.result;
            (result == ty || (!has_pool && result.is_subtype_of(ty)))
                && self.pools.get(&format!("show {}", it.name)).is_none()
                && (depth < 2 || it.builtin.parameters.iter().all(|parameter| parameter.ty != ty))
        });
        let maker = self.random.choice(makers.cloned().collect::<Vec<_>>());
        let call = maker.filter(|_| depth < MAX_DEPTH).and_then(|it| self.call(&it, depth + 1));
        call.or_else(|| self.draw(&type_name(ty), depth))
    }

    fn draw(&mut self, name: &str, depth: usize) -> Option<String> {
        let lines = self.pools.get(name)?;
        let plain: Vec<_> =
            lines.iter().filter(|it| depth >= MAX_DEPTH && !it.contains("@{")).collect();
        let line = self.random.choice(plain).or_else(|| self.random.choice(lines))?;
        self.expand(line, depth + 1)
    }

    /// Fills each `@{name}` from that pool, or with a value of that type.
    fn expand(&mut self, line: &str, depth: usize) -> Option<String> {
        let Some((before, rest)) = line.split_once("@{") else { return Some(line.to_owned()) };
        let (name, after) = rest.split_once('}')?;
        let filling = match type_named(name) {
            Some(ty) => self.value(ty, depth),
            None => self.draw(name, depth),
        };
        Some(format!("{before}{}{}", filling?, self.expand(after, depth)?))
    }
}

fn type_named(name: &str) -> Option<Type> {
    let classes = Class::ALL.iter().copied().map(Element::Object);
    let elements = classes.chain(Primitive::ALL.map(Element::Primitive));
    elements.flat_map(|it| [it.into(), Type::Array(it)]).find(|ty: &Type| type_name(*ty) == name)
}

fn type_name(ty: Type) -> String {
    if let Type::Object(class) = ty { short_name(class).into() } else { ty.to_string() }
}

/// Without its package, unless another class has that name.
fn short_name(class: Class) -> &'static str {
    if class == Class::SqlDate { class.full_name() } else { class.simple_name() }
}
