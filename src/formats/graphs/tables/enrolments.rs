//! Rows of a student and one or more exams. Two exams clash when a student sits both.

use rustc_hash::FxHashMap;

use super::clashes;
use super::titles::{self, TITLES};
use crate::formats::graphs::builder::{Builder, Id, Order};
use crate::formats::graphs::names::look_alikes;
use crate::formats::graphs::reading::Reading;
use crate::formats::graphs::spec::{Reader, Request, Spec};
use crate::formats::table::{Row, Table, is_missing, plain};
use crate::formats::{Input, excerpt};
use crate::graph::Reverse;
use crate::{Error, Result, Warning, WarningKind};

pub const SPEC: Spec =
    Spec { has_columns: true, ..Spec::new("enrolments", Reader::UntilError(read)) };

const STUDENTS: [&str; 5] = ["student", "candidate", "pupil", "learner", "person"];
const EXAMS: [&str; 7] = ["exam", "paper", "course", "module", "subject", "class", "unit"];
/// Headings that stand for a student only where the rest of the header leaves no doubt.
const IDS: [&str; 2] = ["name", "id"];
const RANKS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
const CHOOSE: &str = "--columns takes the heading of the students, and then those of the exams";
const LIST_MARKS: [char; 3] = [',', ';', '|'];

/// What a header says about the rows below it.
struct Header<'a> {
    row: &'a Row,
    student: usize,
    exams: Exams,
}

enum Exams {
    /// Each of these columns names an exam.
    Named(Vec<usize>),
    /// Under a plural heading, this column and any beyond the header hold lists.
    Listed(usize),
    /// Each other column is an exam, and is ticked for those who sit it.
    Ticked,
}

/// Whether a header names the students, and either names the exams or stands above ticks.
pub fn has_header(rows: &[Row]) -> bool {
    (0..rows.len().min(TITLES)).any(|at| {
        let (row, below) = (&rows[at], &rows[at + 1..]);
        let ticked = lone_column(row, &STUDENTS).and_then(|_| Header::ticked(row, below));
        Header::named(row, below).or(ticked).is_some()
    })
}

impl<'a> Header<'a> {
    fn of(rows: &'a [Row], headings: &[String]) -> Result<Option<Self>> {
        if let Some((row, columns)) = titles::chosen(rows, headings)? {
            let [student, _, ..] = columns[..] else { return Err(Error::input(CHOOSE)) };
            return Ok(Some(Self::new(row, student, columns[1..].to_vec())));
        }
        let find = |kind: fn(&'a Row, &[Row]) -> Option<Self>| {
            (0..rows.len().min(TITLES)).find_map(|at| kind(&rows[at], &rows[at + 1..]))
        };
        let found =
            find(Self::ticked).or_else(|| find(Self::named)).or_else(|| find(Self::half_named));
        found.map_or_else(|| Self::exams_only(rows), |header| Ok(Some(header)))
    }

    /// A first row that heads the exams but has its own word for the students, such as `name`.
    fn exams_only(rows: &'a [Row]) -> Result<Option<Self>> {
        let Some((row, below)) = rows.split_first() else { return Ok(None) };
        let exams = columns(row, &EXAMS);
        // `ann,exam1` is an enrolment.
        let is_lone = exams.len() == 1 && lone_column(row, &EXAMS).is_none();
        // A title such as `Exam list` starts with the word.
        let is_title =
            exams == [0] || below.iter().all(|next| next.len() < row.width()) && exams.len() < 2;
        let recurs =
            |&at: &usize| below.iter().flat_map(Row::values).any(|name| Some(name) == row.get(at));
        if exams.is_empty() || is_lone || is_title || exams.iter().any(recurs) {
            return Ok(None);
        }
        let others: Vec<usize> = (0..row.width()).filter(|at| !exams.contains(at)).collect();
        let student = row.column(&["id"]).or((others.len() == 1).then(|| others[0]));
        let unclear = || {
            Error::input(format!("it is unclear which column tells the students apart; {CHOOSE}"))
        };
        Ok(Some(Self::new(row, student.ok_or_else(|| unclear().at_line(row.line))?, exams)))
    }

    fn named(row: &'a Row, below: &[Row]) -> Option<Self> {
        let (student, exams) = (lone_column(row, &STUDENTS)?, columns(row, &EXAMS));
        let fits = below.first().is_none_or(|next| next.len() >= row.width() || exams.len() > 1);
        (!exams.is_empty() && fits).then(|| Self::new(row, student, exams))
    }

