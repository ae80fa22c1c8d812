//! What figures show, read back from their pixels.

use super::{Bars, Clusters, Line, Place, RowMark};
use crate::report::{Figure, Panel, Plot, to_png};

const BLUE: [u8; 3] = [0x00, 0x72, 0xB2];
const ORANGE: [u8; 3] = [0xE6, 0x9F, 0x00];

struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn of(plot: Plot) -> Self {
        let bytes = to_png(&svg(plot)).unwrap().bytes;
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut buffer).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        Self { width: frame.width as usize, pixels: buffer.as_chunks().0.to_vec() }
    }

    /// The columns and rows of the pixels that pass a test.
    fn places(&self, wanted: impl Fn([u8; 3]) -> bool) -> Vec<(usize, usize)> {
        let found = self.pixels.iter().enumerate().filter(|(_, pixel)| wanted(**pixel));
        found.map(|(at, _)| (at % self.width, at / self.width)).collect()
    }

    /// The middle column of the pixels of one colour.
    fn column_of(&self, colour: [u8; 3]) -> usize {
        let mut columns: Vec<usize> = self.places(|pixel| pixel == colour).iter().map(|(column, _)| *column).collect();
        columns.sort_unstable();
        columns[columns.len() / 2]
    }

    /// The row of each pixel of a light blue, as filled areas have.
    fn tinted_rows(&self) -> Vec<usize> {
        let is_tinted = |[red, _, blue]: [u8; 3]| red > 100 && blue > red.saturating_add(30);
        self.places(is_tinted).iter().map(|(_, row)| *row).collect()
    }
}

fn svg(plot: Plot) -> String {
    Figure::new("", "", vec![Panel::new("", "", "", plot)]).to_svg("")
}

/// Where a text stands in a drawing.
fn place_of(svg: &str, text: &str) -> (f64, f64) {
    let line = svg.lines().find(|line| line.ends_with(&format!(">{text}</text>"))).unwrap();
    let fields: Vec<&str> = line.split('"').collect();
    (fields[1].parse().unwrap(), fields[3].parse().unwrap())
}

fn spike(name: &str, bin: usize) -> Bars {
    let mut percentages = vec![0.0; 10];
    percentages[bin] = 100.0;
    Bars {
        name: name.into(),
        start: 0.0,
        width: 1.0,
        percentages,
        whole: false,
        mean: bin as f64 + 0.5,
        interval: None,
    }
}

#[test]
fn histograms_stand_where_their_values_are() {
    let picture = Picture::of(Plot::Histogram(vec![spike("low", 1), spike("high", 8)]));
    assert!(picture.column_of(BLUE) < picture.width / 3 && picture.column_of(ORANGE) > picture.width * 2 / 3);
}

#[test]
fn a_bar_is_as_long_as_its_value() {
    let picture = Picture::of(Plot::Bars(vec![RowMark::new("a", 3.0, None), RowMark::new("b", -1.0, None)]));
    let rows = picture.tinted_rows();
    let middle = (rows[0] + rows[rows.len() - 1]) / 2;
    let upper = rows.iter().filter(|&&row| row < middle).count() as f64;
    assert!((upper / (rows.len() as f64 - upper) - 3.0).abs() < 0.2);
}

#[test]
fn a_band_is_as_wide_as_its_intervals() {
    let area = |reach: f64| {
        let frame = Line::curve("", vec![(0.0, -4.0), (0.0, 4.0)]);
        let curve = Line::curve("", vec![(0.0, 0.0), (1.0, 0.0)]).with_intervals(vec![Some((-reach, reach)); 2]);
        Picture::of(Plot::Lines(vec![frame, curve])).tinted_rows().len() as f64
    };
    assert!((area(4.0) / area(2.0) - 2.0).abs() < 0.1);
}

#[test]
fn text_reaches_the_pixels() {
    let ink = |name| Picture::of(Plot::Dots(vec![RowMark::new(name, 1.0, None)])).places(|pixel| pixel[2] < 90).len();
    assert!(ink("a name of some length") > ink("a") + 500);
}

#[test]
fn a_matrix_keeps_the_alike_together() {
    let names = ["ja", "en", "ko", "de"].map(String::from);
    let drawn = svg(Plot::Clusters(Clusters::new(&names, "HI", |one, other| Some([0.9, 0.2][(one + other) % 2]))));
    let apart = |one, other| (place_of(&drawn, one).1 - place_of(&drawn, other).1).abs().round();
    assert_eq!([apart("ja", "ko"), apart("en", "de")], [25.0, 25.0]);
}

#[test]
fn labels_of_one_spot_do_not_cover_each_other() {
    let names = ["aaa", "bbb", "ccc", "ddd", "eee", "fff"];
    let place = |name: &str| Place { name: name.into(), series: String::new(), at: (0.0, 0.0), intervals: [None; 2] };
    let drawn = svg(Plot::Map(names.map(place).to_vec()));
    let places = names.map(|name| place_of(&drawn, name));
    for (index, one) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| (one.0 - other.0).abs() > 14.0 || (one.1 - other.1).abs() > 10.0));
    }
}
