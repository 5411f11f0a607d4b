//! `--dialect expr`, `--dialect talend` and `--from`.

use crate::scratch::Scratch;

/// The first cell of each row that matches.
#[track_caller]
fn matched(scratch: &Scratch, arguments: &[&str]) -> String {
    let rows = scratch.run(&[&["filter"], arguments].concat()).success();
    rows.lines()
        .skip(1)
        .filter_map(|row| row.split([',', ';']).next())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_examples_of_the_expression_filter_hold() {
    let scratch = Scratch::new();
    scratch
        .write("shop.daily.conf", "city_name = Bandung\r\nfilter_expression=name Like John\r\n")
        .write(
            "in.csv",
            "id,name,city,price,salary,average,item,phone,department,hired_date,supervisor\n\
         1,Arif,Jakarta,2500,300,2000,A4,555-0122,Sales,2021/03/09,ARIF\n\
         2,John,Bandung,1200,3000,2000,B4,555-122,,,Siti\n\
         3,Siti Aminah,Jakarta,3000,2999,3000,C5,0122,Legal,2021/02/30,John\n",
        );
    let settings = "--dialect expr --workflow shop.daily --var city_name=Jakarta --var filter_expression=price>2500";
    for (condition, expected) in [
        ("city=Jakarta AND price>2000", "1 3"),
        ("city=Jakarta", "1 3"),
        ("name!=John", "1 3"),
        ("salary<3000", "1 3"),
        ("salary<=300", "1"),
        ("price>1500", "1 3"),
        ("price>=1500", "1 3"),
        ("department Is Not Null", "1 3"),
        ("hired_date Is Null", "2"),
        ("city In List Jakarta,Hanoi,Kuala Lumpur", "1 3"),
        ("city Starts With Jak", "1 3"),
        ("phone Ends With 0122", "1 3"),
        ("name Like Arif", "1"),
        (r"name Matchs Pattern .+\s+.+", "3"),
        ("name Equals Ignore Case john", "2"),
        ("id Is Number", "1 2 3"),
        ("id Is Not Number", ""),
        ("id Is Letter", ""),
        ("hired_date Is Date yyyy/MM/dd", "1"),
        ("city=Jakarta OR city=Bandung", "1 2 3"),
        ("NOT city=Jakarta", "2"),
        ("(city=Jakarta OR price>2500) AND item Ends With 4", "1"),
        ("price>30", "1 2 3"),
        ("name Equals Ignore Case John", "2"),
        ("price>[average]", "1"),
        ("name Equals Ignore Case [supervisor]", "1"),
        ("(city=Alberta OR price>2.5) AND item Ends With 4", "1 2"),
        ("(city=FROM_ARGUMENT(city_name) OR price>2.5) AND item Ends With 4", "1 2"),
        ("(city=FROM_CONFIG(city_name) OR price>2.5) AND item Ends With 4", "1 2"),
        ("city=FROM_CONFIG(city_name)", "2"),
        ("FROM_ARGUMENT(filter_expression)", "3"),
        ("FROM_CONFIG(filter_expression)", "2"),
    ] {
        let arguments: Vec<_> = settings.split(' ').chain([condition, "in.csv"]).collect();
        assert_eq!(matched(&scratch, &arguments), expected, "{condition}");
    }
    scratch.run(&["filter", "city=Jakarta AND price>2000", "in.csv"]).fails(2, "--dialect expr");
}

#[test]
fn both_scenarios_of_tfilterrow_give_its_flows_and_counters() {
    let scratch = Scratch::new();
    scratch.write(
        "in.csv",
        "LastName;Gender;Age;City\nVan Buren;M;73;Chicago\nAdams;M;40;Albany\nJefferson;F;66;New York\n\
         Adams;M;9;Albany\nJefferson;M;30;Chicago\nCarter;F;26;Chicago\nHarrison;M;40;New York\n\
         Roosevelt;F;15;Chicago\nMonroe;M;8;Boston\nArthur;M;20;Albany\nPierce;M;18;New York\n\
         Quincy;F;83;Albany\nMcKinley;M;70;Boston\nCoolidge;M;4;Chicago\nMonroe;M;60;Chicago\n",
    );
    let simple = r#""conditions": [
        {"column": "LastName", "function": "length", "operator": "<", "value": "9"},
        {"column": "Gender", "operator": "==", "value": "\"M\""},
        {"column": "Age", "operator": ">", "value": "10"}, {"column": "Age", "operator": "<", "value": "80"}]"#;
    let advanced = r#", "advanced": "input_row.City.equals(\"Chicago\") || input_row.City.equals(\"New York\")""#;
    for (more, accepted) in
        [("", "Adams Harrison Arthur Pierce McKinley Monroe"), (advanced, "Harrison Pierce Monroe")]
    {
        let condition = format!("{{{simple}{more}}}");
        let outputs = "--dialect talend -o - --no-match reject.csv --stats stats.json".split(' ');
        assert_eq!(
            matched(&scratch, &outputs.chain([&*condition, "in.csv"]).collect::<Vec<_>>()),
            accepted
        );
        let message =
            r#"66;New York;" LastName.length() < 9 failed|Gender.compareTo(""M"") == 0 failed""#;
        assert!(scratch.read("reject.csv").contains(message), "{}", scratch.read("reject.csv"));
        let stats: serde_json::Value = serde_json::from_str(&scratch.read("stats.json")).unwrap();
        let count = accepted.split(' ').count();
        assert_eq!(
            [&stats["NB_LINE"], &stats["NB_LINE_OK"], &stats["NB_LINE_REJECTED"]],
            [15, count, 15 - count]
        );
    }
}

#[test]
fn under_talend_an_empty_cell_is_empty_text_or_a_null_number() {
    let scratch = Scratch::new();
    let run = |condition| matched(&scratch, &["--dialect", "talend", condition, "orders.csv"]);
    assert_eq!(run("input_row.city.isEmpty()"), "7");
    assert_eq!(run("input_row.qty == null || input_row.qty > 30"), "4 8");
}

#[test]
fn from_takes_the_place_of_the_condition() {
    let scratch = Scratch::new();
    assert_eq!(matched(&scratch, &["--from", "orders.item", "orders.csv"]), "6 10");
    assert_eq!(matched(&scratch, &["orders.csv", "--from", "orders.ktr"]), "5 9");
    let follow_up = ["--from", "orders.hpl", "--transform", "to follow up"];
    assert_eq!(matched(&scratch, &[&follow_up[..], &["orders.csv"]].concat()), "4 8");
    scratch.run(&["filter", "--from", "orders.ktr", "people.csv", "--count"]).fails(1, "n/a");
    let report = scratch.run(&["check", "--from", "orders.ktr"]).success();
    assert!(report.contains("price > 300.0") && report.contains("price  Number"), "{report}");
    scratch.run(&["filter", "--from", "orders.csv", "orders.csv"]).fails(2, "it is not XML");
    scratch.run(&["filter", "--from", "absent.hpl", "orders.csv"]).fails(2, "absent.hpl");
    scratch.run(&["filter", "orders.hpl", "orders.csv"]).fails(2, "--from");
}