    /// Two columns, such as `student,sitting` or `course,name`.
    fn half_named(row: &'a Row, below: &[Row]) -> Option<Self> {
        let beside_exams = || lone_column(row, &EXAMS).and(row.column(&IDS));
        let student = lone_column(row, &STUDENTS).or_else(beside_exams)?;
        (row.width() == 2 && row.get(0).is_some() && titles::is_foreign(row, below))
            .then(|| Self::new(row, student, vec![student ^ 1]))
    }

    fn ticked(row: &'a Row, below: &[Row]) -> Option<Self> {
        let corner = row.get(0).is_none().then_some(0);
        let student = lone_column(row, &STUDENTS).or(row.column(&IDS)).or(corner)?;
        let exams = || (0..row.width()).filter(|&at| at != student);
        let is_ticked = |row: &Row| exams().all(|at| row.get(at).is_none_or(|f| tick(f).is_some()));
        let headed =
            exams().count() > 1 && exams().all(|at| row.get(at).is_some()) && !is_ticked(row);
        let any =
            below.iter().any(|row| exams().any(|at| row.get(at).and_then(tick) == Some(true)));
        // A title of several words is wider than the rows.
        let fits = below.iter().any(|next| next.len() >= row.width());
        (headed && fits && any && below.iter().all(is_ticked)).then_some(Self {
            row,
            student,
            exams: Exams::Ticked,
        })
    }

    fn new(row: &'a Row, student: usize, exams: Vec<usize>) -> Self {
        let is_plural = |at| {
            plain(row.get(at).unwrap_or_default())
                .strip_suffix('s')
                .is_some_and(|noun| EXAMS.contains(&noun))
        };
        let exams = match exams[..] {
            [at] if is_plural(at) => Exams::Listed(at),
            _ => Exams::Named(exams),
        };
        Self { row, student, exams }
    }

