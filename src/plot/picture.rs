//! A finished drawing, and its painting on plotters' backends.

use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use plotters::coord::Shift;
use plotters::prelude::{
    BitMapBackend, Circle, Color, DrawingArea, DrawingBackend, FontDesc, FontStyle, FontTransform,
    IntoDrawingArea, PathElement, Rectangle, SVGBackend,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Align, Canvas, Lettering, Point, Shape, at};
use super::pdf::Document;
use super::{font, palette};
use crate::choice::choice;
use crate::formats::OutputFile;
use crate::{Budget, Error, Meter, Result};

const MARGIN: f64 = 12.0;
/// plotters takes whole coordinates, so an SVG is drawn this much larger and shrunk by its `viewBox`.
const SVG_UNITS: f64 = 10.0;
/// The pixels of a PNG to a point, unless the picture is huge.
const PNG_PIXELS: f64 = 2.0;
const MOST_PNG_PIXELS: f64 = 6e6;
/// A pixel is the mean of this many samples each way, which smooths lines and circles.
const SAMPLES: usize = 3;

choice! {
    /// A file format for pictures.
    pub enum PictureFormat "picture format" {
        /// Vector graphics, in which text stays text.
        Svg = "svg",
        /// Pixels, at twice the size of the SVG.
        Png = "png",
        /// Vector graphics on one page, with the font embedded.
        Pdf = "pdf",
    }
}

impl PictureFormat {
    /// The format that the extension of `path` names.
    ///
    /// # Errors
    /// The extension names no such format.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        format.ok_or_else(|| {
            Error::input("a picture's name must end in .pdf, .svg or .png").in_file(path.display())
        })
    }
}

/// A drawing, ready to be rendered.
///
/// ```
/// use chromadoku::{Board, Puzzle, plot};
///
/// let picture = plot::grid(&Puzzle::empty(Board::sudoku(4)?), None)?;
/// assert!(picture.svg().starts_with("<svg"));
/// assert!(picture.render(plot::PictureFormat::of_path("board.png")?)?.starts_with(b"\x89PNG"));
/// # Ok::<(), chromadoku::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Picture(Drawing);

#[derive(Clone)]
struct Drawing {
    /// A costly drawing waits for the first rendering, which brings the budget.
    draw: Arc<Draw>,
    canvas: OnceLock<Arc<Canvas>>,
}

type Draw = dyn Fn(&Meter) -> Result<Arc<Canvas>> + Send + Sync + RefUnwindSafe;

impl Picture {
    pub(super) fn of(canvas: Canvas) -> Self {
        let canvas = Arc::new(canvas);
        Self(Drawing { draw: Arc::new(move |_| Ok(Arc::clone(&canvas))), canvas: OnceLock::new() })
    }

    /// A picture that is drawn when it is first needed. Only the meter may make `draw` fail.
    pub(super) fn deferred(
        draw: impl Fn(&Meter) -> Result<Canvas> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self(Drawing {
            draw: Arc::new(move |meter| draw(meter).map(Arc::new)),
            canvas: OnceLock::new(),
        })
    }

    /// The same picture with more drawn on it.
    pub(super) fn amended(
        self,
        amend: impl Fn(&mut Canvas) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self::deferred(move |meter| {
            let mut canvas = self.canvas(meter)?.clone();
            amend(&mut canvas);
            Ok(canvas)
        })
    }

    pub(super) fn canvas(&self, meter: &Meter) -> Result<&Canvas> {
        if let Some(canvas) = self.0.canvas.get() {
            return Ok(canvas);
        }
        let canvas = (self.0.draw)(meter)?;
        Ok(self.0.canvas.get_or_init(|| canvas))
    }

    /// The same picture under a heading.
    pub fn titled(self, title: &str) -> Self {
        let title = title.to_owned();
        self.amended(move |canvas| {
            let (low, high) = canvas.bounds();
            let style = Lettering::sized(14.0);
            let lines = font::wrap(&title, style.size, (high.x - low.x).max(320.0));
            for (row, line) in lines.iter().rev().enumerate() {
                let anchor = at(f64::midpoint(low.x, high.x), low.y - 18.0 * (row + 1) as f64);
                canvas.text(anchor, line, style);
            }
        })
    }

    /// Writes a file whose name ends in `.svg`, `.png` or `.pdf`, whole or not at all.
    ///
    /// # Errors
    /// The name ends otherwise, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = self.render(PictureFormat::of_path(&path)?)?;
        OutputFile::new(path)?.write(|output| Ok(output.write_all(&bytes)?))
    }

    /// The bytes of a file in `format`.
    ///
    /// # Errors
    /// As for [`png`](Self::png).
    pub fn render(&self, format: PictureFormat) -> Result<Vec<u8>> {
        self.render_within(format, &Budget::unlimited())
    }

    /// [`render`](Self::render) within a budget, which also covers laying out a graph or a curve.
    ///
    /// # Errors
    /// As for [`png`](Self::png), or the budget runs out.
    pub fn render_within(&self, format: PictureFormat, budget: &Budget) -> Result<Vec<u8>> {
        let meter = budget.start();
        let canvas = self.canvas(&meter)?;
        match format {
            PictureFormat::Svg => canvas.svg(&meter).map(String::into_bytes),
            PictureFormat::Png => canvas.png(&meter),
            PictureFormat::Pdf => {
                let (mut document, (corner, size)) = (Document::new(), canvas.extent());
                document.add(canvas, corner, size, &meter)?;
                document.finish()
            }
        }
    }

    /// An SVG document.
    pub fn svg(&self) -> String {
        let meter = Budget::unlimited().start();
        let svg = self.canvas(&meter).and_then(|canvas| canvas.svg(&meter));
        svg.expect("with no limit, writing to a string cannot fail")
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// The encoder fails.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.render(PictureFormat::Png)
    }
}

