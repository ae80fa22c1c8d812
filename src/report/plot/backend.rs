//! The backend through which plotters draws on our [`Canvas`].

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::rc::Rc;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};

use crate::report::svg::{Canvas, Point, Stroke, Type};

/// plotters counts in whole units, so its unit is a fraction of the canvas's.
const UNITS: f64 = 10.0;

/// The height of digits and capitals, as a share of the font's size.
const CAP_HEIGHT: f64 = 0.73;

/// A length on the canvas, in plotters' units.
pub fn to_units(length: f64) -> u32 {
    (length * UNITS).round() as u32
}

/// A place that plotters gives, on the canvas.
pub fn to_point((x, y): BackendCoord) -> Point {
    (f64::from(x) / UNITS, f64::from(y) / UNITS)
}

fn hex(colour: BackendColor) -> String {
    let (red, green, blue) = colour.rgb;
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// What a chart shares with its backend.
#[derive(Default)]
pub struct Sheet {
    pub canvas: RefCell<Canvas>,
    /// The dashes of the next lines, for which plotters' styles have no place.
    pub dashes: Cell<&'static str>,
}

pub struct Backend {
    pub sheet: Rc<Sheet>,
    pub size: Point,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

impl DrawingBackend for Backend {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (to_units(self.size.0), to_units(self.size.1))
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        let points: Vec<Point> = path.into_iter().map(to_point).collect();
        let width = f64::from(style.stroke_width()) / UNITS;
        let stroke = Stroke { colour: &hex(style.color()), width, dashes: self.sheet.dashes.get() };
        self.sheet.canvas.borrow_mut().line(&points, stroke);
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Drawn {
        if !fill {
            return self.draw_path([from, (to.0, from.1), to, (from.0, to.1), from], style);
        }
        self.sheet.canvas.borrow_mut().block(to_point(from), to_point(to), &hex(style.color()));
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        let points: Vec<Point> = corners.into_iter().map(to_point).collect();
        self.sheet.canvas.borrow_mut().polygon(&points, &hex(style.color()), style.color().alpha);
        Ok(())
    }

    /// Only the numbers at the ticks come this way, and none is turned.
    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, place: BackendCoord) -> Drawn {
        let size = style.size() / UNITS;
        let anchor = match style.anchor().h_pos {
            HPos::Left => "start",
            HPos::Center => "middle",
            HPos::Right => "end",
        };
        let to_baseline = match style.anchor().v_pos {
            VPos::Top => size * CAP_HEIGHT,
            VPos::Center => size * CAP_HEIGHT / 2.0,
            VPos::Bottom => size * (CAP_HEIGHT - 1.0),
        };
        let (x, y) = to_point(place);
        let set_as = Type { colour: &hex(style.color()), ..Type::new(size, anchor) };
        self.sheet.canvas.borrow_mut().text((x, y + to_baseline), text, set_as);
        Ok(())
    }
}
