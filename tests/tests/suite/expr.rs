//! The `expr` dialect.

use arrow_array::cast::AsArray;
use arrow_array::*;
use rowsplit::{CellFormat, Dialect, Filter, Limits, Options};
use rowsplit_frontend::expr::lexer::tokens;
use rowsplit_frontend::expr::{OPERATORS, Operator};
use rowsplit_tests::random::{self, Dice, dialects};
use rowsplit_tests::{batch, cells, check_lines, differential, outcomes, outcomes_with};

fn options() -> Options {
    Options::default().dialect(Dialect::Expr)
}

fn texts(values: &[&str]) -> RecordBatch {
    batch! { "t": values.iter().map(Some).chain([Some(&""), None]).collect::<StringArray>() }
}

#[test]
fn the_examples_of_the_expression_filter_hold_on_cells_and_on_typed_columns() {
    let text = cells(
        CellFormat::Csv,
        "id|name|city|price|salary|average|item|phone|department|hired_date|supervisor
         1|Arif|Jakarta|2500|300|2000|A4|555-0122|Sales|2021/03/09|ARIF
         2|John|Bandung|1200|3000|2000|B4|555-122|||Siti
         3|Siti Aminah|Jakarta|3000|2999|3000|C5|0122|Legal|2021/02/30|John",
    );
    let typed = ["id", "price", "salary", "average"].iter().fold(text.clone(), |batch, name| {
        let index = batch.schema().index_of(name).unwrap();
        let (schema, mut columns, _) = batch.into_parts();
        columns[index] = arrow_cast::cast(&columns[index], &arrow_schema::DataType::Int64).unwrap();
        let names = schema.fields().iter().map(|it| it.name());
        RecordBatch::try_from_iter(names.zip(columns)).unwrap()
    });
    let options = (options().variable("city_name", "Jakarta").config("city_name", "Bandung"))
        .variable("filter_expression", "city=Jakarta AND price>2500")
        .config("filter_expression", "name Like John");
    for batch in [text, typed] {
        check_lines(
            &batch,
            &options,
            r"
            TFT <- city=Jakarta AND price>2000
            TFT <- city=Jakarta
            TFT <- name!=John
            TFT <- salary<3000
            TFF <- salary<=300
            TFT <- price>1500
            TFT <- price>=1500
            TFT <- department Is Not Null
            FTF <- hired_date Is Null
            TFT <- city In List Jakarta,Hanoi,Kuala Lumpur
            TFT <- city Starts With Jak
            TFT <- phone Ends With 0122
            TFF <- name Like Arif
            FFT <- name Matchs Pattern .+\s+.+
            FTF <- name Equals Ignore Case john
            TTT <- id Is Number
            FFF <- id Is Not Number
            FFF <- id Is Letter
            TFF <- hired_date Is Date yyyy/MM/dd
            TTT <- city=Jakarta OR city=Bandung
            FTF <- NOT city=Jakarta
            TFF <- (city=Jakarta OR price>2500) AND item Ends With 4
            TTT <- price>30
            FTF <- name Equals Ignore Case John
            TFF <- price>[average]
            TFF <- name Equals Ignore Case [supervisor]
            TTF <- (city=Alberta OR price>2.5) AND item Ends With 4
            TTF <- (city=FROM_ARGUMENT(city_name) OR price>2.5) AND item Ends With 4
            TTF <- (city=FROM_CONFIG(city_name) OR price>2.5) AND item Ends With 4
            FFT <- FROM_ARGUMENT(filter_expression)
            FTF <- FROM_CONFIG(filter_expression)
        ",
        );
    }
}

