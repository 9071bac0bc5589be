//! Random enrolments, laid out as offices keep them, are never read as another graph.

use std::collections::{BTreeMap, BTreeSet};

use chromadoku::formats::{GraphOptions, GraphRecord};
use chromadoku::{Advice, OptionValue};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::graph;

const NAMES: [&str; 8] = ["Ann", "Bo", "Chidi", "Dara", "Émile", "Fay", "Gus", "Hana"];
const SURNAMES: [&str; 7] = ["Lee", "Khan", "Okoye", "Núñez", "Berg", "Ito", "Roy"];
const TITLES: [&str; 10] = [
    "Botany",
    "Latin",
    "Further Maths",
    "Maths",
    "Drama",
    "Optics",
    "Welsh",
    "Law, Order and Society",
    "Geology",
    "Ethics",
];

/// The headings of one office, in this order.
#[derive(Clone, Copy)]
enum Word {
    Id,
    Name,
    Form,
    Code,
    Title,
    Grade,
    Serial,
    Exams,
    Students,
}

#[rustfmt::skip]
const ENGLISH: [[&str; 9]; 5] = [
    ["Roll No", "Student Name", "Class", "Course Code", "Course Title", "Grade", "Sr", "Courses", "Students"],
    ["student_id", "name", "year_group", "exam", "exam_name", "mark", "id", "exams", "student_ids"],
    ["Candidate Number", "Full Name", "Form", "Paper", "Subject", "Seat", "#", "Papers", "Candidates"],
    ["Reg. No.", "Name", "Programme", "Code", "Module", "Section", "S.No", "Modules taken", "Enrolled students"],
    ["PupilID", "Pupil", "House", "SubjectCode", "Description", "Entered on", "Row", "Subjects", "Pupils"],
];

#[rustfmt::skip]
const FOREIGN: [[&str; 9]; 5] = [
    ["Matricule", "Nom", "Classe", "Épreuve", "Intitulé", "Note", "Ligne", "Épreuves", "Élèves"],
    ["Matrikelnummer", "Name", "Jahrgang", "Kürzel", "Fach", "Punkte", "Zeile", "Fächer", "Teilnehmer"],
    ["Album", "Nazwisko", "Klasa", "Kod", "Przedmiot", "Ocena", "Lp", "Egzaminy", "Uczniowie"],
    ["学籍番号", "氏名", "組", "科目コード", "科目名", "評価", "行", "履修科目", "受験者"],
    ["رقم الطالب", "اسم الطالب", "الصف", "رمز المقرر", "اسم المقرر", "الدرجة", "م", "المقررات", "الطلاب"],
];

struct School {
    /// Each one's number, name and form. Some have the same name.
    students: Vec<[String; 3]>,
    /// Each one's code and title.
    exams: Vec<[String; 2]>,
    enrolments: Vec<(usize, usize)>,
}

type Column = (String, Vec<String>);

impl School {
    fn new(random: &mut Random) -> Self {
        let (count, exams) = (random.random_range(12..36), random.random_range(5..=TITLES.len()));
        let (id_style, code_style) = (random.random_range(0..3), random.random_range(0..3));
        let student = |at: usize| {
            let id =
                [format!("24R{at:03}"), (20_310_000 + 7 * at).to_string(), (at + 1).to_string()];
            let (name, surname) = (NAMES.choose(random).unwrap(), SURNAMES.choose(random).unwrap());
            let name = if id_style == 1 {
                format!("{surname}, {name}")
            } else {
                format!("{name} {surname}")
            };
            [id[id_style].clone(), name, ["7A", "7B", "8A"].choose(random).unwrap().to_string()]
        };
        let students = Vec::from_iter((0..count).map(student));
        let exam = |at: usize| {
            let code =
                [format!("EX{}", 101 + at), format!("MA {}", 201 + at), (4001 + at).to_string()];
            [code[code_style].clone(), TITLES[at].to_owned()]
        };
        let mut enrolments = Vec::new();
        for student in 0..count {
            let mut own = BTreeSet::from([student % exams]);
            own.extend((0..random.random_range(1..4)).map(|_| random.random_range(0..exams)));
            let mut own = Vec::from_iter(own);
            own.shuffle(random);
            enrolments.extend(own.into_iter().map(|exam| (student, exam)));
        }
        Self { students, exams: (0..exams).map(exam).collect(), enrolments }
    }

