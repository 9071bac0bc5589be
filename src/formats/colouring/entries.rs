//! The colours that a file has given so far, and what its labels and words mean.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::colouring::Colour;
use crate::formats::excerpt;
use crate::formats::table::{is_missing, number};
use crate::{Error, Graph, Result, Warning, limits};

/// The hyphens of a label that are tried as the place between an edge's ends.
const MOST_HYPHENS: usize = 100;

/// What a file may hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    /// The labels are those of edges, whose ends may come in either order.
    pub edges: bool,
    /// A vertex may have several colours.
    pub lists: bool,
    /// A colour may be 0 or a name.
    pub names: bool,
}

pub(super) struct Entries<'a> {
    pub graph: &'a Graph,
    pub rules: Rules,
    /// Each vertex that has colours, in the order of the file.
    pub lists: Vec<(usize, Vec<Colour>)>,
    pub warnings: Vec<Warning>,
    position: FxHashMap<usize, usize>,
    seen: FxHashSet<(usize, Colour)>,
}

impl<'a> Entries<'a> {
    pub fn new(graph: &'a Graph, rules: Rules) -> Self {
        let (lists, warnings, position, seen) = Default::default();
        Self { graph, rules, lists, warnings, position, seen }
    }

    pub fn vertex(&self, label: &str) -> Option<usize> {
        self.graph.vertex(label).or_else(|| {
            let hyphens = label.match_indices('-').take(MOST_HYPHENS).filter(|_| self.rules.edges);
            let turned = hyphens.map(|(at, _)| format!("{}-{}", &label[at + 1..], &label[..at]));
            let respelt = crate::graph::respelt_edge_name(label).filter(|_| self.rules.edges);
            turned.chain(respelt).find_map(|label| self.graph.vertex(&label))
        })
    }

    pub fn unknown(&self, label: &str) -> Error {
        Error::input(format!("the graph has no {} {}", self.noun(), excerpt(label)))
    }

    fn noun(&self) -> &'static str {
        if self.rules.edges { "edge" } else { "vertex" }
    }

    /// Whether some vertex has the colour of this name.
    pub fn uses(&self, word: &str) -> bool {
        self.seen.iter().any(|(_, colour)| matches!(colour, Colour::Name(name) if name == word))
    }

    pub fn has_names(&self) -> bool {
        self.seen.iter().any(|(_, colour)| matches!(colour, Colour::Name(_)))
    }

    /// Gives a vertex the colours of one row.
    pub fn add<'w>(&mut self, label: &str, words: impl Iterator<Item = &'w str>) -> Result<()> {
        let vertex = self.vertex(label).ok_or_else(|| self.unknown(label))?;
        let words = words.filter(|word| !(word.is_empty() || is_missing(word) || *word == "?"));
        let colours: Vec<Colour> = words.map(|word| self.colour(word)).collect::<Result<_>>()?;
        let is_name = |colour: &&Colour| matches!(colour, Colour::Name(_));
        if let Some(name) = colours.iter().find(is_name)
            && !colours.iter().all(|colour| is_name(&colour))
        {
            let name = excerpt(name.to_string());
            return Err(Error::input(format!("{name} stands among colours that are numbers")));
        }
        for colour in colours {
            if !self.seen.insert((vertex, colour.clone())) {
                continue;
            }
            match self.position.entry(vertex) {
                Entry::Vacant(place) => {
                    place.insert(self.lists.len());
                    self.lists.push((vertex, vec![colour]));
                }
                Entry::Occupied(at) if self.rules.lists => self.lists[*at.get()].1.push(colour),
                Entry::Occupied(at) => {
                    let (first, label) = (&self.lists[*at.get()].1[0], excerpt(label));
                    return Err(Error::input(format!(
                        "{} {label} is given both colour {first} and {colour}",
                        self.noun()
                    )));
                }
            }
        }
        Ok(())
    }

    fn colour(&self, word: &str) -> Result<Colour> {
        let (lowest, highest) = (u32::from(!self.rules.names), limits::COLOUR);
        match number(word) {
            Some(c) if c.fract() == 0.0 && (lowest.into()..=highest.into()).contains(&c) => {
                Ok(Colour::Number(c as u32))
            }
            None if self.rules.names => Ok(Colour::Name(word.to_owned())),
            _ => Err(Error::input(format!(
                "colours run from {lowest} to {highest}, and {} is not one",
                excerpt(word)
            ))),
        }
    }
}
