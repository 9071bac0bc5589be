//! SVG and PNG, on plotters' back ends.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::{
    BitMapBackend, Circle, Color, DrawingArea, DrawingBackend, FontDesc, FontStyle, FontTransform,
    IntoDrawingArea, PathElement, Polygon, RGBAColor, Rectangle, SVGBackend,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::plot::canvas::{Align, Canvas, Lettering, Point, Shape};
use crate::plot::palette::{Ink, PAPER};
use crate::plot::{font, shaping};
use crate::{Meter, Result};

/// plotters takes whole coordinates, so an SVG is drawn this much larger and shrunk by its `viewBox`.
const SVG_UNITS: f64 = 10.0;
/// The pixels of a PNG to a point, unless the picture is huge.
const PNG_PIXELS: f64 = 2.0;
const MOST_PNG_PIXELS: f64 = 6e6;
/// A pixel is the mean of this many samples each way, which smooths lines and circles.
const SAMPLES: usize = 3;

impl Canvas {
    pub fn svg(&self, meter: &Meter) -> Result<String> {
        let size = self.extent().1;
        let (width, height) = ((size.x * SVG_UNITS) as u32, (size.y * SVG_UNITS) as u32);
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        self.paint(&area, SVG_UNITS, write_text, meter)?;
        drop(area);
        let drawn = format!(r#"width="{width}" height="{height}""#);
        let svg = svg.replacen(&drawn, &format!(r#"width="{}" height="{}""#, size.x, size.y), 1);
        Ok(self.with_directions(&svg))
    }

    /// Tells the viewer which texts run from right to left, as plotters cannot.
    fn with_directions(&self, svg: &str) -> String {
        let mut parts = svg.split("<text ");
        let mut marked = parts.next().unwrap_or_default().to_owned();
        for ((text, _), rest) in self.texts().zip(parts) {
            let is_backwards = font::is_right_to_left(text);
            marked += if is_backwards { r#"<text direction="rtl" "# } else { "<text " };
            marked += rest;
        }
        marked
    }

    pub fn png(&self, meter: &Meter) -> Result<Vec<u8>> {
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
                area.draw(&Rectangle::new([pixel(low), pixel(high)], rgba(*colour).filled()))
            }
            Shape::Disc { centre, radius, colour } => {
                area.draw(&Circle::new(pixel(centre), length(*radius), rgba(*colour).filled()))
            }
            Shape::Polygon { points, colour } => {
                let points: Vec<_> = points.iter().map(pixel).collect();
                area.draw(&Polygon::new(points, rgba(*colour).filled()))
            }
            Shape::Line { points, width, colour } => {
                let points: Vec<_> = points.iter().map(pixel).collect();
                area.draw(&PathElement::new(points, rgba(*colour).stroke_width(length(*width))))
            }
            Shape::Text { anchor, text, style } => {
                let style = Lettering { size: style.size * scale, ..*style };
                letter(area, (anchor - corner) * scale, text, style)
            }
        };
        let failed = |error| io::Error::other(format!("{error}"));
        area.fill(&rgba(PAPER)).map_err(failed)?;
        for shape in &self.shapes {
            meter.check()?;
            draw(shape).map_err(failed)?;
        }
        Ok(())
    }
}

type Painted<B> = plotters::prelude::DrawResult<(), B>;

fn rgba(Ink { rgb: [red, green, blue], opacity, .. }: Ink) -> RGBAColor {
    RGBAColor(red, green, blue, opacity)
}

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
    // To SVG, text that runs from right to left starts on the right.
    let side = match (style.align, font::is_right_to_left(text)) {
        (Align::Start, false) | (Align::End, true) => HPos::Left,
        (Align::Middle, _) => HPos::Center,
        (Align::End, false) | (Align::Start, true) => HPos::Right,
    };
    let colour = rgba(style.colour);
    let face = FontDesc::new(font::FAMILY.into(), size, weight).transform(turn);
    let top = anchor + style.step(0.0, (font::DIGIT_HEIGHT / 2.0 - ascent) * style.size);
    area.draw_text(text, &face.color(&colour).pos(Pos::new(side, VPos::Top)), whole(top))
}

fn stamp_text<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    anchor: Point,
    text: &str,
    style: Lettering,
) -> Painted<B> {
    let (glyphs, width) = shaping::shape(text, style.bold);
    let start = anchor + style.step(-style.lead(width), font::DIGIT_HEIGHT / 2.0) * style.size;
    let mut painted = Ok(());
    font::rasterise(&glyphs, style.size, style.bold, |x, y, cover| {
        if cover > 0.0 && painted.is_ok() {
            let pixel = whole(start + style.step(x.into(), y.into()));
            painted = area.draw_pixel(pixel, &rgba(style.colour.mix(cover.into())));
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
                for channel in 0..3 {
                    sum[channel] += u16::from(sample[channel]);
                }
            }
        }
        pixels.extend(sums.iter().flatten().map(|&sum| (sum / (SAMPLES * SAMPLES) as u16) as u8));
    }
    pixels
}