#[test]
fn a_bare_value_runs_to_a_connective_that_a_condition_follows() {
    let batch = cells(
        CellFormat::Csv,
        "place|unit price|not
         Trinidad and Tobago|1|1
         OR|2|0
         Congo (DRC)|3|0
         it's, \"so\"|4|0",
    );
    check_lines(
        &batch,
        &options(),
        r#"
        TFFF <- place=Trinidad and Tobago
        TFFF <-   place  =  Trinidad and Tobago   and  [unit price] < 2
        TTFF <- place=OR OR place=Trinidad and Tobago
        FTFF <- place In List WA, OR AND NOT not=1
        FFTF <- (place=Congo (DRC))
        FTTF <- (place=Congo (DRC))OR(place=OR)
        FFFT <- place="it's, ""so"""
        FTFT <- place in list 'it''s, "so"' , “OR”
        FFTF <- (place Matches Pattern .*[(]\w+\))
        FTFF <- place MATCHS  PATTERN [A-Z]+
        TTFF <- not=1 OR place=OR AND [unit price]=2
        FTFF <- (not=1 OR place=OR) AND [unit price]=2
        FFTT <- NOT not=1 AND NOT NOT NOT place=OR
        write [unit price] <- unit price>2
        write [unit price] <- place=OR AND unit price>2
        write NOT place Like <- place not like OR
        did you mean [unit price] <- unitprice>2
        there is no field `plaec` <- not=1 AND plaec=OR
        expected an operator after the field `place` <- not=1 AND place Contains O
        did you mean `Starts With` <- place StartsWith O
        write `=`; for a Java condition, pass `--dialect java` <- place=="OR"
        write `AND` <- place=OR&&not=1
        --dialect java <- place.equals("OR")
        --dialect talend <- input_row.place != null
        --dialect talend <- {"conditions": []}
        `=` needs a value <- place= AND not=1
        a list has no brackets <- place In List (OR, WA)
        the closing quote is missing <- (place="OR)
        expected `AND` or `OR`, found `x` <- place Is Null x
        expected a field after `AND` <- place Is Null AND
        this `(` is not closed <- (place=OR
        this `)` closes nothing <- place=:)
        this pattern is not valid <- place Matchs Pattern a**
        this pattern is not valid <- place Is Date yyyy-qq
    "#,
    );
    assert!(outcomes_with(" ", &batch, &options()).contains("the condition is empty"));
    assert!(outcomes("place=OR AND not>0", &batch).contains("--dialect expr"));
    for doubtful in ["place=OR AND", "place=x or place", "place!=null", "place=''"] {
        let filter = Filter::with_options(doubtful, &batch.schema(), &options()).unwrap();
        assert_eq!(filter.warnings().len(), 1, "{doubtful}");
    }
}

#[test]
fn text_is_a_number_only_where_it_is_ordered_against_one() {
    let batch = texts(&["10", "9", "010.0", " 1e1", "ten", "-.5", "9007199254740993", "1e", "NaN"]);
    check_lines(
        &batch,
        &options(),
        r#"
        TFFFFFFFFFF <- t=10
        FTTTTTTTTTT <- t!=10
        TFTTFFTFFFF <- t>=10
        FTFFFTFFFFF <- t<10
        FFFFFFTFFFF <- t>9007199254740992
        TTTTFTTFFFF <- t<1e999999999999999999999
        TFTTFTFTFFF <- t<"9"
        TTTTFTTFFFF <- t Is Number
        FFFFTFFTTTT <- t Is Not Number
        FFFFFFFFFTT <- t Is Null
        FFFFTFFFTFF <- t Is Letter
        TTTTTTTTTFF <- t Like %
        TTTTTTTTTFF <- t Matchs Pattern .*
        TTTTTTTTTFF <- t=[t]
        FFFFFFFFFFF <- t=""
    "#,
    );
    let pairs = cells(CellFormat::Csv, "a|b\n9|10\n9|10x\n1.0|1\n|\nb|a");
    check_lines(&pairs, &options(), "TFFFF <- a<[b] \n TFTFF <- a<=[b] \n TTTTT <- a!=[b]");
    let local = cells(CellFormat::CsvDecimalComma, "a\n2,75\n1.234,5\n2\nn/a");
    check_lines(&local, &options(), "TTFF <- a>2.5 \n TTTF <- a Is Number");
    let json = cells(CellFormat::Json, "a\n7\n\"7\"\n\"\"\ntrue");
    check_lines(&json, &options(), "TTFF <- a=7 \n TTFF <- a>6 \n FFTF <- a Is Null");
}

#[test]
fn a_typed_field_decides_what_is_compared() {
    let batch = batch! {
        "qty": Int32Array::from(vec![Some(2), Some(3), Some(-3), None]),
        "ratio": Float32Array::from(vec![Some(0.1), Some(3.0), Some(f32::NAN), None]),
        "amount": Decimal128Array::from(vec![Some(150), Some(300), Some(1), None])
            .with_precision_and_scale(9, 2).unwrap(),
        "day": Date32Array::from(vec![Some(0), Some(19_791), Some(19_792), None]),
        "paid": BooleanArray::from(vec![Some(true), Some(false), Some(true), None]),
        "text": StringArray::from(vec![Some("02"), Some("2024-03-09"), Some("-3"), None]),
    };
    check_lines(
        &batch,
        &options(),
        r#"
        FTFF <- qty>2.5
        FFTF <- qty<=-2.5
        TFTF <- qty<2.5
        TTTF <- qty<1e30
        TTFF <- qty In List 2.0, "3", +7
        FTTT <- qty!=2
        FTTF <- qty Ends With 3
        TFFF <- ratio=0.1
        TTFF <- ratio Is Number
        TFFF <- amount=1.5
        FTFF <- amount=[qty]
        FTFF <- qty=[ratio]
        TFTF <- qty=[text]
        FFTF <- text=[qty]
        FFTF <- day>2024-03-09
        FTFF <- day=[text]
        FTTF <- day Starts With 2024-03
        TTTF <- day Is Date dd.MM.yy
        TFTF <- paid=yes
        `qty` is a number, and `many` is not <- qty=many
        `qty` is a whole number <- qty=2.5
        `day` is a date <- day<soon
        `paid` is true or false <- paid=perhaps
        cannot be compared <- day>[qty]
    "#,
    );
    let declared = options().column_type("zip", "Integer").column_type("on", "Date:dd/MM/yyyy");
    let batch = cells(CellFormat::Csv, "zip|on\n00420|01/02/2024\n420|02/01/2024");
    check_lines(
        &batch,
        &declared,
        "TT <- zip=420 \n TF <- zip Starts With 00 \n TF <- on>15/01/2024",
    );
}

#[test]
fn a_reference_is_a_value_or_a_whole_condition_and_never_a_part_of_one() {
    let batch = texts(&["a", "b", "a OR t=b", "FROM_CONFIG(x)"]);
    let options = [
        ("attack", "a OR t=b"),
        ("list", "b, a"),
        ("either", "t=a OR t=b"),
        ("breakout", "t=x) OR (t=a"),
        ("nested", "NOT FROM_ARGUMENT(either)"),
        ("inert", "FROM_CONFIG(x)"),
        ("loop", "FROM_ARGUMENT(loop)"),
        ("bomb", "FROM_ARGUMENT(bomb) OR FROM_ARGUMENT(bomb)"),
        ("b", "b"),
    ];
    let options =
        options.iter().fold(self::options(), |all, (name, value)| all.variable(*name, *value));
    check_lines(
        &batch,
        &options,
        r#"
        FFTFFF <- t=FROM_ARGUMENT(attack)
        FFFTFF <- t=from_argument( inert )
        FFFTFF <- t="FROM_CONFIG(x)"
        TTFFFF <- t In List FROM_ARGUMENT(list)
        FTTFFF <- t Like %FROM_ARGUMENT(b)
        FTFFFF <- FROM_ARGUMENT(either) AND t=b
        FFTTTT <- FROM_ARGUMENT(nested)
        closes nothing <- t=b AND FROM_ARGUMENT(breakout)
        refers to itself <- FROM_ARGUMENT(loop)
        refers to itself <- FROM_ARGUMENT(bomb)
        did you mean `list` <- t=FROM_ARGUMENT(lst)
        the configuration has no `x` <- FROM_CONFIG(x)
    "#,
    );
}

#[test]
fn reasons_are_the_terms_that_failed() {
    let batch = cells(CellFormat::Csv, "a|b\n1|x\n5|y");
    let filter =
        Filter::with_options("a>2 AND NOT (b=x OR b=y)", &batch.schema(), &options()).unwrap();
    let reasons = filter.reasons(&batch, &filter.select(&batch).unwrap()).unwrap();
    let expected = ["a>2 failed; NOT (b=x OR b=y) failed", "NOT (b=x OR b=y) failed"];
    assert_eq!(reasons, StringArray::from(expected.to_vec()));
}

#[test]
fn long_conditions_work_and_deep_ones_are_refused() {
    let batch = texts(&["v7", "x"]);
    let chain: Vec<_> = (0..5_000).map(|it| format!("t=v{it}")).collect();
    assert_eq!(outcomes_with(&chain.join(" OR "), &batch, &options()), "TFFF");
    assert_eq!(outcomes_with(&("NOT ".repeat(20_000) + "t=x"), &batch, &options()), "FTFF");
    let deep = |depth| format!("{}t=x{}", "NOT (".repeat(depth), ")".repeat(depth));
    assert_eq!(outcomes_with(&deep(500), &batch, &options()), "FTFF");
    assert!(outcomes_with(&deep(20_000), &batch, &options()).contains("limit of 500"));
    let small = options().limits(Limits { condition_bytes: 100, ..Limits::default() });
    let refusal = outcomes_with("t=FROM_ARGUMENT(x)", &batch, &small.variable("x", "y".repeat(99)));
    assert!(refusal.contains("limit of 100 bytes"));
}

#[test]
fn the_manual_lists_each_operator_as_the_table_does() {
    let manual = include_str!("../../../docs/expr.md");
    assert_eq!(OPERATORS.len(), 18);
    for operator @ Operator { documentation, example, .. } in OPERATORS {
        let line = format!("| `{}` | {documentation} | `{example}` |", operator.name());
        assert!(manual.contains(&line), "{line}");
    }
    let people = include_str!("../../../examples/people.csv").replace(',', "|");
    for Operator { example, .. } in OPERATORS {
        let outcomes = outcomes_with(example, &cells(CellFormat::Csv, &people), &options());
        assert!(outcomes.contains('T') && outcomes.contains('F'), "{example}: {outcomes}");
    }
}

#[test]
fn generated_code_agrees_with_the_evaluator_and_never_throws() {
    for seed in 0..400 {
        let dice = &mut Dice::seeded(seed);
        let (condition, batch) = (dialects::expr_condition(dice), random::batch(dice));
        let options = options().timezone(dice.pick(&["UTC", "America/New_York"]));
        differential::check(&condition, &batch, &options);
        let filter = Filter::with_options(&condition, &batch.schema(), &options).unwrap();
        filter.select(&batch).unwrap_or_else(|error| panic!("{condition}: {error}"));
    }
}

#[test]
fn like_and_numbers_agree_with_their_java_twins() {
    let dice = &mut Dice::seeded(1);
    let mut word =
        |pieces: &[&str]| (0..=dice.below(5)).map(|_| dice.pick(pieces)).collect::<String>();
    let words = batch! { "t": (0..300).map(|_| Some(word(&["a", "b", "ab", "é", "😀", "\n"]))).collect::<StringArray>() };
    for _ in 0..100 {
        let pattern =
            word(&["a", "b", "é", "%", "_"]) + &word(&["%", "_"])[..1] + &word(&["a", ""]);
        let twin = format!("t.matches(\"(?s){}\")", pattern.replace('%', ".*").replace('_', "."));
        let actual = outcomes_with(&format!("t Like {pattern}"), &words, &options());
        assert_eq!(actual, outcomes(&twin, &words), "{pattern}");
        let with_pattern = batch! { "t": words["t"].as_string::<i32>().clone(), "p": StringArray::from(vec![&*pattern; 300]) };
        assert_eq!(actual, outcomes_with("t Like [p]", &with_pattern, &options()), "{pattern}");
    }
    let mut number = || {
        let (whole, fraction) = (word(&["0", "1", "9", "0000000001"]), word(&["0", "", "5"]));
        let [sign, exponent] =
            [["-", "", "+"], ["e-2", "", "E1"]].map(|it| it[word(&["a"]).len() % 3]);
        format!("{sign}{whole}.{fraction}{exponent}")
    };
    let numbers: Vec<_> = (0..200).map(|_| number()).collect();
    let batch = batch! { "t": StringArray::from(numbers.clone()) };
    for (bound, op) in numbers[..60].iter().zip(["<", "<=", ">", ">="].iter().cycle()) {
        let twin =
            format!("new java.math.BigDecimal(t) {op} new java.math.BigDecimal(\"{bound}\")");
        assert_eq!(
            outcomes_with(&format!("t{op}{bound}"), &batch, &options()),
            outcomes(&twin, &batch)
        );
    }
}

#[test]
fn any_text_has_tokens_that_cover_it_and_compiles_or_is_refused() {
    let columns = rowsplit_runtime::columns(random::batch(&mut Dice::seeded(0)).schema().fields());
    let settings = rowsplit_frontend::Settings { dialect: Dialect::Expr, ..Default::default() };
    for seed in 0..5_000 {
        let dice = &mut Dice::seeded(seed);
        let condition = dialects::expr_condition(dice);
        let text = dialects::damaged(dice, &condition);
        let covered: String = tokens(&text).iter().map(|it| it.span.text(&text)).collect();
        let visible =
            |text: &str| text.replace(|it: char| it.is_whitespace() || it == '\u{FEFF}', "");
        assert_eq!(visible(&covered), visible(&text));
        if let Err(refusal) = rowsplit_frontend::compile(&text, &columns, &settings) {
            let span = refusal.diagnostic.span;
            assert!(refusal.source.get(span.start..span.end).is_some(), "{text}");
        }
    }
}