    /// The exams of one row.
    fn exams(&self, row: &'a Row) -> Result<Vec<&'a str>> {
        match self.exams {
            Exams::Listed(column) => {
                let cells = [column]
                    .into_iter()
                    .chain(self.row.len()..row.len())
                    .filter_map(|at| row.get(at));
                Ok(cells.flat_map(|cell| cell.split(LIST_MARKS)).map(str::trim).collect())
            }
            _ if row.width() > self.row.len() => Err(titles::unheaded(row.width(), self.row.len())),
            Exams::Named(ref columns) => Ok(columns.iter().filter_map(|&at| row.get(at)).collect()),
            Exams::Ticked => {
                let mut exams = Vec::new();
                for at in (0..self.row.width()).filter(|&at| at != self.student) {
                    let cell = row.get(at).unwrap_or("0");
                    let unclear =
                        || Error::input(format!("{} is no tick; write 1 or 0", excerpt(cell)));
                    let sits = tick(cell).ok_or_else(unclear)?;
                    exams.extend(self.row.get(at).filter(|_| sits));
                }
                Ok(exams)
            }
        }
    }

    /// Owns up to columns that are left out but may hold exams: those under a heading such as
    /// `subject` beside `paper`, and any at all where each student has one row.
    fn doubt(&self, one_row_each: bool) -> Option<Warning> {
        let read = match &self.exams {
            Exams::Named(columns) => columns.as_slice(),
            Exams::Listed(column) => std::slice::from_ref(column),
            Exams::Ticked => return None,
        };
        let rivals: Vec<usize> =
            EXAMS.iter().flat_map(|&noun| columns(self.row, &[noun])).collect();
        let is_doubtful = |at: &usize| one_row_each && *at > read[0] || rivals.contains(at);
        let left = (0..self.row.len()).filter(|at| *at != self.student && !read.contains(at));
        let left = left.filter(is_doubtful).find_map(|at| self.row.get(at))?;
        let read: Vec<_> = read.iter().filter_map(|&at| self.row.get(at)).map(excerpt).collect();
        let (read, left) = (read.join(", "), excerpt(left));
        let message = format!("exams are read from {read}, but not from {left}; {CHOOSE}");
        Some(Warning::new(WarningKind::Ignored, message))
    }
}

fn tick(field: &str) -> Option<bool> {
    match &*field.to_lowercase() {
        "1" | "1.0" | "x" | "y" | "yes" | "true" | "✓" => Some(true),
        "0" | "0.0" | "n" | "no" | "false" => Some(false),
        _ => is_missing(field).then_some(false),
    }
}

/// The columns under the best of these headings: `exam id` before `exam`, `exam name` or `exam 2`.
fn columns(row: &Row, nouns: &[&str]) -> Vec<usize> {
    let headed = |heading: &str| -> Vec<usize> {
        let matches = |text: &str| {
            let text = plain(text);
            let unranked = RANKS.iter().find_map(|rank| text.strip_prefix(rank)).unwrap_or(&text);
            unranked.trim_end_matches(char::is_numeric) == heading
        };
        (0..row.len()).filter(|&at| row.get(at).is_some_and(matches)).collect()
    };
    let endings = ["id", "code", "number", "no", "", "s", "name"];
    let headings = nouns.iter().flat_map(|noun| endings.map(|ending| format!("{noun}{ending}")));
    headings.map(|heading| headed(&heading)).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The best of those columns, unless it is numbered: `student1,exam1` is an enrolment.
fn lone_column(row: &Row, nouns: &[&str]) -> Option<usize> {
    let is_numbered = |heading: &str| heading.ends_with(|c: char| c.is_ascii_digit());
    columns(row, nouns).first().copied().filter(|&at| !row.get(at).is_some_and(is_numbered))
}

fn read(input: &mut Input, request: &Request) -> Result<Option<Reading>> {
    let headings = &request.columns;
    let mut table = Table::new(input)?;
    let rows = table.sample()?.rows;
    let Some(first) = rows.first() else { return Ok(None) };
    let mut builder = Builder::default();
    builder.heed(request);
    let header = Header::of(&rows, headings)?;
    match &header {
        Some(header) => table.skip_header(header.row)?,
        None => table.skip_to(rows[skip_titles(&rows, &mut builder.remarks.warnings)].line)?,
    }
    let mut students: FxHashMap<String, Vec<Id>> = FxHashMap::default();
    let is_ticked = header.as_ref().is_some_and(|header| matches!(header.exams, Exams::Ticked));
    let (mut list, mut enrolments) = (None, 0);
    while let Some(row) = table.next()? {
        let (student, exams) = enrolment(row, header.as_ref()).map_err(|e| e.at_line(row.line))?;
        enrolments += 1;
        let timetable = students.entry(student.to_owned()).or_default();
        for exam in exams.into_iter().filter(|exam| !exam.is_empty() && !is_missing(exam)) {
            if list.is_none() && !is_ticked && exam.contains(LIST_MARKS) {
                list = Some(excerpt(exam));
            }
            timetable.push(builder.vertex(exam)?);
        }
    }
    builder.remarks.warnings.extend(
        header
            .filter(|_| headings.is_empty())
            .and_then(|header| header.doubt(enrolments == students.len())),
    );
    builder.remarks.warnings.extend(list.map(|name| {
        let message =
            format!("{name} is read as one exam; if it is a list, head its column `exams`");
        Warning::new(WarningKind::Assumed, message)
    }));
    builder.remarks.warnings.extend(table.warnings());
    builder.remarks.warnings.extend(look_alikes(students.keys().map(String::as_str)));
    clashes::join(students.into_values().collect(), &mut builder)?;
    builder.finish(Order::Numeric, Reverse::Same, first.line).map(Some)
}

/// The student and the exams of a row.
fn enrolment<'a>(row: &'a Row, header: Option<&Header<'a>>) -> Result<(&'a str, Vec<&'a str>)> {
    let student = row.get(header.map_or(0, |header| header.student)).filter(|_| row.len() > 1);
    let student = student.ok_or_else(|| {
        Error::input(format!("expected a student and an exam, not {}", titles::shown(row)))
    })?;
    let exams = header.map_or_else(|| Ok(row.values().skip(1).collect()), |h| h.exams(row))?;
    Ok((student, exams))
}

/// The number of rows above the first enrolment, where no header says what the columns are.
fn skip_titles(rows: &[Row], warnings: &mut Vec<Warning>) -> usize {
    let is_title = |at: &usize| {
        rows[*at]
            .values()
            .skip(2)
            .take(TITLES)
            .all(|word| rows[at + 1..].iter().flat_map(Row::values).all(|name| name != word))
    };
    let titles = (0..titles::count(rows)).take_while(is_title).count();
    warnings.extend(rows[..titles].iter().map(titles::skipped));
    let (first, below) = (&rows[titles], &rows[titles + 1..]);
    if below.len() > 1 && titles::is_foreign(first, below) && is_title(&titles) {
        let mut kept = titles::kept(first, "an enrolment");
        kept.message += ", or name its --columns";
        warnings.push(kept);
    }
    if first.width() > 2 && below.iter().all(|row| row.width() == first.width()) {
        let message =
            "every column after the first is read as an exam; a header and --columns pick others";
        warnings.push(Warning::new(WarningKind::Assumed, message));
    }
    titles
}
