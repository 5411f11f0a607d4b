//! What a condition can use: operators, methods, constructors and constants. It is read from the
//! tables that the compiler reads.
//!
//! ```
//! let entries = rowsplit::reference::entries(rowsplit::Dialect::Java);
//! let trim = entries.iter().find(|entry| entry.name == "trim").unwrap();
//! assert_eq!((&*trim.signature, &*trim.returns), ("String.trim()", "String"));
//! ```

use rowsplit_frontend::builtins::{self, Builtin, Category, Kind, Passing};
use rowsplit_frontend::expr;
use rowsplit_frontend::suggest::did_you_mean;
use rowsplit_javalib::{Class, Type};

use crate::Dialect;

/// One thing that can be written in a condition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The heading that it is listed under, such as `Text`.
    pub category: &'static str,
    /// The class that declares it, without its package. Empty for what is no member of one.
    pub owner: &'static str,
    /// Its bare name, such as `startsWith`.
    pub name: String,
    /// Such as `String.startsWith(String prefix)`. A static member starts with `static`.
    pub signature: String,
    /// The type of its value.
    pub returns: String,
    /// What it does.
    pub documentation: String,
    /// A condition that uses it. In Java, the example reads no field and is true.
    pub example: String,
    /// What an editor inserts for it, before and after the cursor.
    pub insertion: (String, String),
}

const OPERATORS: &str = "Operators";

