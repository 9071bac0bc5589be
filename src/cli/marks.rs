//! What `chromadoku verify` prints for a class: one row a file.

use std::path::{Path, PathBuf};

use crate::jobs::VerifyReport;
use crate::{Result, Warning, formats};
use serde::Serialize;
use serde_json::{Value, json};

use super::frame::table::{Column, table, text};
use super::frame::{Context, Message, Report};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Sheet {
    Text,
    Csv,
}

#[derive(Serialize)]
pub struct Mark {
    file: String,
    verdict: &'static str,
    colours: Option<usize>,
    fault: Option<String>,
    value: Option<String>,
    /// A doubt about how the file was read, which may bear on the verdict.
    warning: Option<String>,
}

impl Mark {
    pub fn new(file: &Path, found: &VerifyReport, doubts: &[Warning]) -> Self {
        let check = &found.verification;
        Self {
            file: text(file.display()),
            verdict: if check.valid { "valid" } else { "invalid" },
            colours: Some(check.classes.len()),
            fault: check.first_fault(found.names),
            value: found.value(),
            warning: doubts.first().map(text),
        }
    }
}

/// The fields of a colouring's report, with its place among the arguments.
pub fn of_file(mut fields: Value, index: usize, file: &Path) -> Value {
    (fields["index"], fields["file"]) = (index.into(), text(file.display()).into());
    fields
}

/// A file that cannot be read gets its row too.
pub fn mark_all(
    files: &[PathBuf],
    sheet: Sheet,
    context: &Context,
    report: &mut Report,
    mark: impl Fn(usize, &Path, &mut Report) -> Result<Mark>,
) -> Result<()> {
    if files.len() > 1 && context.args.plot.is_some() {
        context.warn("--plot draws only the first file");
    }
    let is_held =
        |&(index, _): &(usize, _)| context.args.shard.is_none_or(|shard| shard.holds(index as u64));
    let mut marks = Vec::new();
    for (index, file) in
        files.iter().enumerate().filter(is_held).take_while(|_| !context.interrupted())
    {
        marks.push(mark(index, file, report).unwrap_or_else(|error| {
            let place = error.line().map_or(String::new(), |line| format!("line {line}: "));
            let fault = Some(place + error.message());
            let error = if error.file().is_some() { error } else { error.in_file(file.display()) };
            if context.args.json {
                report.json(of_file(
                    json!({ "status": "error", "valid": false, "error": error.text() }),
                    index,
                    file,
                ));
            }
            report.complain(error);
            Mark {
                file: text(file.display()),
                verdict: "unreadable",
                colours: None,
                fault,
                value: None,
                warning: None,
            }
        }));
    }
    let cells = |Mark { file, verdict, colours, fault, value, warning }| {
        vec![
            ("file", Column::Text, Some(file)),
            ("verdict", Column::Text, Some(text(verdict))),
            ("colours", Column::Number, colours.map(text)),
            ("value", Column::Number, value),
            ("first fault", Column::Text, fault),
            ("warning", Column::Text, warning),
        ]
    };
    match sheet {
        _ if context.args.json => {}
        Sheet::Text => report.line(table(marks.into_iter().map(cells))),
        Sheet::Csv => formats::write_rows(report, &marks)?,
    }
    Ok(())
}
