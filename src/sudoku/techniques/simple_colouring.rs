//! Simple colouring. Where a digit has just two places in a unit, a *conjugate pair*, exactly one
//! takes it. So along a chain of such pairs the cells alternate between two colours, and all of
//! one colour hold the digit.

use super::deduction::{Deduction, Indices, Link};
use super::sheet::Sheet;
use super::survey::Survey;
use crate::sudoku::geometry::bit;
use crate::sudoku::{Candidate, words};

/// A colour that sees itself is false, and so is a cell that sees both colours.
pub(super) fn find(sheet: &Survey) -> Option<Deduction> {
    let mut links = Vec::new();
    (1..=sheet.geometry.side as u8).find_map(|digit| {
        let at = |cell| Candidate { cell, digit };
        let holders = || sheet.blanks().filter(|&cell| sheet.marks[cell] & bit(digit) != 0);
        let mut visited = vec![false; sheet.cells.len()];
        holders().find_map(|start| {
            if visited[start] {
                return None;
            }
            links.clear();
            let colours = chain(sheet, at(start), &mut links);
            colours.iter().flatten().for_each(|&cell| visited[cell] = true);
            if colours[1].is_empty() {
                return None;
            }
            let seen = |cell, colour: &Indices| {
                let other = colour.iter().find(|&&other| sheet.geometry.sees(cell, other))?;
                Some(Link::Weak(at(cell), at(*other)))
            };
            let clash = colours.iter().find_map(|colour| {
                Some((colour, colour.iter().find_map(|&cell| seen(cell, colour))?))
            });
            let effect = if let Some((false_colour, link)) = clash {
                links.push(link);
                sheet.eliminate(bit(digit), false_colour.iter().copied())?
            } else {
                let sees_both = |&cell: &usize| colours.iter().all(|c| seen(cell, c).is_some());
                let effect = sheet.eliminate(bit(digit), holders().filter(sees_both))?;
                for lost in effect.eliminations() {
                    links.extend(colours.iter().filter_map(|colour| seen(lost.cell, colour)));
                }
                effect
            };
            let (links, cells) = (std::mem::take(&mut links), colours.into_iter().flatten());
            Some(Deduction { links, ..Deduction::new(bit(digit), effect).on(cells) })
        })
    })
}

/// The two colours of the chain through `start`, which leads the first. Each further cell adds the
/// link by which it is reached.
fn chain(sheet: &Sheet, start: Candidate, links: &mut Vec<Link>) -> [Indices; 2] {
    let at = |cell| Candidate { cell, ..start };
    let mut colours = [Indices::from_slice(&[start.cell]), Indices::new()];
    let mut pending = vec![(start.cell, 0)];
    while let Some((cell, colour)) = pending.pop() {
        for unit in sheet.geometry.units_of(cell) {
            let mut others = sheet.places(unit, start.digit).filter(|&other| other != cell);
            if let (Some(partner), None) = (others.next(), others.next())
                && !colours.iter().any(|cells| cells.contains(&partner))
            {
                colours[1 - colour].push(partner);
                pending.push((partner, 1 - colour));
                links.push(Link::Strong(at(cell), at(partner)));
            }
        }
    }
    colours
}

pub(super) fn why(sheet: &Sheet, found: &Deduction) -> String {
    let board = sheet.board();
    let mut colours = [vec![found.cells[0]], Vec::new()];
    let mut outcome = "so no cell that sees both groups can hold it".to_owned();
    for link in &found.links {
        match link {
            Link::Strong(from, to) => {
                let other = usize::from(colours[0].contains(&from.cell));
                colours[other].push(to.cell);
            }
            Link::Weak(u, v) if found.cells.contains(&u.cell) => {
                outcome = format!("but {} see each other", words::cells(board, &[u.cell, v.cell]));
            }
            Link::Weak(..) => {}
        }
    }
    let [first, second] = colours.map(|colour| words::cells(board, &colour));
    let digit = words::digits(found.digits);
    format!(
        "Along units with two places for {digit}, it goes either in {first}, or in {second}, {outcome}"
    )
}
