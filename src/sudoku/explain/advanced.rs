//! The steps of `advanced`: those of `logic` as far as they go, and then the experts'. It never guesses.

use super::step::{Link, Step};
use crate::budget::Meter;
use crate::sudoku::advanced::{self, Fact, Finding, Known, Mark, Marks, Rules};
use crate::sudoku::techniques::{Effect, Sheet, Strategy};
use crate::sudoku::{Multiplicity, Puzzle, Status, Technique};
use crate::{Board, Error, Result};

/// The techniques that it may use, simplest first.
pub(in crate::sudoku) fn techniques() -> impl Iterator<Item = Technique> + Clone {
    let plain = Strategy::LOGIC.techniques();
    plain
        .iter()
        .copied()
        .chain(advanced::repertoire().filter(|technique| !plain.contains(technique)))
}

/// Refuses a technique that it does not have.
pub(in crate::sudoku) fn check(technique: Technique) -> Result<()> {
    if techniques().any(|known| known == technique) {
        return Ok(());
    }
    let names = Vec::from_iter(techniques().map(Technique::name)).join(", ");
    Err(Error::input(format!(
        "the advanced method has no technique {technique}; choose from {names}"
    )))
}

/// Adds to `steps` by the `chosen` techniques until there are `most`. It gives `None` if they run out.
pub(in crate::sudoku) fn explain(
    puzzle: &Puzzle,
    chosen: impl Fn(Technique) -> bool,
    steps: &mut Vec<Step>,
    most: usize,
    meter: &Meter,
) -> Result<Option<Status>> {
    let (rules, known, mut sheet) =
        (Rules::of(puzzle.board()), Known::of(puzzle, meter)?, Sheet::new(puzzle));
    let start = sheet.marks.clone();
    while sheet.blanks().next().is_some() {
        meter.check()?;
        if steps.len() >= most {
            return Ok(Some(Status::Unknown));
        }
        let doubt = (known.solutions == Multiplicity::Zero).then_some(Technique::Contradiction);
        let plain =
            Strategy::LOGIC.techniques().iter().copied().filter(|&technique| chosen(technique));
        let (step, effect) = match Strategy::first_of(doubt.into_iter().chain(plain), &sheet) {
            Some((technique, deduction)) => {
                (Step::of(technique, &deduction, &sheet).linked(&deduction), deduction.effect)
            }
            None if known.is_open(puzzle, &sheet.marks, meter)? => return Ok(None),
            None => {
                let find = |marks: &[u64]| {
                    advanced::find(
                        &chosen,
                        &Marks::new(&rules, marks.to_vec()),
                        &sheet.marks,
                        &known,
                        meter,
                    )
                };
                let mut found = find(&sheet.marks)?;
                // Without singles to finish it, a pattern that an earlier step has thinned would be lost.
                if found.is_none() && !chosen(Technique::NakedSingle) && start != sheet.marks {
                    found = find(&start)?;
                    found.iter_mut().for_each(|found| {
                        found.1.account.words.insert_str(0, "as the marks stood at the start, ")
                    });
                }
                let Some((technique, finding)) = found else { return Ok(None) };
                step(technique, finding, puzzle.board())
            }
        };
        steps.push(step);
        if matches!(effect, Effect::Proof) {
            return Ok(Some(Status::Unsolvable));
        }
        sheet.apply(&effect);
    }
    Ok(Some(Status::Solved))
}

fn step(
    technique: Technique,
    Finding { mut facts, mut account, .. }: Finding,
    board: &Board,
) -> (Step, Effect) {
    let candidates = |mut marks: Vec<Mark>| {
        marks.sort_unstable();
        marks.dedup();
        Vec::from_iter(marks.into_iter().map(Mark::candidate))
    };
    facts.sort_unstable();
    let first = facts[0].mark.candidate();
    let effect = match facts[0].holds {
        true => Effect::Place(first.cell, first.digit),
        false => Effect::Eliminate(
            facts.iter().map(|fact| (fact.mark.cell(), 1 << fact.mark.digit())).collect(),
        ),
    };
    let starts_with_a_cell = account.words.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    if !facts[0].holds && !starts_with_a_cell {
        account.words[..1].make_ascii_uppercase();
    }
    let shown = candidates(account.marks);
    let mut cells = Vec::from_iter(shown.iter().map(|mark| mark.cell));
    cells.dedup();
    let digit = Some(first.digit).filter(|&digit| shown.iter().all(|mark| mark.digit == digit));
    let mut step = Step::new(technique, cells, digit, String::new()).concluding(
        &account.words,
        &effect,
        board,
    );
    step.eureka = account.eureka.map(|chain| {
        let end = |fact: &Fact| {
            format!(
                "{}{}{}",
                board.cell_name(fact.mark.cell()),
                if fact.holds { "=" } else { "<>" },
                fact.mark.digit() + 1
            )
        };
        format!("{chain} => {}", Vec::from_iter(facts.iter().map(end)).join(", "))
    });
    step.eureka.iter().for_each(|chain| step.reason += &format!(" Eureka: {chain}"));
    for (from, to, strong) in account.links {
        let link = Link { from: from.candidate(), to: to.candidate(), strong };
        step.links.extend((!step.links.contains(&link)).then_some(link));
    }
    if account.colours.iter().any(|colour| !colour.is_empty()) {
        step.colours = account.colours.map(candidates).into();
    }
    (Step { candidates: shown, ..step }, effect)
}
