//! Random conditions in `expr` and `talend` over the columns of a random batch, and random text.

use serde_json::json;

use super::{Dice, TEXTS};

const WHOLES: &[&str] = &["0", "1", "-1", "5", "7", "24", "127", "65536", "2147483647"];
#[rustfmt::skip]
const NUMBERS: &[&str] = &["0", "-0", "2.5", "-3.5", "0.05", "7", "1e19", "-1e40", "9007199254740993", ".5", "42.0"];
const DATES: &[&str] =
    &["1970-01-01", "2023-11-14", "2023-11-14 22:13:20.0005", "2024-01-01T00:00Z"];
const ORDERS: &[&str] = &["<", "<=", ">", ">="];
const OPERATORS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
const NUMBER_FIELDS: &[&str] = &["id", "qty", "price", "ratio", "amount", "fee"];
const DATE_FIELDS: &[&str] = &["ordered", "shipped", "created", "updated"];
const TEXT_FIELDS: &[&str] = &["name", "code"];

/// A condition in `expr` that compiles.
pub fn expr_condition(dice: &mut Dice) -> String {
    expr_within(dice, 3)
}

fn expr_within(dice: &mut Dice, depth: usize) -> String {
    let inner = |dice: &mut Dice| expr_within(dice, depth - 1);
    match dice.below(if depth == 0 { 1 } else { 6 }) {
        2 => format!("{} AND {}", inner(dice), inner(dice)),
        3 => format!("{} or {}", inner(dice), inner(dice)),
        4 => format!("NOT {}", inner(dice)),
        5 => format!("({})", inner(dice)),
        _ => expr_test(dice),
    }
}

fn expr_test(dice: &mut Dice) -> String {
    let any_field = |dice: &mut Dice| {
        let fields =
            dice.pick(&[NUMBER_FIELDS, DATE_FIELDS, TEXT_FIELDS, TEXT_FIELDS, &["active"]]);
        dice.pick(fields)
    };
    let quoted = |dice: &mut Dice| format!("\"{}\"", dice.pick(TEXTS));
    let (field, text, order) = (any_field(dice), dice.pick(TEXT_FIELDS), dice.pick(ORDERS));
    let compare = dice.pick(&["=", "!=", order]);
    let text_operator =
        dice.pick(&["Starts With", "Ends With", "Like", "Equals Ignore Case", "Is Date"]);
    match dice.below(14) {
        0 => format!("{} {order} {}", dice.pick(NUMBER_FIELDS), dice.pick(NUMBERS)),
        1 => format!("{}{compare}{}", dice.pick(NUMBER_FIELDS), dice.pick(WHOLES)),
        2 => format!("{}{compare}[{}]", dice.pick(NUMBER_FIELDS), dice.pick(NUMBER_FIELDS)),
        3 => format!("{}{compare}{}", dice.pick(DATE_FIELDS), dice.pick(DATES)),
        4 => format!("{}{compare}[{}]", dice.pick(DATE_FIELDS), dice.pick(DATE_FIELDS)),
        5 => format!("{text}{compare}{}", quoted(dice)),
        6 => format!("{text}{compare}{}", dice.pick(NUMBERS)),
        7 => format!("{text}{compare}[{field}]"),
        8 => format!("{field} {text_operator} [{text}]"),
        9 if text_operator != "Is Date" => format!("{field} {text_operator} {}", quoted(dice)),
        10 => format!(
            "{field} Like {}",
            dice.pick(&["%", "a%", "%R", "%A%", "_", "a_b", "%a%e_", "_%7"])
        ),
        11 => match dice.below(4) {
            0 => format!("{text} In List {},{}, AIR", quoted(dice), quoted(dice)),
            1 => format!("{} In List 1,2,{}", dice.pick(NUMBER_FIELDS), dice.pick(WHOLES)),
            2 => format!("active{compare}{}", dice.pick(&["true", "N", "[paid]"])),
            _ => format!(
                "{field} Matchs Pattern {}",
                dice.pick(&[".*", "\\d+", "(a|A).*", "[code]"])
            ),
        },
        _ => {
            let test = ["Null", "Not Null", "Number", "Not Number", "Letter", "Date yyyy"];
            format!("{field} Is {}", dice.pick(&test))
        }
    }
}

