//! Names whose sizes are ranges, such as `cycle:3..12`.

use crate::{Error, Result};

pub(super) fn has_range(name: &str) -> bool {
    name.contains("..")
}

/// The name with each size of its ranges, which hold both their ends. The last range turns fastest.
pub(crate) fn each_size(name: &str) -> Result<impl Iterator<Item = String> + Send + use<>> {
    let (mut pieces, mut rest) = (Vec::new(), name);
    while let Some((before, after)) = rest.split_once("..") {
        let text = before.trim_end_matches(|c: char| c.is_ascii_digit());
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let ends = [&before[text.len()..], &after[..after.len() - rest.len()]].map(str::parse);
        match ends {
            [Ok(first), Ok(last)]
                if first <= last && !text.ends_with('.') && !rest.starts_with('.') =>
            {
                pieces.push((text.to_owned(), first, last));
            }
            _ => {
                return Err(Error::input("a range is two rising whole numbers, as in cycle:3..12"));
            }
        }
    }
    let (rest, first) = (rest.to_owned(), Vec::<u64>::from_iter(pieces.iter().map(|p| p.1)));
    let ranges = pieces.clone();
    let sizes = std::iter::successors(Some(first), move |sizes| {
        let turning = (0..sizes.len()).rfind(|&at| sizes[at] < ranges[at].2)?;
        let restarted = ranges[turning + 1..].iter().map(|range| range.1);
        Some(
            sizes[..turning].iter().copied().chain([sizes[turning] + 1]).chain(restarted).collect(),
        )
    });
    Ok(sizes.map(move |sizes| {
        let sized = pieces.iter().zip(sizes).map(|(piece, size)| format!("{}{size}", piece.0));
        String::from_iter(sized) + &rest
    }))
}
