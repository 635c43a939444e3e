//! Scenes on a canvas, through plotters-canvas.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::figure::Colour;
use crate::figure::draw::{SUBPIXELS, Scene, paint};
use crate::web::browser::dom::Node;

/// Draws the scene with `density` pixels of the canvas to each of its own.
pub(crate) fn draw(canvas: &Node, scene: &Scene, density: f64, background: Option<Colour>) {
    let canvas: &HtmlCanvasElement = canvas.0.unchecked_ref();
    let (width, height) =
        ((scene.viewport.width * density).round(), (scene.viewport.height * density).round());
    if (canvas.width(), canvas.height()) != (width as u32, height as u32) {
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
    }
    let context = canvas.get_context("2d").unwrap_throw().unwrap_throw();
    let context: CanvasRenderingContext2d = context.unchecked_into();
    context.reset_transform().unwrap_throw();
    context.clear_rect(0.0, 0.0, width, height);
    if let Some(colour) = background {
        context.set_fill_style_str(&css(colour));
        context.fill_rect(0.0, 0.0, width, height);
    }
    context.scale(density / SUBPIXELS, density / SUBPIXELS).unwrap_throw();
    context.set_line_cap("round");
    context.set_line_join("round");
    let mut backend = CanvasBackend::with_canvas_object(canvas.clone()).unwrap_throw();
    paint(scene, &mut backend, 1.0).ok().expect_throw("the canvas refused a shape");
}

pub(crate) fn css(Colour { rgb: [red, green, blue], .. }: Colour) -> String {
    format!("rgb({red} {green} {blue})")
}