    /// For each pair of exams, and each exam with itself, how many students sit both.
    fn truth(&self) -> BTreeMap<(usize, usize), f64> {
        let mut shared = BTreeMap::new();
        for &(student, one) in &self.enrolments {
            for &(_, other) in self.enrolments.iter().filter(|&&(s, e)| s == student && e >= one) {
                *shared.entry((one, other)).or_default() += 1.0;
            }
        }
        shared
    }

    /// The same for a graph, if its vertices are the exams.
    fn found(
        &self,
        GraphRecord { graph, .. }: &GraphRecord,
    ) -> Option<BTreeMap<(usize, usize), f64>> {
        let exam = |vertex| {
            self.exams.iter().position(|names| names.contains(&graph.label(vertex).into()))
        };
        let exams: Vec<usize> = (0..graph.vertex_count()).map(exam).collect::<Option<_>>()?;
        let mut shared = BTreeMap::from_iter(
            exams.iter().zip(graph.vertex_weights()?).map(|(&e, &w)| ((e, e), w)),
        );
        for (at, (u, v)) in graph.edges().enumerate() {
            let weight = graph.edge_weights().map_or(1.0, |weights| weights[at]);
            shared.insert((exams[u].min(exams[v]), exams[u].max(exams[v])), weight);
        }
        Some(shared)
    }

    fn table(&self, words: &[&str; 9], random: &mut Random) -> Vec<Column> {
        let mut enrolments = self.enrolments.clone();
        let layout = random.random_range(0..10);
        if layout == 0 {
            enrolments.shuffle(random);
        }
        let (students, exams) = match layout {
            0..4 => enrolments.iter().copied().unzip(),
            4..8 => ((0..self.students.len()).collect(), Vec::new()),
            _ => (Vec::new(), (0..self.exams.len()).collect()),
        };
        let mut columns = Vec::new();
        let mut add = |word: Word, cells: Vec<String>, chance| {
            if !cells.is_empty() && random.random_bool(chance) {
                columns.push((words[word as usize].to_owned(), cells));
            }
        };
        let rows = students.len().max(exams.len());
        add(Word::Serial, (1..=rows).map(|row| row.to_string()).collect(), 0.2);
        for (at, (word, chance)) in
            [(Word::Id, 1.0), (Word::Name, 0.7), (Word::Form, 0.4)].into_iter().enumerate()
        {
            // Layout 3 has merged cells.
            let is_merged =
                |row: usize| layout == 3 && row > 0 && students[row - 1] == students[row];
            let cell = |row: usize| {
                if is_merged(row) {
                    String::new()
                } else {
                    self.students[students[row]][at].clone()
                }
            };
            add(word, (0..students.len()).map(cell).collect(), chance);
        }
        for (at, (word, chance)) in [(Word::Code, 1.0), (Word::Title, 0.6)].into_iter().enumerate()
        {
            add(
                word,
                exams.iter().map(|&exam: &usize| self.exams[exam][at].clone()).collect(),
                chance,
            );
        }
        if layout < 4 {
            add(
                Word::Grade,
                (0..rows).map(|row| ["A", "B", "C", "D"][row * row % 7 % 4].into()).collect(),
                0.3,
            );
            if layout < 2 {
                columns.shuffle(random);
            }
        } else if layout < 8 {
            let part = random.random_range(0..2);
            let names = self.exams.iter().map(|names| names[part].clone()).collect();
            columns.extend(spread(
                names,
                &enrolments,
                rows,
                [words[Word::Code as usize], words[Word::Exams as usize]],
                random,
            ));
        } else {
            let names = self.students.iter().map(|names| names[0].clone()).collect();
            let turned = Vec::from_iter(enrolments.iter().map(|&(student, exam)| (exam, student)));
            columns.extend(spread(
                names,
                &turned,
                rows,
                [words[Word::Id as usize], words[Word::Students as usize]],
                random,
            ));
        }
        columns
    }
}

