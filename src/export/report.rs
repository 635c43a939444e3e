//! The files of a whole report, and the way back from saved JSON.

use super::origin::link_with_drawing;
use super::{Origin, formats, ioh, panel_text};
use crate::experiment::Report;
use crate::link::Link;
use crate::views;

pub(crate) const JSON_FILE: &str = "results.json";
pub(crate) const IOH_FILE: &str = "ioh.zip";

/// The report's JSON. Its link keeps the keys of `drawing` that say how it is drawn, so it reopens as it looked.
pub(crate) fn json(report: &Report, drawing: &Link) -> String {
    report.to_json_with_link(&link_with_drawing(report, drawing))
}

/// Whether the report has simulated runs to export.
pub(crate) fn has_runs(report: &Report) -> bool {
    report.bits().is_some_and(|bits| bits.results.iter().any(|result| result.simulated().is_some()))
}

/// The content of [`JSON_FILE`] or [`IOH_FILE`], if the report has it.
fn report_file(report: &Report, drawing: &Link, name: &str) -> Option<Vec<u8>> {
    match name {
        JSON_FILE => Some(json(report, drawing).into()),
        IOH_FILE if has_runs(report) => Some(ioh::archive(report.bits()?, &Origin::of(report, &report.link))),
        _ => None,
    }
}

/// One of the files that [`each_file`] writes, unless it is a bitmap.
pub(crate) fn text_file(report: &Report, drawing: &Link, name: &str) -> Option<Vec<u8>> {
    report_file(report, drawing, name).or_else(|| {
        views::panels(report, drawing).iter().find_map(|panel| {
            let format = formats(panel).iter().find(|format| format.file_name(panel) == name)?;
            panel_text(panel, *format, &Origin::of(report, drawing))
        })
    })
}

/// Hands `save` the name and content of every file that the page offers, one at a time.
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) fn each_file(
    report: &Report,
    drawing: &Link,
    save: &mut dyn FnMut(&str, &[u8]) -> std::io::Result<()>,
) -> std::io::Result<()> {
    use super::{png, svg};
    use crate::figure::Body;

    for name in [JSON_FILE, IOH_FILE] {
        report_file(report, drawing, name).map_or(Ok(()), |bytes| save(name, &bytes))?;
    }
    let (origin, panels) = (Origin::of(report, drawing), views::panels(report, drawing));
    for panel in &panels {
        for &format in formats(panel) {
            panel_text(panel, format, &origin)
                .map_or(Ok(()), |bytes| save(&format.file_name(panel), &bytes))?;
        }
    }
    // Bitmaps come last, since they alone can fail, for want of a font.
    for panel in &panels {
        if let Body::Figure(figure) = &panel.body {
            let bitmap = png::render(&svg::figure(figure, &panel.title, &origin), &origin);
            save(&super::Format::Png.file_name(panel), &bitmap.map_err(std::io::Error::other)?)?;
        }
    }
    Ok(())
}

/// The link in saved JSON. Its numbers are not read: they are computed again.
pub(crate) fn saved_link(json: &str) -> Result<Link, String> {
    #[derive(serde::Deserialize)]
    struct Saved {
        link: String,
    }
    let saved: Saved =
        serde_json::from_str(json).map_err(|error| format!("it is not Flipwise’s JSON ({error})"))?;
    Link::parse(&saved.link).map_err(|error| error.to_string())
}
