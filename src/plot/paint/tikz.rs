//! A canvas as TikZ, in a file that compiles alone and can also be put in another document.

use std::fmt::Write;

use crate::plot::canvas::{Align, Canvas, Point, Shape};
use crate::plot::font;
use crate::plot::palette::Ink;
use crate::text::latex;
use crate::{Meter, Result};

/// TeX holds no length past 16,383 points, so a larger picture is shrunk to this.
const LONGEST_SIDE: f64 = 14_000.0;
/// A point that is nearer than this to the line between its neighbours is left out, to spare TeX's memory.
const FLATNESS: f64 = 0.08;

impl Canvas {
    pub fn tikz(&self, meter: &Meter) -> Result<String> {
        let (corner, size) = self.extent();
        let unit = (LONGEST_SIDE / size.max()).min(1.0);
        let place = |point: &Point| {
            let point = (point - corner) * unit;
            format!("({:.1},{:.1})", point.x, point.y)
        };
        let path = |points: &[Point]| Vec::from_iter(points.iter().map(place)).join(" -- ");
        let (width, height) = (size.x * unit, size.y * unit);
        // LaTeX empties \@nodocument once a document has begun.
        let mut text = format!(
            r"% Compile this with pdflatex, or \input it in a document that loads tikz.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\afterpicture{{}}\else
\documentclass{{article}}
\usepackage[papersize={{{width:.0}pt,{:.0}pt}}, margin=0pt]{{geometry}}
\usepackage{{tikz}}
\pagestyle{{empty}}\parindent=0pt\def\afterpicture{{\end{{document}}}}
\begin{{document}}\fi
\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round, inner sep=0pt, font=\sffamily\fontsize{{10}}{{12}}\selectfont]
\useasboundingbox (0,0) rectangle ({width:.0},{height:.0});
",
            height + 2.0
        );
        for shape in &self.shapes {
            meter.check()?;
            _ = match shape {
                Shape::Rectangle { low, high, colour } => {
                    writeln!(
                        text,
                        r"\fill[{}] {} rectangle {};",
                        ink(*colour),
                        place(low),
                        place(high)
                    )
                }
                Shape::Disc { centre, radius, colour } => {
                    writeln!(
                        text,
                        r"\fill[{}] {} circle[radius={:.1}pt];",
                        ink(*colour),
                        place(centre),
                        radius * unit
                    )
                }
                Shape::Polygon { points, colour } => {
                    writeln!(text, r"\fill[{}] {} -- cycle;", ink(*colour), path(points))
                }
                Shape::Line { points, width, colour } => {
                    writeln!(
                        text,
                        r"\draw[{}, line width={:.2}pt] {};",
                        ink(*colour),
                        width * unit,
                        path(&corners(points))
                    )
                }
                Shape::Text { anchor, text: words, style } => {
                    let side = match style.align {
                        Align::Start => "base west",
                        Align::Middle => "base",
                        Align::End => "base east",
                    };
                    writeln!(
                        text,
                        r"\node[{}, anchor={side}, scale={:.2}{}] at {} {{{}{}}};",
                        ink(style.colour),
                        style.size * unit / 9.5,
                        if style.turned { ", rotate=90" } else { "" },
                        place(&(anchor + style.step(0.0, font::DIGIT_HEIGHT / 2.0 * style.size))),
                        if style.bold { r"\bfseries " } else { "" },
                        latex::escaped(words),
                    )
                }
            };
        }
        Ok(text + "\\end{tikzpicture}%\n\\afterpicture\n")
    }
}

fn ink(Ink { rgb: [red, green, blue], opacity, .. }: Ink) -> String {
    let opacity = if opacity < 1.0 { format!(", opacity={opacity:.2}") } else { String::new() };
    format!("color={{rgb,255:red,{red};green,{green};blue,{blue}}}{opacity}")
}

fn corners(points: &[Point]) -> Vec<Point> {
    let mut kept = Vec::from_iter(points.first().copied());
    for pair in points.windows(2).skip(1) {
        let (from, chord) = (kept[kept.len() - 1], pair[1] - kept[kept.len() - 1]);
        if chord.perp(&(pair[0] - from)).abs() >= FLATNESS * chord.norm() {
            kept.push(pair[0]);
        }
    }
    kept.extend(points.last());
    kept
}
