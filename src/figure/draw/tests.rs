use super::{Align, Point, Scene, Shape, Viewport, compose};
use crate::figure::{Axis, Figure, HeatMap, Scale, Series, Style, Theme};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const VIEWPORT: Viewport = Viewport { width: 600.0, height: 360.0, em: 12.5, theme: Theme::Light };
const AWKWARD: [f64; 12] = [
    0.0,
    1.0,
    -1.0,
    1.0 + f64::EPSILON,
    1e300,
    -1e300,
    1e-300,
    5e-324,
    f64::MAX,
    f64::MIN,
    f64::INFINITY,
    f64::NAN,
];

fn plain(series: Series) -> Figure {
    Figure::new(Axis::linear("x"), Axis::linear("y")).with(series)
}

fn points_of(shape: &Shape) -> Vec<Point> {
    match shape {
        Shape::Path { points, .. } | Shape::Polygon { points, .. } => points.clone(),
        Shape::Rectangle { corners, .. } => corners.to_vec(),
        Shape::Disc { centre: point, .. } | Shape::Text { at: point, .. } => vec![*point],
    }
}

/// The paths of the optimum's line. Its series has no name, and so no sample in the legend.
fn curves(scene: &Scene) -> Vec<Vec<Point>> {
    let accent = Style::Optimum.colour(Theme::Light);
    let is_curve = |shape: &&Shape| matches!(shape, Shape::Path { colour, .. } if *colour == accent);
    scene.shapes.iter().filter(is_curve).map(points_of).collect()
}

fn texts(scene: &Scene) -> Vec<&str> {
    let shapes = scene.shapes.iter();
    shapes.filter_map(|s| if let Shape::Text { text, .. } = s { Some(&**text) } else { None }).collect()
}

fn awkward_values() -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec(prop::sample::select(&AWKWARD[..]), 0..5)
}

fn awkward_axis() -> impl Strategy<Value = Axis> {
    let end = || prop::option::weighted(0.2, prop::sample::select(&AWKWARD[..]));
    (any::<bool>(), any::<bool>(), end(), end()).prop_map(|(log, integer, min, max)| {
        let scale = if log { Scale::Log } else { Scale::Linear };
        Axis { integer, min, max, ..Axis::new("axis", scale) }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(4000)
    })]

    #[test]
    fn any_data_stays_inside_the_picture(
        (x_axis, y_axis, colour) in (awkward_axis(), awkward_axis(), awkward_axis()),
        (mut x, y, low) in (awkward_values(), awkward_values(), awkward_values()),
        with_heat: bool,
    ) {
        x.sort_by(f64::total_cmp);
        let mut figure = Figure::new(x_axis, y_axis);
        for make in [Series::line, Series::steps, Series::points, Series::bars] {
            let series: Series = make("s", Style::Nth(0), y.clone());
            figure = figure.with(series.clone()).with(series.at(&*x).within(&*low, &*y));
        }
        for &value in &low {
            figure = figure.level("level", Style::Muted, value).marker("mark", Style::Muted, value);
        }
        if with_heat {
            figure = figure.heat(HeatMap::new(colour, &*x, &*x, y.repeat(4)));
        }
        let (scene, frame) = compose(&figure, VIEWPORT);
        for (x, y) in scene.shapes.iter().flat_map(points_of) {
            prop_assert!((0.0..=VIEWPORT.width).contains(&x) && (0.0..=VIEWPORT.height).contains(&y), "{x}, {y}");
        }
        let shown = format!("{:?} {:?}", texts(&scene), frame.read(&figure, (300.0, 200.0)));
        prop_assert!(!shown.contains("NaN"), "{shown}");
    }
}

#[test]
fn flat_zero_and_huge_data_are_drawn_with_ticks() {
    for scale in [Scale::Linear, Scale::Log] {
        for values in [[3.0, 3.0], [1e300, 1e300], [1.0, 1e300], [1e-300, 1e-299]] {
            let figure = Figure::new(Axis::linear(""), Axis::new("", scale));
            let (scene, _) = compose(&figure.with(Series::line("", Style::Optimum, values)), VIEWPORT);
            let on_left = |shape: &&Shape| matches!(shape, Shape::Text { align: Align::End, .. });
            assert_eq!(curves(&scene).len(), 1, "{scale:?} {values:?}");
            assert!(scene.shapes.iter().filter(on_left).count() >= 2, "{scale:?} {values:?}");
        }
    }
    let (scene, _) = compose(&plain(Series::line("", Style::Optimum, [0.0, 0.0])), VIEWPORT);
    assert_eq!(curves(&scene).len(), 1);
}

