//! Hands a scene to plotters.

use plotters::element::{
    Circle, DashedPathElement, Drawable, PathElement, PointCollection, Polygon, Rectangle, Text,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, FontTransform, RGBAColor, TextStyle};
use plotters_backend::{BackendCoord, DrawingBackend, DrawingErrorKind};

use super::{Align, Point, Scene, Shape};
use crate::figure::Colour;

/// Back-end units to a CSS pixel. plotters' coordinates are integers, which would make curves
/// stair-step; so a back end is drawn on this much larger and scaled down.
pub(crate) const SUBPIXELS: f64 = 16.0;

const FONTS: &str = "Helvetica, Arial, sans-serif";

type Painted<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

/// Draws the scene. `font_scale` makes up for a back end that shrinks its fonts.
pub(crate) fn paint<B: DrawingBackend>(scene: &Scene, backend: &mut B, font_scale: f64) -> Painted<B> {
    let font_size = scene.viewport.em * SUBPIXELS * font_scale;
    for shape in &scene.shapes {
        match shape {
            Shape::Path { points, colour, width, dash } => {
                let style = rgba(*colour).stroke_width(units(*width) as u32);
                match *dash {
                    None => put(backend, &PathElement::new(path(points), style)),
                    Some((on, off)) => {
                        let (on, off) = (units(on), units(off));
                        put(backend, &DashedPathElement::new(path(points), on, off, style))
                    }
                }
            }
            Shape::Polygon { points, colour } => put(backend, &Polygon::new(path(points), rgba(*colour))),
            Shape::Rectangle { corners, colour } => {
                put(backend, &Rectangle::new(corners.map(coordinate), rgba(*colour).filled()))
            }
            Shape::Disc { centre, radius, colour } => {
                let style = rgba(*colour).filled();
                put(backend, &Circle::new(coordinate(*centre), units(*radius), style))
            }
            Shape::Text { text, at, align, colour } => {
                let style = text_style(font_size, *align, *colour);
                put(backend, &Text::new(text.as_str(), coordinate(*at), style))
            }
        }?;
    }
    backend.present()
}

fn put<'a, B: DrawingBackend, E: Drawable<B>>(backend: &mut B, element: &'a E) -> Painted<B>
where
    &'a E: PointCollection<'a, BackendCoord>,
{
    let points = element.point_iter().into_iter().map(|point| *std::borrow::Borrow::borrow(&point));
    // The size serves only lengths that are given as percentages, and none is.
    element.draw(points, backend, (0, 0))
}

fn text_style(size: f64, align: Align, colour: Colour) -> TextStyle<'static> {
    let (side, turn) = match align {
        Align::Start => (HPos::Left, FontTransform::None),
        Align::Middle => (HPos::Center, FontTransform::None),
        Align::End => (HPos::Right, FontTransform::None),
        Align::Upright => (HPos::Center, FontTransform::Rotate270),
    };
    let font = FontDesc::new(FontFamily::Name(FONTS), size, FontStyle::Normal).transform(turn);
    font.color(&rgba(colour)).pos(Pos::new(side, VPos::Center))
}

fn units(pixels: f64) -> i32 {
    (pixels * SUBPIXELS).round() as i32
}

fn coordinate((x, y): Point) -> BackendCoord {
    (units(x), units(y))
}

fn path(points: &[Point]) -> Vec<BackendCoord> {
    points.iter().copied().map(coordinate).collect()
}

fn rgba(Colour { rgb: [red, green, blue], alpha }: Colour) -> RGBAColor {
    RGBAColor(red, green, blue, alpha)
}