impl Canvas {
    fn svg(&self, meter: &Meter) -> Result<String> {
        let size = self.extent().1;
        let (width, height) = ((size.x * SVG_UNITS) as u32, (size.y * SVG_UNITS) as u32);
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        self.paint(&area, SVG_UNITS, write_text, meter)?;
        drop(area);
        let drawn = format!(r#"width="{width}" height="{height}""#);
        Ok(svg.replacen(&drawn, &format!(r#"width="{}" height="{}""#, size.x, size.y), 1))
    }

    fn png(&self, meter: &Meter) -> Result<Vec<u8>> {
        let size = self.extent().1;
        let scale = PNG_PIXELS.min((MOST_PNG_PIXELS / size.product()).sqrt());
        let [width, height] = [size.x, size.y].map(|side| (side * scale).ceil() as usize);
        let bytes = 3 * width * height * SAMPLES * SAMPLES;
        meter.reserve(bytes as u64, "the pixels")?;
        let mut samples = vec![0; bytes];
        let sampled = ((width * SAMPLES) as u32, (height * SAMPLES) as u32);
        let area = BitMapBackend::with_buffer(&mut samples, sampled).into_drawing_area();
        self.paint(&area, scale * SAMPLES as f64, stamp_text, meter)?;
        drop(area);

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Default);
        let mut writer = encoder.write_header().map_err(io::Error::from)?;
        writer.write_image_data(&shrink(&samples, width)).map_err(io::Error::from)?;
        writer.finish().map_err(io::Error::from)?;
        Ok(file)
    }

    /// The upper left corner and the size, margins included.
    fn extent(&self) -> (Point, Point) {
        let (low, high) = self.bounds();
        (low.add_scalar(-MARGIN), (high - low).add_scalar(2.0 * MARGIN).map(f64::ceil))
    }

    fn paint<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        scale: f64,
        letter: fn(&DrawingArea<B, Shift>, Point, &str, Lettering) -> Painted<B>,
        meter: &Meter,
    ) -> Result<()> {
        let corner = self.extent().0;
        let pixel = |point: &Point| whole((point - corner) * scale);
        let length = |points: f64| (points * scale).round().max(1.0) as u32;
        let draw = |shape: &Shape| match shape {
            Shape::Rectangle { low, high, colour } => {
                area.draw(&Rectangle::new([pixel(low), pixel(high)], colour.filled()))
            }
            Shape::Disc { centre, radius, colour } => {
                area.draw(&Circle::new(pixel(centre), length(*radius), colour.filled()))
            }
            Shape::Line { points, width, colour } => {
                let points: Vec<_> = points.iter().map(pixel).collect();
                area.draw(&PathElement::new(points, colour.stroke_width(length(*width))))
            }
            Shape::Text { anchor, text, style } => {
                let style = Lettering { size: style.size * scale, ..*style };
                letter(area, (anchor - corner) * scale, text, style)
            }
        };
        let failed = |error| io::Error::other(format!("{error}"));
        area.fill(&palette::PAPER).map_err(failed)?;
        for shape in &self.shapes {
            meter.check()?;
            draw(shape).map_err(failed)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.canvas(&Budget::unlimited().start()).map_err(|_| fmt::Error)?.extent().1;
        write!(f, "Picture({}×{})", size.x, size.y)
    }
}

type Painted<B> = plotters::prelude::DrawResult<(), B>;

fn whole(point: Point) -> (i32, i32) {
    (point.x.round() as i32, point.y.round() as i32)
}

fn write_text<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    anchor: Point,
    text: &str,
    style: Lettering,
) -> Painted<B> {
    // The SVG backend divides a size by 1.24, and puts the baseline 0.76 of the result below the top.
    let (size, ascent) = (style.size * 1.24, 0.76);
    let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if style.turned { FontTransform::Rotate270 } else { FontTransform::None };
    let side = match style.align {
        Align::Start => HPos::Left,
        Align::Middle => HPos::Center,
        Align::End => HPos::Right,
    };
    let face = FontDesc::new(font::FAMILY.into(), size, weight).transform(turn);
    let top = anchor + style.step(0.0, (font::DIGIT_HEIGHT / 2.0 - ascent) * style.size);
    area.draw_text(text, &face.color(&style.colour).pos(Pos::new(side, VPos::Top)), whole(top))
}

fn stamp_text<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    anchor: Point,
    text: &str,
    style: Lettering,
) -> Painted<B> {
    let start = anchor + style.step(-style.lead(text), font::DIGIT_HEIGHT / 2.0 * style.size);
    let mut painted = Ok(());
    font::rasterise(text, style.size, style.bold, |x, y, cover| {
        if cover > 0.0 && painted.is_ok() {
            let pixel = whole(start + style.step(x.into(), y.into()));
            painted = area.draw_pixel(pixel, &style.colour.mix(cover.into()));
        }
    });
    painted
}

/// Averages each square of RGB samples into a pixel, for an image `width` pixels wide.
fn shrink(samples: &[u8], width: usize) -> Vec<u8> {
    let line = 3 * width * SAMPLES;
    let mut pixels = Vec::with_capacity(samples.len() / (SAMPLES * SAMPLES));
    for band in samples.chunks_exact(line * SAMPLES) {
        let mut sums = vec![[0u16; 3]; width];
        for row in band.chunks_exact(line) {
            for (column, sample) in row.chunks_exact(3).enumerate() {
                let sum = &mut sums[column / SAMPLES];
                (0..3).for_each(|channel| sum[channel] += u16::from(sample[channel]));
            }
        }
        pixels.extend(sums.iter().flatten().map(|&sum| (sum / (SAMPLES * SAMPLES) as u16) as u8));
    }
    pixels
}
