//! Well-typed Java conditions, from a grammar that reaches each path of the code generator.

use super::{Dice, TEXTS};

/// For each symbol: the forms that end a branch, then those that go on. `{x}` stands for a symbol,
/// and `«x»` for x in braces.
#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str], &[&str])] = &[
    ("test", &["{flag}", "true", "false"], &[
        "({test} && {test})", "({test} || {test})", "({test} && {test} && {test})", "({test} || {test} || {test})",
        "({test} && {test})", "({test} || {test})", "!({test})", "({test} ? {test} : {test})", "(({test}) {eager} ({test}))",
        "{field} == null", "{field} != null", "(id != null && {test})", "(name == null || {test})", "(qty == null ? {test} : {test})",
        "{number} {order} {number}", "{number} {order} {number_literal}", "{whole_field} {order} {number_literal}",
        "{whole} {order} {whole_literal}", "{whole} % {whole_literal} == 0", "{real} {order} {number_literal}",
        "{whole_field} {order} {whole_field}", "price {order} ratio", "price.compareTo(ratio) {order} 0", "Double.compare({real}, {real}) {order} 0", "Double.isNaN({real})",
        "(qty == {whole_literal} || qty == {whole_literal} || qty == {whole_literal})", "(id != {whole_literal} && id != {whole_literal})",
        "{whole_field}.equals({whole_literal})", "java.util.Objects.equals({field}, {literal})", "Boolean.TRUE.equals({flag})",
        "{list}({long_literal}, {long_literal}, {long_literal}).contains({whole_field})", "java.util.Arrays.asList({literal}, null).contains({field})",
        "java.util.List.of(1L, 3L, 5L, 7L, 24L, 100L, -128L, 255L, {long_literal}).contains({whole_field})",
        "java.util.List.of(1, 3, 5, 7, 24, 100, -128, 255).contains((int) {whole})", "{list}(0.0, 2.5, Double.NaN).contains(price)",
        "{text}.{text_test}({text_literal})", "{text_field}.{text_test}({text_literal})", "{text_literal}.{text_test}({text_field})",
        "{text_field}.{text_test}({text_literal})", "{text}.{text_test}({text})", "{text}.isEmpty()", "{text} {equality} {text}",
        "({text_literal}.equals(name) || name.equals({text_literal}) || {text_literal}.equals(name))",
        "(name.contains({text_literal}) || name.contains({text_literal}) || name.contains({text_literal}))",
        "{list}({text_literal}, {text_literal}, {text_literal}).contains({text})",
        r#"java.util.Set.of("", "a", "ab", "AIR", "MAIL", "TRUCK", "REG AIR", "8 bytes.", "nine byte", "é", "42", "thirteen byte").contains({text})"#,
        "{text}.length() {order} {small}", "{text}.indexOf({text_literal}) {order} {small}", "{text}.compareTo({text_literal}) {order} 0",
        "{text}.matches({pattern})", "{text}.charAt({small}) {order} 'a'",
        "{date}.before({date})", "{date}.after({date})", "{date}.compareTo({date}) {order} 0", "{date}.equals({date})",
        "{date}.getTime() {order} {date}.getTime()", "{date_field} {equality} {date_field}", "{date}.getYear() {order} 123",
        "{decimal}.compareTo({decimal}) {order} 0", "{decimal} {order} {number_literal}", "{decimal} {order} {decimal}",
        "{decimal}.signum() {order} 0", "{decimal}.equals({decimal})", "(Object) {field} instanceof {class}", "active {equality} paid",
        "Math.random() < 0.5",
        "{cut}.{text_test}({text_literal})", "{cut}.{text_test}({text_literal})", "{text_literal}.equalsIgnoreCase({cut})",
        "{list}({text_literal}, {text_literal}).contains({cut})", "{cut}.length() {order} {small}", "{cut}.isEmpty()", "{cut}.isBlank()",
        "{cut}.charAt({small}) {order} {character}", "{cut}.indexOf({character}) {order} {small}", "{cut}.indexOf({text_literal}) {order} {small}",
        "{cut}.matches({regex})", "{text_field}.matches({regex})", "{text_field}.matches({regex})", "java.util.regex.Pattern.matches({regex}, {cut})",
        "java.util.Objects.equals(name, code)", "name.equals(code)", "{text_field}.compareTo({text_literal}) {order} 0",
        "{whole_field} / {divisor} {order} {whole_literal}", "{whole} % {divisor} {order} {small}", "{whole} / {divisor} % {divisor} == {small}",
        "({date_field}.getTime() - {date_field}.getTime()) / 86400000 {order} {small}", "{date_field}.getMonth() {order} {small}",
        "{whole_field} * {whole_literal} + {small} {order} {whole_literal}", "(double) {whole_field} * ratio {order} {real}",
        "(id % {divisor} {order} {small} && id % {divisor} {order} {small})", "(ordered.{date_part}() > {small} || ordered.{date_part}() == {small})",
        "{whole_field} % {divisor} {equality} {small}", "{date_field}.{date_part}() {order} {small}", "{date}.{date_part}() {order} {date}.{date_part}()",
        "java.util.List.of(1L, 3L, 5L, 7L, 24L, 100L, -128L, 4294967298L).contains({whole} + 0L)", "updated.getNanos() {order} 1000000",
    ]),
    ("whole", &["{whole_field}.longValue()", "(qty + 0)", "(id + 0)", "{whole_literal}"], &[
        "({whole} {whole_operator} {whole})", "({whole} {whole_operator} {whole_literal})", "(-{whole})", "(~{whole})",
        "(({whole_type}) {number})", "{whole_field}.intValue()", "Math.abs({whole})", "Math.{extreme}({whole}, {whole})",
        "({test} ? {whole} : {whole})", "(qty == null ? 0 : qty)", "{text}.length()", "{date}.getTime()", "Long.parseLong({text})",
    ]),
    ("real", &["(price + 0)", "ratio.doubleValue()", "price.floatValue()", "{real_literal}"], &[
        "({real} {real_operator} {number})", "({number} {real_operator} {real})", "(-{real})", "((double) {number})", "((float) {number})",
        "Math.{rounding}({real})", "Math.{extreme}({real}, {real})", "({test} ? {real} : {real})", "{decimal}.doubleValue()",
    ]),
    ("number", &["{whole}", "{real}"], &[]),
    ("text", &["{text_field}", "{text_field}", "{text_literal}"], &[
        "{text_field}", "{text}.trim()", "{text}.toLowerCase()", "{text}.toUpperCase()", "{text}.substring({small})", "{text}.substring(0, {small})",
        "({text} + {field})", "({test} ? {text} : {text})", "({test} ? {text} : null)", "HopFunctions.nvl({text}, {text_literal})",
    ]),
    ("cut", &["{text_field}{change}", "{text_field}{change}{change}"], &[]),
    ("change", &[
        "", ".trim()", ".toLowerCase()", ".toUpperCase()", ".toLowerCase(java.util.Locale.ROOT)", ".substring({small})", ".substring(0, {small})",
        ".substring({small}, {small})",
    ], &[]),
    ("character", &["'a'", "'A'", "'i'", "'S'", "' '", "'é'"], &[]),
    ("divisor", &["2", "3", "7", "10", "12", "127", "65536", "2147483647", "86400000L"], &[]),
    ("regex", &["\"{piece}\"", "\"{piece}{piece}\"", "\".*{piece}{piece}\"", "\"{piece}.*\"", "\"{flags}.*{piece}.*\"", "\"{flags}{piece}{piece}{piece}.*\""], &[]),
    ("piece", &["{atom}", "{atom}", "{atom}{count}", "({atom}|{atom}{atom})", "({atom}{atom}){count}"], &[]),
    ("atom", &["a", "A", "t", "e", "é", " ", "AIR", "byt", "ke b", ".", "\\\\d", "\\\\w", "\\\\s", "[a-z]", "[A-Z ]", "[^a]", "[0-7]", "[aé]", "^"], &[]),
    ("count", &["*", "+", "+", "?", "«2»", "«1,3»", "«3,»"], &[]),
    ("flags", &["", "(?i)", "(?s)"], &[]),
    ("date", &["{date_field}", "{date_field}", "{date_literal}"], &[
        "{date_field}", "{date_field}", "{date_literal}", "new java.util.Date({date}.getTime() + {whole_literal})",
        "((java.util.Date) new java.sql.Date({date}.getTime()))",
    ]),
    ("decimal", &["amount", "fee", "new java.math.BigDecimal(\"{digits}\")"], &[
        "amount", "fee", "({decimal} {decimal_operator} {decimal})", "({decimal} {decimal_operator} {digits})", "{decimal}.negate()", "(amount * qty)",
    ]),
    ("field", &["{whole_field}", "{text_field}", "{date_field}", "{flag}", "price", "amount"], &[]),
    ("whole_field", &["id", "qty"], &[]),
    ("text_field", &["name", "code"], &[]),
    ("date_field", &["ordered", "shipped", "created", "updated"], &[]),
    ("date_part", &["getYear", "getMonth", "getDate", "getDay", "getHours"], &[]),
    ("flag", &["active", "paid"], &[]),
    ("literal", &["{number_literal}", "{text_literal}", "true"], &[]),
    ("number_literal", &["{whole_literal}", "{real_literal}"], &[]),
    ("whole_literal", &["{small}", "{long_literal}", "(-2)", "127", "256", "2147483647", "(-2147483648)"], &[]),
    ("long_literal", &["0L", "1L", "2L", "(-1L)", "7L", "8L", "65536L", "9007199254740993L", "9223372036854775807L", "(-9223372036854775808L)"], &[]),
    ("small", &["0", "1", "2", "3", "4", "7", "12", "(-1)"], &[]),
    ("real_literal", &["0.0", "(-0.0)", "0.05", "2.5", "7.0", "0.5f", "1e19", "9007199254740992.0"], &[]),
    ("digits", &["0", "0.05", "1", "2.50", "7.001", "92233720368547758.08"], &[]),
    ("date_literal", &[
        "new java.util.Date(0L)", "new java.util.Date()", "new java.util.GregorianCalendar(2024, 0, 1).getTime()",
        "java.sql.Timestamp.valueOf(\"2023-11-14 22:13:20.0005\")", "java.sql.Timestamp.valueOf(\"2024-03-10 03:00:00\")",
        "new java.util.Date(new java.util.Date().getTime() - 86400000L)",
    ], &[]),
    ("pattern", &[r#""[a-z ]+""#, r#"".*AIL.*""#, r#""th.*""#, r#"".*byte""#, r#"".*a.*""#, r#""\\d+""#, r#""(?i)mail""#, r#""[a-z]+ (back|byte).*""#, r#""(""#], &[]),
    ("text_test", &["equals", "equals", "equalsIgnoreCase", "startsWith", "endsWith", "contains"], &[]),
    ("list", &["java.util.Arrays.asList", "java.util.List.of"], &[]),
    ("class", &["String", "Number", "java.util.Date", "java.sql.Timestamp"], &[]),
    ("order", &["<", "<=", ">", ">=", "==", "!="], &[]),
    ("equality", &["==", "!="], &[]),
    ("eager", &["&", "|", "^", "==", "!="], &[]),
    ("whole_operator", &["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"], &[]),
    ("real_operator", &["+", "-", "*", "/", "%"], &[]),
    ("decimal_operator", &["+", "-", "*"], &[]),
    ("whole_type", &["int", "long", "short", "byte", "char"], &[]),
    ("rounding", &["abs", "floor", "ceil", "rint", "sqrt"], &[]),
    ("extreme", &["min", "max"], &[]),
];

/// The number of logical forms, which come first among those of `test`.
const LOGICAL_FORMS: usize = 9;

pub fn condition(dice: &mut Dice) -> String {
    phrase(dice, "test")
}

/// An expression of any type that a column can have.
pub fn expression(dice: &mut Dice) -> String {
    let symbol = dice.pick(&["test", "whole", "whole", "real", "real", "text", "date", "decimal"]);
    phrase(dice, symbol)
}

fn phrase(dice: &mut Dice, symbol: &str) -> String {
    let mut text = String::new();
    let depth = 1 + dice.below(4);
    expand(dice, symbol, depth, &mut text);
    text.replace('«', "{").replace('»', "}")
}

fn expand(dice: &mut Dice, symbol: &str, depth: usize, text: &mut String) {
    if symbol == "text_literal" {
        // A piece of a cell meets prefixes, suffixes and the middle too.
        let whole = dice.pick(TEXTS);
        let cut = whole.floor_char_boundary(dice.below(14));
        return text.push_str(
            &serde_json::to_string(dice.pick(&[whole, whole, &whole[..cut], &whole[cut..]]))
                .unwrap(),
        );
    }
    let (_, ends, branches) = GRAMMAR.iter().find(|(it, ..)| *it == symbol).unwrap();
    let forms = match symbol {
        _ if depth == 0 || branches.is_empty() => ends,
        "test" if depth > 1 && dice.one_in(2) => &branches[..LOGICAL_FORMS],
        "test" if depth == 1 => &branches[LOGICAL_FORMS..],
        "test" => branches,
        _ => dice.pick(&[ends, branches, branches]),
    };
    let depth = if branches.is_empty() { depth } else { depth.saturating_sub(1) };
    for (position, piece) in dice.pick(forms).split(['{', '}']).enumerate() {
        if position % 2 == 0 { text.push_str(piece) } else { expand(dice, piece, depth, text) }
    }
}
