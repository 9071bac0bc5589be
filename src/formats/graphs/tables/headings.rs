//! What a heading says. The cells show which columns are keys; a heading only tells which is which.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::formats::table::{Row, plain};
use crate::graph::folded;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Meaning {
    Student,
    Exam,
    /// A name or a number that does not say whose it is. More often it is a student's.
    Name,
    /// A code, title or class. More often it is an exam's.
    Code,
    /// Something that is neither a student nor an exam, such as a date or a room.
    Detail,
    #[default]
    Unknown,
}

// Words stand between spaces, in the singular and without accents.
const STUDENTS: &str = "student stu candidate pupil learner person examinee roll matric matriculation \
    sid upn uln usn prn emplid attendee participant trainee \
    eleve etudiant schuler matrikel alumno estudiante aluno studente leerling";
const EXAMS: &str = "exam examination paper course module subject unit elective option choice sub subj crs crse \
    core compulsory epreuve examen matiere prufung klausur fach modul asignatura materia disciplina esame vak";
const NAMES: &str = "name surname forename nom prenom nombre nome naam";
const NAME_PARTS: &str = "first last middle given family sur fore";
const IDS: &str = "id no num number nr nbr code nummer numero";
/// With or without a word such as `number`, these identify someone or something.
const RECORDS: &str = "registration reg regd enrolment enrollment admission adm index email mail \
    user username login ticket";
const DETAILS: &str = "date time timestamp day week year term semester sem session duration room \
    venue hall building campus seat section sec group set crn batch form house grade mark score \
    result credit hour fee paid status type level gender sex age dob birth phone mobile address \
    teacher tutor lecturer instructor professor faculty staff father mother parent guardian \
    department dept school programme program major degree branch note remark comment total count \
    sum serial sr sl row weight gpa cgpa attempt";
/// These head the vertices next to another.
const NEIGHBOURS: &str = "neighbour neighbor adjacent adjacency border clashes conflict";
const FILLERS: &str = "the of all list full unique enrolled registered taken selected chosen de du";
const ORDINALS: &str = "first second third fourth fifth sixth st nd rd th one two three ii iii iv";

