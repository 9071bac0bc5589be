//! Replaying the guesses of a complete search. All that follows from a guess is worked out here.

use super::question::Posed;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::certificate::subject::{integer, require};
use crate::{Error, Result};

/// Returns the number of guesses, if they leave no way to colour the question.
pub(super) fn replay(posed: &Posed, steps: &str, meter: &Meter) -> Result<u64> {
    let mut sets = Sets::new(posed, meter)?;
    let (mut saved, mut guesses) = (Vec::new(), 0);
    sets.settle()?;
    for step in steps.split(' ').filter(|step| !step.is_empty()) {
        guesses += 1;
        let fault = |cause: &str| Error::input(format!("guess {guesses} {cause}"));
        let (vertex, colour, onwards) =
            read(step, posed).ok_or_else(|| fault("names no option"))?;
        let struck = colour..if onwards { sets.width } else { colour + 1 };
        if sets.dead {
            return Err(fault("comes after the search has ended"));
        } else if !sets.has(vertex, colour) {
            return Err(fault("takes a colour that its vertex has lost"));
        } else if onwards && (posed.barred.is_some() || !sets.are_alike(vertex, colour)?) {
            return Err(fault("stands for colours that are not interchangeable"));
        }
        saved.push((sets.struck.len(), vertex, struck));
        sets.keep_only(vertex, colour);
        sets.settle()?;
        while let Some((length, vertex, struck)) = saved.pop_if(|_| sets.dead) {
            sets.take_back(length);
            for colour in struck {
                sets.strike(vertex, colour);
            }
            sets.settle()?;
        }
    }
    require!(sets.dead, "the guesses end before the search does");
    Ok(guesses)
}

/// A step's vertex, its colour's place in the palette, and whether it stands for higher ones too.
fn read(step: &str, posed: &Posed) -> Option<(usize, usize, bool)> {
    let (vertex, colour) = step.strip_suffix('+').unwrap_or(step).split_once(':')?;
    let vertex = integer(vertex).filter(|&vertex: &usize| vertex < posed.options.len())?;
    let colour = posed.palette.binary_search(&integer(colour)?).ok()?;
    Some((vertex, colour, step.ends_with('+')))
}

/// The colours left to each vertex. A colour is a place in the palette.
struct Sets<'a> {
    posed: &'a Posed<'a>,
    width: usize,
    neighbours: Vec<Vec<usize>>,
    cliques_of: Vec<Vec<usize>>,
    has: Vec<bool>,
    /// How many colours each vertex has, and how many vertices of each full clique have each colour.
    left: Vec<usize>,
    places: Vec<usize>,
    struck: Vec<(usize, usize)>,
    singles: Vec<Single>,
    dead: bool,
    pace: Pace<'a>,
}

enum Single {
    Colour { vertex: usize },
    Place { clique: usize, colour: usize },
}

impl<'a> Sets<'a> {
    fn new(posed: &'a Posed, meter: &'a Meter) -> Result<Self> {
        let (count, width) = (posed.options.len(), posed.palette.len());
        let cliques = &posed.question.full_cliques;
        meter.reserve((count + 8 * cliques.len()) as u64 * width as u64, "the sets of colours")?;
        let mut sets = Self {
            posed,
            width,
            neighbours: vec![Vec::new(); count],
            cliques_of: vec![Vec::new(); count],
            has: vec![false; count * width],
            left: posed.options.iter().map(Vec::len).collect(),
            places: vec![0; cliques.len() * width],
            struck: Vec::new(),
            singles: Vec::new(),
            dead: cliques.iter().any(|clique| clique.len() > width),
            pace: Pace::new(meter),
        };
        for (clique, members) in cliques.iter().enumerate() {
            for &vertex in members {
                sets.cliques_of[vertex as usize].push(clique);
            }
        }
        for (vertex, options) in posed.options.iter().enumerate() {
            sets.pace.spend(options.len() * (10 + sets.cliques_of[vertex].len()))?;
            for other in posed.question.earlier[vertex].iter().map(|&other| other as usize) {
                sets.neighbours[vertex].push(other);
                sets.neighbours[other].push(vertex);
            }
            for colour in options.iter().flat_map(|colour| posed.palette.binary_search(colour)) {
                sets.has[vertex * width + colour] = true;
                for clique in &sets.cliques_of[vertex] {
                    sets.places[clique * width + colour] += 1;
                }
            }
            sets.note(options.len(), Single::Colour { vertex });
        }
        for at in 0..sets.places.len() {
            sets.note(sets.places[at], Single::Place { clique: at / width, colour: at % width });
        }
        Ok(sets)
    }