/// A tFilterRow's JSON that compiles.
pub fn talend_condition(dice: &mut Dice) -> String {
    #[rustfmt::skip]
    const ADVANCED: &[&str] = &[
        "StringHandling.LEN(input_row.name) > 3", "!Relational.ISNULL(row1.qty) && row1.qty > 5",
        "StringHandling.UPCASE(input_row.code).startsWith(\"A\")", "\"a\".equals(StringHandling.TRIM(input_row.name))",
        "Relational.NOT(input_row.active)", "TalendDate.compareDate(input_row.ordered, input_row.created) < 0",
        "TalendDate.diffDate(input_row.shipped, input_row.ordered, \"MM\") > 0", "Mathematical.ABS(input_row.price) > 1",
        "StringHandling.INDEX(input_row.name, input_row.code) > 0",
    ];
    let conditions: Vec<_> = (0..dice.below(4)).map(|_| simple(dice)).collect();
    let advanced = dice.one_in(2).then(|| dice.pick(ADVANCED));
    json!({"logical_op": dice.pick(&["and", "or"]), "conditions": conditions, "advanced": advanced})
        .to_string()
}

fn simple(dice: &mut Dice) -> serde_json::Value {
    let (text, literal) =
        (dice.pick(TEXT_FIELDS), rowsplit_frontend::java::quoted(dice.pick(TEXTS)));
    let (mut operator, equality) = (dice.pick(OPERATORS), dice.pick(&["==", "!="]));
    let (column, function, value) = match dice.below(11) {
        0 => (dice.pick(NUMBER_FIELDS), "none", dice.pick(WHOLES)),
        1 => (
            dice.pick(&["price", "ratio"]),
            "none",
            dice.pick(&["0", "0.0", "-0.0", "2.5", "\"7\""]),
        ),
        2 => (dice.pick(NUMBER_FIELDS), "none", dice.pick(&["input_row.qty", "input_row.price"])),
        3 => (dice.pick(&["qty", "price"]), "absolute_value", dice.pick(WHOLES)),
        4 => (text, dice.pick(&["none", "lower_case", "upper_case"]), &*literal),
        5 => {
            (text, dice.pick(&["lower_case_first", "upper_case_first"]), dice.pick(&["'a'", "'T'"]))
        }
        6 => (text, "length", dice.pick(WHOLES)),
        7 => (dice.pick(DATE_FIELDS), "none", dice.pick(&["new Date(0)", "input_row.shipped"])),
        8 => ("active", "none", dice.pick(&["true", "input_row.paid"])),
        other => {
            operator = equality;
            if other == 9 {
                (text, "match", "\"[a-z]+\"")
            } else {
                (dice.pick(NUMBER_FIELDS), "none", "null")
            }
        }
    };
    json!({"column": column, "function": function, "operator": operator, "value": value})
}

/// A condition with some pieces cut out and others put in, which seldom compiles.
pub fn damaged(dice: &mut Dice, condition: &str) -> String {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "(", ")", "[", "]", "\"", "'", "“", ",", " AND ", " or ", "NOT ", "&&", "=", "==", "<", " In List ", " Like ", "é",
        "\\", "FROM_ARGUMENT(", "FROM_CONFIG(x)", "{", "}", "//", "\n", "null", ".", "context.", "\u{FEFF}", "1e999999999999",
    ];
    let mut text = condition.to_owned();
    for _ in 0..=dice.below(3) {
        let start = text.floor_char_boundary(dice.below(256) * text.len() / 255);
        let end = text.ceil_char_boundary(start + dice.below(4));
        text.replace_range(start..end, dice.pick(PIECES));
    }
    text
}
