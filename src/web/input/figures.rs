//! Pointers and keys on a figure: they read its values, or play a demo.

use std::cell::Cell;

use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent, PointerEvent};

use crate::figure::draw::Point;
use crate::web::app::App;
use crate::web::browser::dom::Node;
use crate::web::demos::Gesture;

/// A finger or a mouse that has moved less than this many pixels may still be a tap.
const FINGER_SLOP: f64 = 10.0;
const MOUSE_SLOP: f64 = 3.0;

/// A pointer that is down on a playable figure. It edits nothing until it is known not to be scrolling.
#[derive(Clone, Copy)]
enum Contact {
    Undecided { start: Point },
    Drawing { last: Point },
}

thread_local! {
    static CONTACT: Cell<Option<Contact>> = const { Cell::new(None) };
}

pub(crate) fn point(app: &mut App, target: &Node, event: &Event) {
    let (event, kind) = (event.unchecked_ref::<PointerEvent>(), event.type_());
    let (index, is_finger) = (app.view_of(target), event.pointer_type() == "touch");
    let Some((plot, figure)) = app.views[index].cards.around(target).and_then(|card| card.plot()) else {
        return;
    };
    let pixel = plot.locate(event);
    if target.closest("[data-playable]").is_none() {
        return match kind.as_str() {
            // A finger leaves its read-out behind, or it could not be seen.
            "pointerout" if is_finger => {}
            "pointerout" | "pointercancel" => plot.point(figure, None),
            _ => plot.point(figure, Some(pixel)),
        };
    }
    if !event.is_primary() || kind == "pointerout" || event.button() > 0 {
        return;
    }
    if kind == "pointerdown" {
        let _ = target.0.set_pointer_capture(event.pointer_id());
    }
    let (contact, gesture) = advance(CONTACT.get(), &kind, pixel, is_finger, |pixel| plot.data_at(pixel));
    let has_ended = CONTACT.replace(contact).is_some() && contact.is_none();
    match gesture.and_then(|gesture| app.views[index].play(&app.link, gesture)) {
        Some(link) => app.go_in_gesture(link, "stroke", has_ended),
        None if has_ended => app.end_gesture(),
        None => {}
    }
}

/// The contact after a pointer event at `pixel`, and what the event means.
fn advance(
    contact: Option<Contact>,
    kind: &str,
    pixel: Point,
    is_finger: bool,
    data_at: impl Fn(Point) -> Option<Point>,
) -> (Option<Contact>, Option<Gesture<'static>>) {
    let stroke =
        |from, is_first| Some(Gesture::Stroke { from: data_at(from)?, to: data_at(pixel)?, is_first });
    let drawing = Some(Contact::Drawing { last: pixel });
    match (kind, contact) {
        ("pointerdown", _) => (Some(Contact::Undecided { start: pixel }), None),
        ("pointermove", Some(Contact::Undecided { start })) => {
            let (across, down) = ((pixel.0 - start.0).abs(), (pixel.1 - start.1).abs());
            match is_finger {
                _ if across.max(down) < if is_finger { FINGER_SLOP } else { MOUSE_SLOP } => (contact, None),
                true if down >= across => (None, None),
                _ => (drawing, stroke(start, true)),
            }
        }
        ("pointermove", Some(Contact::Drawing { last })) => (drawing, stroke(last, false)),
        ("pointerup", Some(Contact::Undecided { start })) => (None, data_at(start).map(Gesture::Tap)),
        ("pointercancel", Some(Contact::Drawing { .. })) => (None, Some(Gesture::CancelStroke)),
        _ => (None, None),
    }
}

pub(crate) fn press(app: &mut App, target: &Node, event: &Event) {
    let stroke = event.dyn_ref::<KeyboardEvent>();
    if stroke.is_some_and(|key| key.alt_key() || key.ctrl_key() || key.meta_key()) {
        return;
    }
    let (key, index) = (stroke.map_or("Escape".to_owned(), KeyboardEvent::key), app.view_of(target));
    let view = &mut app.views[index];
    if let Some(link) =
        target.closest("[data-playable]").and_then(|_| view.play(&app.link, Gesture::Key(&key)))
    {
        event.prevent_default();
        app.go_in_gesture(link, "keys", true);
    } else if !view.is_concealed()
        && view
            .cards
            .around(target)
            .and_then(|card| card.plot())
            .is_some_and(|(plot, figure)| plot.press(figure, &key))
    {
        event.prevent_default();
    }
}
