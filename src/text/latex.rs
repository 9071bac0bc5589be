//! Text for LaTeX.

/// The small Greek letters in the order of their code points. LaTeX has no omicron.
const GREEK: &str = r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu
    \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega";
/// The letters up to ž that LaTeX's standard fonts lack.
const UNPRINTABLE: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// `text` as nothing but text. What LaTeX's standard fonts lack is shown by its code point.
pub(crate) fn escaped(text: &str) -> String {
    let shown = |c: char| printed(c).unwrap_or_else(|| format!("[U+{:04X}]", u32::from(c)));
    // Two hyphens would make a dash.
    String::from_iter(text.chars().map(shown)).replace("--", "-{}-{}")
}

/// Whether LaTeX's standard fonts have all of `text`.
#[cfg(feature = "plot")]
pub(crate) fn can_print(text: &str) -> bool {
    text.chars().all(|character| printed(character).is_some())
}

fn printed(character: char) -> Option<String> {
    Some(match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' => character.to_string(),
        ' ' | '+' | '-' | '.' | ',' | '(' | ')' | ':' | ';' | '/' | '=' => character.to_string(),
        '!'..='~' => format!(r"\texttt{{\char{}}}", u32::from(character)),
        '×' => r"$\times$".to_owned(),
        'À'..='ž' if !UNPRINTABLE.contains(character) => character.to_string(),
        'α'..='ω' => {
            let name = GREEK.split_whitespace().nth(character as usize - 'α' as usize);
            format!("${}$", name.unwrap_or_default())
        }
        '−' => "$-$".to_owned(),
        '⁻' => "$^-$".to_owned(),
        'µ' => r"$\mu$".to_owned(),
        'Δ' => r"$\Delta$".to_owned(),
        '∞' => r"$\infty$".to_owned(),
        '≥' => r"$\ge$".to_owned(),
        '≤' => r"$\le$".to_owned(),
        '±' => r"$\pm$".to_owned(),
        '…' => r"\ldots{}".to_owned(),
        '–' => r"\textendash{}".to_owned(),
        '’' => r"\textquoteright{}".to_owned(),
        _ if character.is_whitespace() => " ".to_owned(),
        _ => format!("$^{}$", RAISED_DIGITS.chars().position(|digit| digit == character)?),
    })
}
