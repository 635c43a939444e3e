use std::collections::BTreeMap;

use super::{Origin, csv, latex, svg};
use crate::experiment::{Experiment, Report};
use crate::export;
use crate::figure::{Axis, Cell, Figure, Series, Style, Table};
use crate::link::Link;

const HOSTILE: &str = "=<b>&\"$\\x_{%}#,\u{1}";

fn origin() -> Origin {
    Origin {
        link: "v=2&actions=list:1,-2;3".to_owned(),
        subject: "OneMax with n = 3".to_owned(),
        convention: "time counts iterations",
        is_partial: false,
    }
}

fn report(link: &str) -> Report {
    Experiment::parse(link).unwrap().run().unwrap()
}

fn file(link: &str, name: &str) -> String {
    String::from_utf8(export::text_file(&report(link), &Link::parse(link).unwrap(), name).unwrap()).unwrap()
}

fn figure() -> Figure {
    let series = Series::points(HOSTILE, Style::Nth(1), [0.1 + 0.2, f64::INFINITY, f64::NAN]);
    Figure::new(Axis::linear("x"), Axis::linear("y")).with(series)
}

fn records(text: &[u8]) -> Vec<Vec<String>> {
    let mut reader = ::csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).from_reader(text);
    reader.into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn svg_is_well_formed_and_keeps_text_as_text() {
    let text = svg::figure(&figure(), HOSTILE, &origin());
    let document = roxmltree::Document::parse(&text).unwrap();
    let content = |tag: &'static str| {
        document.descendants().filter(move |node| node.has_tag_name(tag)).filter_map(|n| n.text())
    };
    let printable = HOSTILE.trim_end_matches('\u{1}');
    assert!(content("text").any(|text| text.trim() == printable));
    assert!(content("title").eq([printable]));
    assert!(content("desc").any(|text| text.contains("#v=2&actions=") && text.contains("iterations")));
}

#[test]
fn csv_holds_every_digit_and_no_formula() {
    let text = csv::figure(&figure(), &origin());
    assert!(text.starts_with("\u{feff}".as_bytes()));
    let (name, about) = (format!("'{HOSTILE}"), origin().about().join(". "));
    let expected = [
        ["series", "x", "y", "link", "about"],
        [&name, "0", "0.30000000000000004", "v=2&actions=list:1,-2%3B3", &about],
        [&name, "1", "inf", "", ""],
        [&name, "2", "", "", ""],
    ];
    assert_eq!(records(&text), expected);
}

#[test]
fn csv_keeps_names_from_becoming_dates_and_gives_percentages_their_sign() {
    let mut table = Table::new(["Policy", "Gap"]);
    assert_eq!(records(&csv::table(&table, &origin()))[1][2], "v=2&actions=list:1,-2%3B3");
    table.push([Cell::text("1/20"), Cell::percent(0.25)]);
    table.push([Cell::text("1/n"), Cell::percent(f64::INFINITY)]);
    let records = records(&csv::table(&table, &origin()));
    let data: Vec<_> = records.iter().map(|record| &record[..2]).collect();
    assert_eq!(data, [["Policy", "Gap (%)"], ["'1/20", "25"], ["1/n", "inf"]]);
}

