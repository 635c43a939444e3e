//! Tables for LaTeX, with the booktabs package.

use super::Origin;
use crate::figure::format::SUPERSCRIPTS;
use crate::figure::{Cell, Table};

/// A `table` environment that pdfLaTeX can set.
pub fn table(table: &Table, title: &str, origin: &Origin) -> String {
    let is_number = |row: &Vec<Cell>, column| matches!(row.get(column), Some(Cell::Number { .. }));
    let alignment: String = (0..table.columns.len())
        .map(|column| if table.rows.iter().any(|row| is_number(row, column)) { 'r' } else { 'l' })
        .collect();
    let mut text = origin.comment('%');
    text += "% Needs \\usepackage{booktabs}\n\\begin{table}\n\\centering\n";
    text += &format!("\\caption{{{}}}\n\\begin{{tabular}}{{{alignment}}}\n", escape(title));
    text += "\\toprule\n";
    text += &row(&mut table.columns.iter().map(String::as_str));
    text += "\\midrule\n";
    text.extend(table.rows.iter().map(|cells| row(&mut cells.iter().map(Cell::shown))));
    text + "\\bottomrule\n\\end{tabular}\n\\end{table}\n"
}

fn row(cells: &mut dyn Iterator<Item = &str>) -> String {
    let line = cells.map(escape).collect::<Vec<_>>().join(" & ");
    // The command that ends the row before would take these for its own options.
    let guard = if line.trim_start().starts_with(['[', '*', '(']) { "{}" } else { "" };
    format!("{guard}{line} \\\\\n")
}

/// Characters that LaTeX sets only in mathematics, and their commands.
const SYMBOLS: &str = "−- ∞\\infty ×\\times ±\\pm ≈\\approx ≤\\le ≥\\ge ·\\cdot →\\to << >> || \
    α\\alpha γ\\gamma ε\\varepsilon θ\\theta λ\\lambda π\\pi σ\\sigma Δ\\Delta ₀_0 √\\surd";

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut characters = text.chars().peekable();
    let raised = |c: &char| SUPERSCRIPTS.iter().position(|s| s == c).map(|at| b"0123456789-"[at]);
    while let Some(character) = characters.next() {
        if let Some(first) = raised(&character) {
            escaped.extend(['$', '^', '{', first.into()]);
            while let Some(next) = characters.peek().and_then(raised) {
                escaped.push(next.into());
                characters.next();
            }
            escaped.push_str("}$");
        } else if let Some(symbol) = SYMBOLS.split(' ').find_map(|s| s.strip_prefix(character)) {
            escaped.extend(["${", symbol, "}$"]);
        } else {
            match character {
                '\\' => escaped.push_str("\\textbackslash{}"),
                '^' => escaped.push_str("\\textasciicircum{}"),
                '~' => escaped.push_str("\\textasciitilde{}"),
                '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', character]),
                control if control.is_control() => escaped.push(' '),
                other => escaped.push(other),
            }
        }
    }
    escaped
}
