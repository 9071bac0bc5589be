//! What a picture fails to show of the user's words.

use std::collections::BTreeSet;

use super::canvas::Canvas;
use super::{font, shaping};
use crate::text::latex;
use crate::{Warning, WarningKind};

const EXAMPLES: usize = 3;

impl Canvas {
    /// Names that found too little room, or none.
    pub fn crowded_out(&self) -> Vec<Warning> {
        let cut_short = self.shortened.difference(&self.left_out);
        let left_out = warning("the picture has no room for", self.left_out.iter(), "");
        left_out.into_iter().chain(warning("the picture cuts short", cut_short, "")).collect()
    }

    /// Texts with a character that the built-in font lacks.
    pub fn beyond_the_font(&self) -> Option<Warning> {
        let lacks = |text, bold| shaping::shape(text, bold).0.iter().any(|glyph| glyph.id == 0);
        let texts = self.texts().filter(|&(text, style)| lacks(text, style.bold));
        let texts = BTreeSet::from_iter(texts.map(|(text, _)| text));
        warning("the picture's font cannot show", texts, "; SVG can")
    }

    /// Texts with a character that LaTeX's standard fonts lack.
    pub fn beyond_latex(&self) -> Option<Warning> {
        let texts = self.texts().map(|(text, _)| text).filter(|text| !latex::can_print(text));
        warning("LaTeX's fonts cannot show", BTreeSet::from_iter(texts), "; SVG can")
    }
}

fn warning(
    opening: &str,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
    advice: &str,
) -> Option<Warning> {
    let mut texts =
        texts.into_iter().map(|text| format!("\"{}\"", font::printable(text.as_ref(), 60)));
    let examples = Vec::from_iter(texts.by_ref().take(EXAMPLES)).join(", ");
    let rest = match texts.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let message = format!("{opening} {examples}{rest}{advice}");
    (!examples.is_empty()).then(|| Warning::new(WarningKind::Loss, message))
}