/// What the headings of an edge's two ends start with.
const ENDS: [(&str, &str); 11] = [
    ("source", "target"),
    ("source", "dest"),
    ("source", "destination"),
    ("origin", "destination"),
    ("src", "dst"),
    ("src", "dest"),
    ("from", "to"),
    ("node1", "node2"),
    ("nodea", "nodeb"),
    ("vertex1", "vertex2"),
    ("id1", "id2"),
];

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub text: String,
    pub meaning: Meaning,
    /// It heads numbers or codes, and not names.
    pub is_id: bool,
    pub is_plural: bool,
    /// It is one of a series, as `Exam 2` and `Option B` are.
    pub is_numbered: bool,
    /// Its words, less what numbers it.
    pub stem: String,
    /// It is such as `First name` or `Surname`.
    pub is_part_of_name: bool,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let words = words(text);
        let has = |list: &str| words.iter().any(|word| is_among(word, list));
        let is_index = |word: &&String| {
            word.is_ascii() && word.len() == 1 && *word != "s"
                || word.starts_with(char::is_numeric)
                || is_among(word, ORDINALS)
        };
        let stem = Vec::from_iter(words.iter().filter(|word| !is_index(word)).map(String::as_str));
        // In "date of exam" the noun comes first, and in "exam date" last.
        let (before, after) = stem.split_at(stem.iter().position(|&w| w == "of").unwrap_or(0));
        let is_noun = |word: &&&str| {
            ![NAMES, NAME_PARTS, IDS, FILLERS, "title s"].iter().any(|list| is_among(word, list))
        };
        let noun = after.iter().chain(before).rfind(is_noun).copied();
        let is_plural = noun.is_some_and(|noun| noun.ends_with('s') && !noun.ends_with("ss"))
            || words.iter().any(|word| is_among(word, "list s"))
            || words
                .iter()
                .any(|word| word.ends_with('s') && is_among(word, "id code name number"));
        let counts = has("total count")
            || is_plural && stem.first().is_some_and(|w| is_among(w, "no num number"));
        let meaning = match noun {
            _ if counts => Meaning::Detail,
            Some(noun) if is_among(noun, STUDENTS) => Meaning::Student,
            Some(noun) if is_among(noun, EXAMS) => Meaning::Exam,
            Some("block") if stem.len() < words.len() => Meaning::Exam,
            Some(noun) if is_among(noun, RECORDS) => Meaning::Name,
            Some("address") if stem == ["email", "address"] => Meaning::Name,
            Some(noun) if is_among(noun, DETAILS) => Meaning::Detail,
            Some("class" | "classes" | "catalog" | "catalogue") => Meaning::Code,
            None if has("code title") => Meaning::Code,
            None if has(NAMES) || has(IDS) || text == "#" => Meaning::Name,
            // A form asks "Which exams will you sit?"
            _ if words.iter().any(|word| word.ends_with('s') && is_among(word, EXAMS)) => {
                Meaning::Exam
            }
            _ => Meaning::Unknown,
        };
        let is_part_of_name =
            has(NAME_PARTS) && has(NAMES) && meaning != Meaning::Detail || has("surname forename");
        Self {
            text: text.to_owned(),
            meaning,
            is_id: has(IDS) || has(RECORDS) || has("roll sid upn uln usn prn matric matrikel"),
            is_plural,
            is_numbered: stem.len() < words.len() && !is_part_of_name,
            stem: stem.join(" "),
            is_part_of_name,
        }
    }

    /// Whether it has one of these words, which stand between spaces.
    pub fn mentions(&self, list: &str) -> bool {
        words(&self.text).iter().any(|word| is_among(word, list))
    }

    pub fn names_neighbours(&self) -> bool {
        self.mentions(NEIGHBOURS)
    }

    /// Whether they are two of a series, or the same heading twice.
    pub fn is_like(&self, other: &Self) -> bool {
        self.stem == other.stem && !self.text.is_empty() && !other.text.is_empty()
    }
}

/// The columns whose headings say that they are the two ends of edges.
pub fn ends(header: &Row) -> Option<[usize; 2]> {
    let headings = Vec::from_iter((0..header.len()).map(|at| plain(header.get(at).unwrap_or(""))));
    ENDS.iter().find_map(|(source, target)| {
        let sources = headings.iter().enumerate();
        let sources = sources.filter_map(|(at, text)| Some((at, text.strip_prefix(source)?)));
        // `node1-node3` is an edge.
        let sources = sources.filter(|(_, rest)| !rest.contains(char::is_numeric));
        // Of `source_name` and `source_id`, the second tells vertices apart.
        let (at, rest) =
            sources.min_by_key(|(_, rest)| !rest.is_empty() && !is_among(rest, IDS))?;
        Some([at, headings.iter().position(|text| text.strip_prefix(target) == Some(rest))?])
    })
}

fn is_among(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    list.split(' ').any(|known| known == word || known == singular)
}

/// The words and numbers of a heading, in lower case and without accents.
fn words(heading: &str) -> Vec<String> {
    const LONGEST: usize = 100;
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in heading.nfkd().filter(|&c| !is_combining_mark(c)).take(LONGEST) {
        if last.is_lowercase() && c.is_uppercase() || last.is_numeric() != c.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        last = c;
    }
    folded(&spaced).split_whitespace().flat_map(parts).map(str::to_owned).collect()
}

/// Parts a word such as `studentid` or `firstname`.
fn parts(word: &str) -> Vec<&str> {
    let nouns = [STUDENTS, EXAMS, RECORDS, DETAILS, NAME_PARTS, "full class"];
    let split = IDS.split(' ').chain(["name", "title"]).find_map(|ending| {
        let noun = word.strip_suffix(ending)?;
        nouns.iter().any(|list| is_among(noun, list)).then(|| vec![noun, ending])
    });
    split.unwrap_or_else(|| vec![word])
}