/// The name, the signature, the result, the documentation and the example.
#[rustfmt::skip]
const JAVA_OPERATORS: &[[&str; 5]] = &[
    ["==", "a == b", "boolean", "Whether two values are equal. Objects are compared by value, and null equals only null.", r#""A" == "A" && 1 == 1.0"#],
    ["!=", "a != b", "boolean", "The opposite of `==`.", r#""A" != null"#],
    ["<", "a < b", "boolean", "Whether a number is below another. Null throws.", "1 < 2"],
    ["<=", "a <= b", "boolean", "Whether a number is at most another. Null throws.", "2 <= 2"],
    [">", "a > b", "boolean", "Whether a number is above another. Null throws.", "2.5 > 2"],
    [">=", "a >= b", "boolean", "Whether a number is at least another. Null throws.", "2 >= 2"],
    ["&&", "a && b", "boolean", "Whether both are true. If the first is false, the second is not run.", "1 < 2 && 2 < 3"],
    ["||", "a || b", "boolean", "Whether either is true. If the first is true, the second is not run.", "1 > 2 || 2 < 3"],
    ["!", "!a", "boolean", "The opposite.", "!false"],
    ["?", "test ? a : b", "that of a and b", "The first value if the test is true, and otherwise the second.", "(1 < 2 ? 10 : 20) == 10"],
    ["+", "a + b", "a number or String", "The sum. If either is text, the two joined, with null written as `null`.", r#"1 + 2 == 3 && ("A" + 1).equals("A1")"#],
    ["-", "a - b", "a number", "The difference.", "5 - 3 == 2"],
    ["*", "a * b", "a number", "The product. Whole numbers wrap where they overflow.", "4 * 2.5 == 10"],
    ["/", "a / b", "a number", "The quotient. Two whole numbers lose the fraction, and throw on zero.", "7 / 2 == 3 && 7 / 2.0 == 3.5"],
    ["%", "a % b", "a number", "The remainder, with the sign of the first.", "-7 % 2 == -1"],
    ["&", "a & b", "a number or boolean", "The bits that are set in both. On booleans, `&&` that runs both sides.", "(6 & 3) == 2"],
    ["|", "a | b", "a number or boolean", "The bits that are set in either. On booleans, `||` that runs both sides.", "(6 | 3) == 7"],
    ["^", "a ^ b", "a number or boolean", "The bits that differ, or whether two booleans do.", "true ^ false"],
    ["~", "~a", "a number", "Every bit inverted.", "~0 == -1"],
    ["<<", "a << b", "a number", "The bits moved left.", "1 << 4 == 16"],
    [">>", "a >> b", "a number", "The bits moved right, keeping the sign.", "-16 >> 2 == -4"],
    [">>>", "a >>> b", "a number", "The bits moved right, filled with zeros.", "-1 >>> 28 == 15"],
    ["instanceof", "a instanceof Class", "boolean", "Whether a value is of a class. Null is of none.", r#"(Object) "A" instanceof String"#],
];

#[rustfmt::skip]
const EXPR_WORDS: &[[&str; 5]] = &[
    ["AND", "a AND b", "boolean", "Both conditions hold. It binds tighter than `OR`.", "city=Hanoi AND price>10"],
    ["OR", "a OR b", "boolean", "Either condition holds.", "city=Hanoi OR city=Bandung"],
    ["NOT", "NOT a", "boolean", "The condition does not hold. It binds tighter than `AND`.", "NOT city Starts With Kuala"],
];

impl Entry {
    /// The classes that declare or inherit it, without their packages.
    pub fn classes(&self) -> impl Iterator<Item = &'static str> {
        let owner = Class::ALL.iter().find(|it| it.simple_name() == self.owner);
        let inherits = move |class: &&Class| owner.is_some_and(|it| class.is_subclass_of(*it));
        Class::ALL.iter().filter(inherits).map(|class| class.simple_name())
    }
}

/// Everything that the dialect has, by category and then by class.
pub fn entries(dialect: Dialect) -> Vec<Entry> {
    if dialect == Dialect::Expr {
        return expr::OPERATORS
            .iter()
            .map(expr_operator)
            .chain(EXPR_WORDS.iter().map(operator))
            .collect();
    }
    let mut groups: Vec<_> =
        builtins::groups().filter(|it| is_offered(it.category, dialect)).collect();
    groups.sort_by_key(|group| (group.category, group.owner as usize));
    let members = groups.into_iter().flat_map(|group| {
        let named = group.builtins.iter().filter(|it| it.kind != Kind::Internal);
        named.map(|builtin| member(group.category, group.owner, builtin))
    });
    JAVA_OPERATORS.iter().map(operator).chain(members).collect()
}

/// "did you mean `trim`?", if some of the entries' names or classes are near this one.
pub fn suggestion(entries: &[Entry], name: &str) -> Option<String> {
    did_you_mean(name, entries.iter().flat_map(|entry| [&entry.name, entry.owner]))
}

pub(crate) fn is_offered(category: Category, dialect: Dialect) -> bool {
    category != Category::Talend || dialect == Dialect::Talend
}

pub(crate) fn member(category: Category, class: Class, builtin: &Builtin) -> Entry {
    let parameters: Vec<_> = (builtin.written_parameters().iter())
        .map(|it| match (it.passing, it.ty) {
            (Passing::Varargs, Type::Array(member)) => {
                format!("{}... {}", Type::from(member), it.name)
            }
            _ => format!("{} {}", it.ty, it.name),
        })
        .collect();
    let (owner, name, list) = (class.simple_name(), builtin.name, parameters.join(", "));
    let written = written_class(class, category);
    let (signature, start) = match builtin.kind {
        Kind::Constructor => (format!("new {owner}({list})"), format!("new {written}(")),
        Kind::Constant => (format!("static {owner}.{name}"), format!("{written}.{name}")),
        Kind::Function => (format!("static {owner}.{name}({list})"), format!("{written}.{name}(")),
        _ => (format!("{owner}.{name}({list})"), format!(".{name}(")),
    };
    Entry {
        category: heading(category),
        owner,
        name: if builtin.kind == Kind::Constructor { owner } else { name }.to_owned(),
        signature,
        returns: builtin.result.to_string(),
        documentation: builtin.documentation.to_owned(),
        example: builtin.traits.example.to_owned(),
        insertion: match builtin.kind {
            Kind::Constant => (start, String::new()),
            _ if parameters.is_empty() => (start + ")", String::new()),
            _ => (start, ")".to_owned()),
        },
    }
}

/// With its package, unless it needs none.
pub(crate) fn written_class(class: Class, category: Category) -> &'static str {
    let is_imported = class.full_name().strip_prefix("java.lang.") == Some(class.simple_name());
    if is_imported || category == Category::Talend {
        class.simple_name()
    } else {
        class.full_name()
    }
}

fn heading(category: Category) -> &'static str {
    match category {
        Category::Text => "Text",
        Category::Mathematical => "Mathematical",
        Category::DateAndTime => "Date and time",
        Category::Logical => "Logical",
        Category::Conversion => "Conversion",
        Category::Collections => "Collections",
        Category::Json => "JSON",
        Category::Identifiers => "Identifiers",
        Category::Row => "The row helper",
        Category::Talend => "Talend routines",
    }
}

fn operator(&[name, signature, returns, documentation, example]: &[&str; 5]) -> Entry {
    let insertion = match name {
        "?" => (" ? ".to_owned(), " : "),
        "NOT" => ("NOT ".to_owned(), ""),
        _ if signature.starts_with(name) => (name.to_owned(), ""),
        _ => (format!(" {name} "), ""),
    };
    Entry {
        category: OPERATORS,
        owner: "",
        name: name.to_owned(),
        signature: signature.to_owned(),
        returns: returns.to_owned(),
        documentation: documentation.to_owned(),
        example: example.to_owned(),
        insertion: (insertion.0, insertion.1.to_owned()),
    }
}

fn expr_operator(it: &expr::Operator) -> Entry {
    let signature = format!("field {}{}", it.name(), if it.takes_value() { " value" } else { "" });
    operator(&[it.name(), &signature, "boolean", it.documentation, it.example])
}
