//! A pair of axes, and marks placed by their values.

use super::axis::{Axis, span};
use super::canvas::{Align, Canvas, Lettering, Point, at};
use super::palette::{FAINT, INK, Ink};
use super::picture::{Picture, Style};

const TICK: f64 = 4.0;
const TICK_LABEL: Lettering = Lettering::sized(11.0);

#[derive(Clone)]
pub(super) struct Chart {
    pub canvas: Canvas,
    x: Axis,
    y: Axis,
    size: Point,
    legend: Vec<(String, Ink)>,
}

impl Chart {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self::sized(x, y, at(460.0, 280.0))
    }

    /// A chart whose axes have these lengths.
    pub fn sized(x: Axis, y: Axis, size: Point) -> Self {
        let mut chart = Self { canvas: Canvas::default(), x, y, size, legend: Vec::new() };
        if chart.y.is_named() {
            for (value, _) in chart.x.ticks() {
                chart.vertical(value, FAINT);
            }
        } else {
            for (value, _) in chart.y.ticks() {
                chart.horizontal(value, FAINT);
            }
        }
        chart
    }

    pub fn point(&self, x: f64, y: f64) -> Point {
        at(self.x.share(x) * self.size.x, (1.0 - self.y.share(y)) * self.size.y)
    }

    pub fn horizontal(&mut self, y: f64, colour: Ink) {
        let y = self.point(0.0, y).y;
        self.canvas.rule(at(0.0, y), at(self.size.x, y), 0.6, colour);
    }

    pub fn vertical(&mut self, x: f64, colour: Ink) {
        let x = self.point(x, 0.0).x;
        self.canvas.rule(at(x, 0.0), at(x, self.size.y), 0.6, colour);
    }

    /// Fills the box between two values of x and two of y.
    pub fn bar(&mut self, x: (f64, f64), y: (f64, f64), colour: Ink) {
        self.canvas.rectangle(self.point(x.0, y.0), self.point(x.1, y.1), colour);
    }

    pub fn dot(&mut self, x: f64, y: f64, radius: f64, colour: Ink) {
        self.canvas.disc(self.point(x, y), radius, colour);
    }

    pub fn cross(&mut self, x: f64, y: f64, colour: Ink) {
        let centre = self.point(x, y);
        for arm in [at(3.2, 3.2), at(3.2, -3.2)] {
            self.canvas.line([centre - arm, centre + arm], 1.0, Ink { class: None, ..colour });
        }
    }

    pub fn line(&mut self, values: impl IntoIterator<Item = (f64, f64)>, colour: Ink) {
        let points: Vec<_> = values.into_iter().map(|(x, y)| self.point(x, y)).collect();
        self.canvas.line(points, 1.6, colour);
    }

    /// Writes just above a point.
    pub fn annotate(&mut self, x: f64, y: f64, text: &str) {
        self.canvas.text(self.point(x, y) - at(0.0, 11.0), text, Lettering::NOTE);
    }

    /// Adds an entry to the legend.
    pub fn key(&mut self, name: impl ToString, colour: Ink) {
        self.legend.push((name.to_string(), colour));
    }

    pub fn finish(self) -> Picture {
        Picture::deferred(move |style, _| Ok(self.clone().drawn(style)))
    }

    pub fn drawn(mut self, style: &Style) -> Canvas {
        self.x.title = style.x_label.clone().unwrap_or(self.x.title);
        self.y.title = style.y_label.clone().unwrap_or(self.y.title);
        let origin = at(0.0, self.size.y);
        self.canvas.rule(at(0.0, 0.0), origin, 1.0, INK);
        self.canvas.rule(origin, self.size, 1.0, INK);
        self.label_x();
        self.label_y();
        self.canvas.legend(at(self.size.x + 28.0, 2.0), self.size.y, &self.legend);
        self.canvas
    }

    fn label_x(&mut self) {
        let mut free_from = f64::NEG_INFINITY;
        for (value, label) in self.x.ticks() {
            let foot = at(self.point(value, 0.0).x, self.size.y);
            self.canvas.rule(foot, foot + at(0.0, TICK), 1.0, INK);
            let half = TICK_LABEL.width(&label) / 2.0 + 3.0;
            if foot.x - half >= free_from {
                self.canvas.text(foot + at(0.0, TICK + 10.0), &label, TICK_LABEL);
                free_from = foot.x + half;
            }
        }
        let anchor = at(self.size.x / 2.0, self.size.y + 36.0);
        self.canvas.text(anchor, &self.x.title, Lettering::BODY);
    }

    fn label_y(&mut self) {
        let mut ticks = self.y.ticks();
        for (value, label) in &mut ticks {
            *label = self.canvas.fit(label, 40);
            let foot = at(0.0, self.point(0.0, *value).y);
            self.canvas.rule(foot, foot - at(TICK, 0.0), 1.0, INK);
            self.canvas.text(foot - at(TICK + 4.0, 0.0), label, TICK_LABEL.aligned(Align::End));
        }
        if !self.y.title.is_empty() {
            let widest = span(ticks.iter().map(|(_, label)| TICK_LABEL.width(label))).1;
            let anchor = at(-widest - TICK - 20.0, self.size.y / 2.0);
            self.canvas.text(anchor, &self.y.title, Lettering { turned: true, ..Lettering::BODY });
        }
    }
}