#[test]
fn a_million_points_become_a_few_hundred_and_keep_their_spikes() {
    let mut values = vec![0.0; 1_000_000];
    (values[123_457], values[876_543]) = (9.0, -7.0);
    let (scene, frame) = compose(&plain(Series::line("", Style::Optimum, values)), VIEWPORT);
    let drawn = curves(&scene).concat();
    assert!(drawn.len() < 700, "{} points", drawn.len());
    for (x, y) in [(123_457.0, 9.0), (876_543.0, -7.0)] {
        let (x, y) = (frame.x.pixel(x).unwrap(), frame.y.pixel(y).unwrap());
        assert!(drawn.iter().any(|point| (point.0 - x).abs() <= 1.0 && point.1 == y));
    }
}

#[test]
fn a_line_that_leaves_the_frame_is_cut_and_not_bent() {
    let figure = Figure::new(Axis::linear("x"), Axis::linear("y").min(0.0).max(1.0)).with(Series::line(
        "",
        Style::Optimum,
        [0.0, 4.0],
    ));
    let (scene, frame) = compose(&figure, VIEWPORT);
    let end = curves(&scene)[0][1];
    assert!((frame.x.value(end.0) - 0.25).abs() < 1e-3 && (frame.y.value(end.1) - 1.0).abs() < 1e-3);
}

#[test]
fn figures_look_alike_only_if_every_value_and_label_is_the_same() {
    let with = |name, last| plain(Series::line(name, Style::Optimum, [f64::NAN, last]));
    assert!(with("a", 1.0).looks_like(&with("a", 1.0)));
    assert!(!with("a", 1.0).looks_like(&with("a", 2.0)));
    assert!(!with("a", 1.0).looks_like(&with("b", 1.0)));
    assert!(!with("a", 1.0).looks_like(&with("a", 1.0).level("", Style::Muted, 0.0)));
}

#[test]
fn zero_on_a_log_axis_is_a_gap() {
    let figure = Figure::new(Axis::linear("x"), Axis::log("y")).with(Series::line(
        "",
        Style::Optimum,
        [1.0, 2.0, 0.0, 3.0, 4.0],
    ));
    assert_eq!(curves(&compose(&figure, VIEWPORT).0).len(), 2);
}

#[test]
fn a_pinned_axis_draws_at_its_ends_and_keeps_the_data() {
    let series = Series::line("", Style::Optimum, [0.0, 25.0, f64::INFINITY]).times(100.0);
    let figure =
        Figure::new(Axis::linear("x"), Axis::log("Gap").percent().pinned_to(1.0, 1000.0)).with(series);
    let (scene, frame) = compose(&figure, VIEWPORT);
    let drawn: Vec<f64> =
        curves(&scene).concat().iter().map(|point| frame.y.value(point.1).round()).collect();
    assert_eq!(drawn, [1.0, 1000.0, 1000.0]);
    assert_eq!(frame.read(&figure, (frame.x.pixel(1.0).unwrap(), 0.0)).unwrap().readings[0].text, "2,500%");
    let (table, _) = figure.data_table(100);
    assert_eq!((&*table.columns[2], table.rows[1][2].shown()), ("Gap (%)", "2,500"));
}

#[test]
fn the_label_of_a_reference_line_covers_no_curve() {
    // The curve runs just above the line, but for its first third.
    let curve = Series::line("", Style::Optimum, [9.0, 9.0, 5.2, 5.2, 5.2, 5.2, 5.2]);
    let below = Series::line("", Style::Optimum, [0.0, 0.0, 4.8, 4.8, 4.8, 4.8, 4.8]);
    let (scene, frame) = compose(&plain(curve).with(below).level("1/(s+1)", Style::Muted, 5.0), VIEWPORT);
    let label =
        scene.shapes.iter().find(|shape| matches!(shape, Shape::Text { text, .. } if text == "1/(s+1)"));
    let (x, y) = points_of(label.unwrap())[0];
    assert!(frame.x.value(x + VIEWPORT.text_width("1/(s+1)")) < 2.0 && (frame.y.value(y) - 5.0).abs() < 0.5);
}

#[test]
fn the_read_out_snaps_to_points_and_steps_between_them() {
    let figure = plain(Series::line("T", Style::Optimum, [5.0, 6.0, 7.0]).times(-1.0));
    let (_, frame) = compose(&figure, VIEWPORT);
    let readout = frame.read(&figure, (frame.x.pixel(1.2).unwrap(), 0.0)).unwrap();
    assert_eq!((&*readout.heading, &*readout.readings[0].text), ("x: 1", "−6"));
    assert_eq!(Some(frame.next(&figure, (readout.x, 0.0), 2.0)), frame.x.pixel(2.0));
    assert_eq!(Some(frame.next(&figure, (readout.x, 0.0), -2.0)), frame.x.pixel(0.0));
}