#[test]
fn a_table_exports_values_to_csv_and_what_is_shown_to_latex() {
    let mut table = Table::new(["Policy", "θ"]);
    table.push([Cell::text(HOSTILE), Cell::number(-1.234_567e15)]);
    table.push([Cell::text("[a] 中"), Cell::Empty]);
    assert_eq!(records(&csv::table(&table, &origin()))[1][1], "-1234567000000000");
    let text = latex::table(&table, "100%", "Why.", &origin());
    for part in [
        "100\\%. OneMax with $n$ = 3. Why.}",
        "{@{}lr@{}}",
        "Policy & ${\\theta}$ \\\\",
        "=${<}$b${>}$\\&\"\\$\\textbackslash{}x\\_\\{\\%\\}\\#, ",
        "${-}$1.2346${\\times}$10$^{1}{}^{5}$ \\\\",
        "\n{}[a] [U+4E2D] &",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn the_papers_table_is_set_in_one_piece() {
    let text = file("actions=paper&policy=1/n&policy=1/(s+1)&runs=2", "summary.tex");
    assert!(text.contains("Paper's") && !text.contains("continued"), "{text}");
}

#[test]
fn latex_sets_formulas_as_mathematics() {
    for (name, source) in [
        ("1/(s+1)", "$1/(s+1)$"),
        ("2^-s*n^(1/2)", "$2{}^{-s}\\cdot n{}^{1/2}$"),
        ("ln(n)/sqrt(2*n)", "$\\ln (n)/\\sqrt{2\\cdot n}$"),
        ("if(s<=3,1,1e-2)", "$\\mathrm{if}(s\\le 3,1,\\mathrm{1e{-}2})$"),
        ("Q-learning (prior 1/n)", "Q-learning (prior $1/n$)"),
    ] {
        let text = latex::table(&Table::new(["Policy"]), name, "", &origin());
        assert!(text.contains(&format!("\\caption[{{{source}}}]")), "{text}");
    }
}

#[test]
fn every_format_says_that_a_result_is_partial() {
    let (table, partial) = (Table::new(["Policy", "Gap"]), Origin { is_partial: true, ..origin() });
    let visible = |origin: &Origin| {
        let tex = latex::table(&table, "Title", "", origin);
        [
            String::from_utf8(csv::figure(&figure(), origin)).unwrap(),
            tex.lines().filter(|line| !line.starts_with('%')).collect(),
            svg::figure(&figure(), "Title", origin).split_once("</desc>").unwrap().1.to_owned(),
        ]
    };
    assert!(visible(&partial).iter().all(|text| text.contains("Partial results")));
    assert!(!visible(&origin()).concat().contains("Partial"));
}

#[test]
fn files_in_evaluations_say_so_and_reopen_so() {
    let link = "n=9&lambda=2&unit=evaluations";
    for name in ["summary.csv", "summary.tex", "value.svg"] {
        let text = file(link, name);
        assert!(
            text.contains("times count evaluations") && text.contains("(1+2) EA on OneMax with n = 9"),
            "{text}"
        );
    }
    assert_eq!(export::saved_link(&file(link, "results.json")), Ok(Link::parse(link).unwrap()));
}

#[test]
fn an_export_names_the_link_that_draws_it_again() {
    let link = Link::parse("view=lab&n=9&unit=evaluations&title=Secret").unwrap();
    assert_eq!(Origin::of(&report("n=9"), &link).link, "v=2&n=9&unit=evaluations");
}

#[test]
fn saved_json_gives_back_its_link_and_anything_else_is_refused() {
    let report = report("n=9&policy=1/(s+1)");
    assert_eq!(export::saved_link(&report.to_json()), Ok(report.link));
    for (text, cause) in [("", "EOF"), ("{}", "link"), (r#"{"link": "v=3"}"#, "version")] {
        assert!(export::saved_link(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn no_two_files_of_a_report_share_a_name() {
    for text in [
        "n=8&problem=jump:2&policy=1/n&runs=5&show=loss&show=choices&show=distribution&objective=budget:5\
         &learner=value-iteration&learner=q-learning&budget=1000&sweep=n:4:8:2",
        "problem=moving-peak&steps=20&learner=qbea&sweep=bias:20",
    ] {
        let mut counts = BTreeMap::new();
        for panel in crate::views::panels(&report(text), &Link::default()) {
            for format in export::formats(&panel) {
                *counts.entry(format.file_name(&panel)).or_insert(0) += 1;
            }
        }
        assert!(counts.len() > 15 && counts.values().all(|&count| count == 1), "{counts:?}");
    }
}
