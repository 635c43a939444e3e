use flipwise::export::{Origin, csv, latex, svg};
use flipwise::figure::{Axis, Cell, Figure, Series, Style, Table};

const HOSTILE: &str = "=<b>&\"$\\x_{%}#,\u{1}";

fn origin() -> Origin {
    Origin { link: "v=1&actions=list:1,-2".to_owned(), convention: "Time counts iterations." }
}

fn figure() -> Figure {
    let series = Series::points(HOSTILE, Style::Nth(1), [0.1 + 0.2, f64::INFINITY, f64::NAN]);
    Figure::new(Axis::linear("x"), Axis::linear("y")).with(series)
}

fn records(text: &[u8]) -> Vec<Vec<String>> {
    let mut reader = ::csv::ReaderBuilder::new();
    let reader = reader.comment(Some(b'#')).has_headers(false).from_reader(text);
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
    assert!(content("desc").any(|text| text.contains("#v=1&actions=") && text.contains("iterations")));
}

#[test]
fn csv_holds_every_digit_and_no_formula() {
    let text = csv::figure(&figure(), &origin());
    assert!(String::from_utf8_lossy(&text).contains("# Link: #v=1&actions=list:1%2C-2\n"));
    let name = format!("'{HOSTILE}");
    let expected =
        [["series", "x", "y"], [&name, "0", "0.30000000000000004"], [&name, "1", "inf"], [&name, "2", ""]];
    assert_eq!(records(&text), expected);
}

#[test]
fn a_table_exports_values_to_csv_and_what_is_shown_to_latex() {
    let mut table = Table::new(["Policy", "θ"]);
    table.push([Cell::text(HOSTILE), Cell::number(-1.234_567e15)]);
    table.push([Cell::text("[a]"), Cell::Empty]);
    assert_eq!(records(&csv::table(&table, &origin()))[1][1], "-1234567000000000");
    let text = latex::table(&table, "100%", &origin());
    for part in [
        "\\caption{100\\%}",
        "{lr}",
        "Policy & ${\\theta}$ \\\\",
        "=${<}$b${>}$\\&\"\\$\\textbackslash{}x\\_\\{\\%\\}\\#,  & ${-}$1.2346${\\times}$10$^{15}$ \\\\",
        "\n{}[a] &",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}
