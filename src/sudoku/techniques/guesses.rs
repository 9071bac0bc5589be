//! A guess and a contradiction, in the form of findings.

use super::collector::Finding;
use super::marks::Marks;
use super::rules::{Choice, Mark};

/// Tries one option of a choice.
pub fn guess(marks: &Marks, choice: Choice, mark: Mark) -> Finding {
    let (rules, mut finding) = (marks.rules, Finding::default());
    finding.facts.push(mark.holds());
    finding.account.marks.extend(marks.options(choice));
    let options = match choice {
        Choice::Cell(_) => format!("its candidates are {}", rules.digit_names(marks.left(choice))),
        Choice::Unit(unit, digit) => {
            let places = rules.cell_names(marks.options(choice).map(Mark::cell));
            format!(
                "the places for {} in {} are {places}",
                rules.digit_name(digit),
                rules.unit_name(unit.into())
            )
        }
    };
    finding.account.words = format!("nothing is forced, and {options}");
    finding
}

/// A choice has no option left.
pub fn contradiction(marks: &Marks, choice: Choice) -> Finding {
    let (rules, mut finding) = (marks.rules, Finding::default());
    let account = &mut finding.account;
    match choice {
        Choice::Cell(cell) => {
            account.cells.push(cell.into());
            account.words = format!("{} has no candidate left", rules.cell_name(cell.into()));
        }
        Choice::Unit(unit, digit) => {
            let unit = usize::from(unit);
            account.cells.extend(rules.cells_at(unit, marks.blanks[unit]));
            account.words = format!(
                "{} has no place left in {}",
                rules.digit_name(digit),
                rules.unit_name(unit)
            );
        }
    }
    finding
}