    fn has(&self, vertex: usize, colour: usize) -> bool {
        self.has[vertex * self.width + colour]
    }

    fn note(&mut self, ways: usize, single: Single) {
        self.dead |= ways == 0;
        if ways == 1 {
            self.singles.push(single);
        }
    }

    fn strike(&mut self, vertex: usize, colour: usize) {
        if !std::mem::take(&mut self.has[vertex * self.width + colour]) {
            return;
        }
        self.struck.push((vertex, colour));
        self.left[vertex] -= 1;
        self.note(self.left[vertex], Single::Colour { vertex });
        for at in 0..self.cliques_of[vertex].len() {
            let clique = self.cliques_of[vertex][at];
            self.places[clique * self.width + colour] -= 1;
            self.note(self.places[clique * self.width + colour], Single::Place { clique, colour });
        }
    }

    fn keep_only(&mut self, vertex: usize, kept: usize) {
        for colour in (0..self.width).filter(|&colour| colour != kept) {
            self.strike(vertex, colour);
        }
    }

    /// While the sets are not dead, each single that waits still has its one way.
    fn settle(&mut self) -> Result<()> {
        self.pace.spend(self.width)?;
        while let Some(single) = self.singles.pop().filter(|_| !self.dead) {
            match single {
                Single::Colour { vertex } => {
                    self.pace.spend(self.width + self.neighbours[vertex].len())?;
                    let Some(colour) = (0..self.width).find(|&c| self.has(vertex, c)) else {
                        continue;
                    };
                    for at in 0..self.neighbours[vertex].len() {
                        self.strike(self.neighbours[vertex][at], colour);
                    }
                }
                Single::Place { clique, colour } => {
                    self.pace.spend(2 * self.width)?;
                    let mut members = self.posed.question.full_cliques[clique].iter();
                    if let Some(&vertex) = members.find(|&&v| self.has(v as usize, colour)) {
                        self.keep_only(vertex as usize, colour);
                    }
                }
            }
        }
        self.singles.clear();
        if let Some(barred) = self.posed.barred.as_ref().filter(|_| !self.dead) {
            self.pace.spend(barred.len())?;
            let place = |colour| self.posed.palette.binary_search(colour);
            let is_only = |(vertex, colour)| {
                self.left[vertex] == 1 && place(colour).is_ok_and(|colour| self.has(vertex, colour))
            };
            self.dead = barred.iter().enumerate().all(is_only);
        }
        Ok(())
    }

    /// Returns to when so many colours had been struck. The sets were settled and alive then.
    fn take_back(&mut self, length: usize) {
        for (vertex, colour) in self.struck.drain(length..) {
            self.has[vertex * self.width + colour] = true;
            self.left[vertex] += 1;
            for clique in &self.cliques_of[vertex] {
                self.places[clique * self.width + colour] += 1;
            }
        }
        self.dead = false;
    }

    /// Whether each higher colour of `vertex` is left in just the same vertices as `colour`.
    fn are_alike(&mut self, vertex: usize, colour: usize) -> Result<bool> {
        self.pace.spend(self.has.len())?;
        let mut higher = (colour + 1..self.width).filter(|&other| self.has(vertex, other));
        Ok(higher.all(|other| self.has.chunks(self.width).all(|set| set[other] == set[colour])))
    }
}
