//! What a search and a refutation share: a subgraph with lists, which they show to have no colouring.

use std::collections::BTreeSet;

use crate::Result;
use crate::budget::step::Pace;
use crate::certificate::argument::Question;
use crate::certificate::subject::{NEVER, Subject, at_positions, require};

/// A question that fits its graph. A vertex is a position.
pub(in crate::certificate) struct Posed<'a> {
    pub question: &'a Question,
    /// The colours that each vertex may take, rising.
    pub options: Vec<Vec<u32>>,
    /// Every colour that some vertex may take, rising.
    pub palette: Vec<u32>,
    /// Whether neither a list nor the clique holds each vertex.
    pub free: Vec<bool>,
    /// The highest colour that a list or the clique tells from the others.
    pub highest_named: u32,
    /// The colouring that does not count as an answer.
    pub barred: Option<Vec<u32>>,
    /// What follows if the question has no answer.
    pub bound: u64,
}

impl<'a> Posed<'a> {
    pub(in crate::certificate) fn new(
        subject: &Subject,
        labels: &[String],
        question: &'a Question,
        barred: Option<&[u32]>,
    ) -> Result<Self> {
        let Question { colours, earlier, lists, clique, full_cliques } = question;
        let (vertices, mut pace) = (subject.vertices(labels)?, Pace::new(subject.meter));
        let (count, most) = (vertices.len(), *colours as usize);
        require!(earlier.len() == count, "`earlier` needs one entry for each vertex");
        require!(lists.len() == count, "`lists` needs one entry for each vertex");
        for (at, earlier) in earlier.iter().enumerate() {
            pace.spend(10 * earlier.len())?;
            let before = earlier.last().is_none_or(|&last| (last as usize) < at);
            require!(before && rises(earlier), "`earlier` is out of order at position {at}");
            for &u in earlier {
                subject.require_joined(vertices[u as usize], vertices[at])?;
            }
        }
        let sound = |list: &Vec<u32>| rises(list) && list.first() != Some(&0);
        require!(lists.iter().flatten().all(sound), "a list must rise, from 1");
        require!(clique.is_empty() || lists.iter().all(Option::is_none), "lists allow no `clique`");
        require!(clique.len() <= most, "`clique` has more vertices than there are colours");
        subject.require_clique(&at_positions(&vertices, clique)?, &mut pace)?;

        let mut held = lists.clone();
        for (colour, &at) in (1..).zip(clique) {
            held[at as usize] = Some(vec![colour]);
        }
        let free: Vec<bool> = held.iter().map(Option::is_none).collect();
        let any_free = free.contains(&true);
        require!(!any_free || most <= count, "there are more colours than vertices");
        let highest_named = held.iter().flatten().flatten().copied().max().unwrap_or(0);
        let mut palette: BTreeSet<u32> = held.iter().flatten().flatten().copied().collect();
        if any_free {
            palette.extend(1..=*colours);
        }
        let bytes = 4 * free.iter().filter(|&&free| free).count() as u64 * most as u64;
        subject.meter.reserve(bytes, "the lists")?;
        let options = held.into_iter().map(|list| list.unwrap_or_else(|| (1..=*colours).collect()));
        let options: Vec<Vec<u32>> = options.collect();
        for full in full_cliques {
            require!(full.len() >= palette.len(), "a full clique has fewer vertices than colours");
            subject.require_clique(&at_positions(&vertices, full)?, &mut pace)?;
        }

        let barred = barred.map(|colouring| Vec::from_iter(vertices.iter().map(|&v| colouring[v])));
        if let Some(barred) = &barred {
            require!(count == subject.len(), "it must take in every vertex");
            require!(clique.is_empty(), "it may not rename colours");
            let offered = options.iter().zip(barred).all(|(options, c)| options.contains(c));
            require!(offered, "its lists leave out the colouring itself");
        }
        let escapes = vertices
            .iter()
            .zip(lists)
            .map(|(&vertex, list)| least_beyond(subject.list(vertex), list.as_deref(), *colours));
        let (bound, palette) = (escapes.min().unwrap_or(NEVER), palette.into_iter().collect());
        Ok(Self { question, options, palette, free, highest_named, barred, bound })
    }
}

fn rises(numbers: &[u32]) -> bool {
    numbers.is_sorted_by(|a, b| a < b)
}

/// The least colour that the problem has `allowed` and the question has not `asked` about.
fn least_beyond(allowed: Option<&[u32]>, asked: Option<&[u32]>, colours: u32) -> u64 {
    let beyond =
        |colour: &u32| asked.map_or(*colour > colours, |l| l.binary_search(colour).is_err());
    let least = match (allowed, asked) {
        (Some(allowed), _) => allowed.iter().copied().find(beyond),
        (None, Some(_)) => (1..).find(beyond),
        (None, None) => return u64::from(colours) + 1,
    };
    least.map_or(NEVER, u64::from)
}