/// Columns that give each row its members: as ticks, as a list, as a series, or running on.
fn spread(
    names: Vec<String>,
    pairs: &[(usize, usize)],
    rows: usize,
    [one, many]: [&str; 2],
    random: &mut Random,
) -> Vec<Column> {
    let members =
        |row| Vec::from_iter(pairs.iter().filter(|pair| pair.0 == row).map(|pair| &*names[pair.1]));
    let each_row =
        |cell: &dyn Fn(Vec<&str>) -> String| Vec::from_iter((0..rows).map(members).map(cell));
    let longest = (0..rows).map(|row| members(row).len()).max().unwrap();
    let nth = |at: usize| each_row(&|own| own.get(at).copied().unwrap_or_default().into());
    let has_commas = names.iter().any(|name| name.contains(','));
    match random.random_range(0..5) {
        0 => {
            let marks = [["1", "0"], ["x", ""], ["Yes", "No"], ["✓", ""]].choose(random).unwrap();
            let ticks =
                |name: &String| each_row(&|own| marks[usize::from(!own.contains(&&**name))].into());
            names.iter().map(|name| (name.clone(), ticks(name))).collect()
        }
        1 => {
            let mark = [";", "; ", "|", "\n", if has_commas { ";" } else { ", " }]
                .choose(random)
                .copied()
                .unwrap();
            vec![(many.into(), each_row(&|own| own.join(mark)))]
        }
        2 => vec![(many.into(), each_row(&|own| format!("['{}']", own.join("', '"))))],
        3 => (0..longest).map(|at| (format!("{one} {}", at + 1), nth(at))).collect(),
        _ => (0..longest)
            .map(|at| (if at == 0 { many.into() } else { String::new() }, nth(at)))
            .collect(),
    }
}

fn text(columns: &[Column], random: &mut Random) -> String {
    let separator = *b",,;\t".choose(random).unwrap();
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    let titles: [&[&[&str]]; 4] = [
        &[],
        &[],
        &[&["Exam entries, June 2031"], &[""]],
        &[&["Northfield School"], &["Printed:", "2031-05-02"], &[""]],
    ];
    let is_padded = random.random();
    for title in *titles.choose(random).unwrap() {
        let width = if is_padded { columns.len().max(title.len()) } else { title.len() };
        writer.write_record(title.iter().chain(std::iter::repeat(&"")).take(width)).unwrap();
    }
    writer.write_record(columns.iter().map(|(heading, _)| heading)).unwrap();
    for row in 0..columns[0].1.len() {
        writer.write_record(columns.iter().map(|(_, cells)| &cells[row])).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

pub fn following(advice: &Advice) -> GraphOptions {
    let mut options = GraphOptions::default();
    for (option, value) in &advice.options {
        options = match (option.as_str(), value) {
            ("format", OptionValue::Text(name)) => options.format(Some(name.parse().unwrap())),
            ("columns", OptionValue::List(words)) => options.columns(words),
            other => panic!("{other:?}"),
        };
    }
    options
}

#[test]
fn a_sheet_gives_its_graph_or_advice_that_leads_to_it() {
    const SHEETS: usize = 200;
    let mut random = Random::seed_from_u64(28);
    for (offices, fewest_read) in [(ENGLISH, 9 * SHEETS / 10), (FOREIGN, 0)] {
        let mut read = 0;
        for _ in 0..SHEETS {
            let (school, words) = (School::new(&mut random), offices.choose(&mut random).unwrap());
            let text = text(&school.table(words, &mut random), &mut random);
            let is_right = |record: GraphRecord| school.found(&record) == Some(school.truth());
            match graph(&*text, &GraphOptions::default()) {
                Ok(record) => {
                    let summary = record.summary.clone();
                    assert!(is_right(record), "{summary:?}\n{text}");
                    read += 1;
                }
                Err(error) => {
                    let leads_there =
                        |advice| graph(&*text, &following(advice)).is_ok_and(is_right);
                    assert!(error.advice().iter().any(leads_there), "{error}\n{text}");
                }
            }
        }
        assert!(read >= fewest_read, "{read} of {SHEETS} needed no option");
    }
}
