//! Tables as schools and universities export them.

use chromadoku::colouring::{ColourOptions, Kind};
use chromadoku::formats::{GraphFormat, GraphOptions};

use super::enrolments::following;
use super::graphs::{check, check_with, from, refuse};
use super::{graph, outline};

/// Checks that a table is refused for this cause, and that some of the advice gives each graph.
#[track_caller]
fn doubt(text: &str, cause: &str, graphs: &[&str]) {
    let error = graph(text, &GraphOptions::default()).map(|r| outline(&r.graph)).expect_err(text);
    assert!(error.message().contains(cause), "{text:?}: {error}");
    let read = |advice| {
        outline(&graph(text, &following(advice)).unwrap_or_else(|e| panic!("{error}: {e}")).graph)
            .join(" ")
    };
    let found = Vec::from_iter(error.advice().iter().map(read));
    assert!(graphs.iter().all(|graph| found.contains(&graph.to_string())), "{error}\n{found:?}");
}

#[test]
fn a_column_that_follows_from_a_key_only_describes_it() {
    for text in [
        "Name,Roll No,Exam\nAnn,1,a\nAnn,1,b\nAnn,2,b\nAnn,2,c",
        "#,Student,Course,Module\n1,S1,BSc,a\n2,S1,BSc,b\n3,S2,BA,b\n4,S2,BA,c",
        "id,student_id,course_id\n1,1,a\n2,1,b\n3,2,b\n4,2,c",
        "Student,Code,Title\nS1,a,Lab\nS1,b,Law\nS2,b,Law\nS2,c,Lab",
        "First name,Last name,Exam\nAnn,Lee,a\nAnn,Lee,b\nAnn,Roy,b\nAnn,Roy,c\nBo,Lee,c",
        "Student,Exam,Exam Date,Grade\nS1,a,1 May,A\nS1,b,2 May,B\nS2,b,2 May,A\nS2,c,1 May,C",
        "Student,Exam\nS1,a\ns1 ,b\nS2,B\nＳ２,c\nS3,b",
        "Batch,Courses\nFirst,\"a,b\"\nSecond,\"b,c\"",
        "Course,Clashing Course,Common Students\na,b,3\nb,c,4",
        "Region,Borders\na,b\nb,a c\nc,b",
        "Name,Which exams will you sit?\nAnn,\"a, b\"\nBo,\"b, c\"",
        "Student,Exam,Note\nS1,a,\"quiet\n(floor 1)\"\nS1,b,\nS2,b,\nS2,c,",
        "Exam,Ann,Bo\na,x,\nb,x,x\nc,,x",
        "Name,Form,Option A,Option B\nAnn,7A,a,b\nBo,7A,b,c",
    ] {
        check(text, "a~b b~c", "");
    }
    check("Student,Exam 1,Exam 2\nS1,101,102.0\nS2,102,103.0\nS3,103,", "101~102 102~103", "");
    check("Student,Exams\nS1,MA1 PH1\nS2,PH1 CS1", "CS1~PH1 MA1~PH1", "");
    check("Student,Exam\nS1,a\nS1,b\n\nTotal,2\nPrinted in May", "a~b", "foot");
    check("Student,Exam\nS1,a\n,b\nS2,b\n,c", "a~b b~c", "the one above");
}

#[test]
fn a_numbered_day_or_group_may_hold_an_exam() {
    let rows = "Ann,Art,Law,Maths\nBo,Law,Latin,Maths\nCy,Art,Law,Maths";
    let whole = "Art~Law Art~Maths Latin~Law Latin~Maths Law~Maths";
    for header in ["Student,Day 1,Day 2,Exam 3", "Student,Option 1,Option 2,Group 3"] {
        let text = format!("{header}\n{rows}\nDi,Art,Law,");
        doubt(&text, "exams", &[whole]);
    }
    check("Student,Session 1,Session 2\nAnn,Art,Law\nBo,Law,Latin", "Art~Law Latin~Law", "");
    check("Student,Exam 1,Day 1,Exam 2,Day 2\nAnn,a,Mon,b,Tue\nBo,b,Tue,c,Mon", "a~b b~c", "");
}

#[test]
fn a_few_misspelt_names_do_not_outvote_a_roll_number() {
    let row =
        |at: usize| format!("R{},{},E{}\n", at / 2, if at == 0 { "Anne" } else { "Ann" }, at % 2);
    check(
        &format!("Roll No,Student Name,Exam\n{}", String::from_iter((0..2400).map(row))),
        "E0~E1",
        "Roll No decides",
    );
}

#[test]
fn rows_past_the_first_thousand_count_in_finding_the_keys() {
    let row = |at: usize| format!("{},R{},E{}\n", at / 2 % 600, at / 2, at % 2 + at / 1200 * 2);
    check(
        &format!("Name,Roll No,Exam\n{}", String::from_iter((0..1300).map(row))),
        "E0~E1 E2~E3",
        "",
    );
}

#[test]
fn what_could_change_the_graph_is_refused_with_each_reading() {
    doubt("Uczeń,Egzamin\nU1,a\nU1,b\nU2,b\nU2,c", "do not say", &["a~b b~c", "U1~U2"]);
    doubt(
        "Student,Subject,Paper\nS1,Art,1\nS1,Law,1\nS2,Art,1\nS2,Art,2",
        "unclear",
        &["Art~Law", "Art 1~Art 2 Art 1~Law 1"],
    );
    doubt(
        "Name,Form,Exam\nAnn,7A,a\nAnn,7A,b\nAnn,8B,c\nBo,7A,a\nBo,7A,b",
        "two students",
        &["a~b c", "a~b a~c b~c"],
    );
    doubt(
        "Name,Exam 1,Exam 2\nAnn,a,b\nBo,a,\nAnn,c,",
        "one student or two",
        &["a~b c", "a~b a~c b~c"],
    );
    doubt(
        "Student,Language,Science\nS1,Latin,Optics\nS2,Welsh,Optics\nS3,Latin,Botany",
        "unclear",
        &["Botany~Latin Latin~Optics Optics~Welsh"],
    );
    doubt(
        "Student,a,b,Boarder\nS1,x,x,yes\nS2,x,,no",
        "Boarder",
        &["a~b", "Boarder~a Boarder~b a~b"],
    );
    doubt("Student,a,b,c\nS1,x,x,?\nS2,x,,x", "\"?\" under c on line 2", &["a~b"]);
    doubt("Art,Law,Latin\nS1,S2,S3\nS2,S3,S4\nS5,,", "do not say", &["Art~Law Latin~Law"]);
    doubt("Student,Exam,Status\nS1,a,Enrolled\nS1,b,Dropped", "line 3", &["a~b"]);
    doubt("Exam A,Exam B,Clash\na,b,yes\nb,c,no\na,c,yes", "line 3", &["a~b a~c b~c"]);
    doubt(
        "Region,Voisin\nAin,Jura\nJura,Doubs\nDoubs,Ain\nAin,Loire",
        "header or an edge",
        &["Ain~Doubs Ain~Jura Ain~Loire Doubs~Jura"],
    );
    doubt("Name,Art,Law,Latin\nAnn,67,45,\nBo,,80,52", "marks", &["Art~Law Latin~Law"]);
    doubt("a,\"b,c\"\nb,\"a,c\"\nc,\"a,b\"", "", &["a~b a~c b~c"]);
    doubt("Student,Exam,Resit\nS1,a,c\nS1,b,\nS2,b,\nS2,c,", "unclear", &["a~b a~c b~c"]);
    refuse("Student,Exam\nS1,a\nS1,#N/A", 3, "spreadsheet's error");
    refuse("Student,Exam\n2.03E+11,a\n2.03E+11,b", 2, "rounded");
    refuse("Student,Exam\nS1,a\nS1,b\n,c\nS2,c\nS2,a", 4, "no student");
}

#[test]
fn with_a_row_for_each_student_no_column_of_exams_is_left_out() {
    let both = ["a~b b~c", "Latin~a Latin~b Welsh~b Welsh~c a~b b~c"];
    for text in [
        "Name,Language,Option 1,Option 2\nAnn,Latin,a,b\nBo,Welsh,b,c",
        "Name,Language,Options\nAnn,Latin,a;b\nBo,Welsh,b;c",
        "Name,Language,a,b,c\nAnn,Latin,x,x,\nBo,Welsh,,x,x",
        "Name,a,b,c,Language\nAnn,x,x,,Latin\nBo,,x,x,Welsh",
    ] {
        doubt(text, "Language", &both);
    }
    doubt("Student,Session 1,Session 2\nS1,a,b\nS2,b,c\nS3,a,b", "unclear", &["a~b b~c"]);
    doubt("Name,Core,Exam 1,Exam 2\nAnn,Art,a,b\nBo,Art,b,", "Core", &["Art~a Art~b a~b"]);
    doubt(
        "Student,Major,Exam 1,Exam 2\nS1,Art,Law,Latin\nS2,Law,Art,",
        "Major",
        &["Art~Latin Art~Law Latin~Law"],
    );
    doubt(
        "Student,Art,Law,Latin\nS1,Higher,Higher,\nS2,,Higher,Lower",
        "marks",
        &["Art~Law Latin~Law"],
    );
    check("Name,Town,Option 1,Option 2\nAnn,Ely,a,b\nBo,Rye,b,c", "a~b b~c", "");
}

#[test]
fn rows_that_may_be_no_enrolments_or_two_students_are_refused() {
    doubt("Student,Exam,Enrolled\nS1,a,1\nS1,b,0\nS2,a,1\nS2,b,1", "line 3", &[]);
    doubt("Student,Exam,Status\nS1,a,Enrolled\nS1,b,Not enrolled", "line 3", &[]);
    doubt("Name,DOB,Exam\nAnn,1 May,a\nAnn,1 May,b\nAnn,2 May,b\nAnn,2 May,c", "two", &["a~b b~c"]);
}

#[test]
fn everyday_ways_to_write_a_sheet_need_no_option() {
    for text in [
        "Room A,Room B\na,b\nb,c",
        "Room,Neighbours\nb,a;c\na,b",
        "Student,Exams\nS1,a/b\nS2,b/c",
        "Student,a,b,c\nS1,Enrolled,Enrolled,\nS2,,Enrolled,Enrolled",
        "Name,Block A,Block B\nAnn,a,b\nBo,c,b",
        "Student,Section\nS1,a\nS1,b\nS2,b\nS2,c",
        "Exam,a,b,c\na,,x,\nb,x,,x\nc,,x,",
    ] {
        check(text, "a~b b~c", "");
    }
    check("Student,Friend\nb,a\nb,c\na,d\na,e", "a~b a~d a~e b~c", "");
    check("Student,a,b,c\nS1,1,1,0\nS2,0,1,1\n,1,2,1", "a~b b~c", "a total");
    check("Student,Exam\nS1,a\nS1,b\nNumber of entries,2", "a~b", "foot");
    check("u,v,w\n1,2,5\n1,3,7", "1~2 1~3", "header");
    check("a,b,2031-05-01\nb,c,2031-05-02", "a~b b~c", "ignored");
    check("a,b,friend\nb,c,friend", "a~b b~c", "ignored");
    check(
        "Student,Exams\nS1,\"a, b and c\"\nS2,c and d\nS3,d and e\nS4,e and f",
        "a~b a~c b~c c~d d~e e~f",
        "",
    );
}

#[test]
fn one_misspelt_title_does_not_outvote_a_code() {
    let row = |at: usize| {
        let title = if at == 0 { "Arts" } else { ["Art", "Law", "Latin", "Logic"][at % 4] };
        format!("R{},E{},{title}\n", at / 2, at % 4)
    };
    let text = format!("Roll No,Course Code,Course Title\n{}", String::from_iter((0..24).map(row)));
    check(&text, "E0~E1 E2~E3", "Course Code decides");
}

#[test]
fn a_refusal_shows_the_first_rows() {
    let error = graph("Uczeń;Egzamin\nU1;a\nU1;b\nU2;b", &GraphOptions::default()).unwrap_err();
    assert!(
        error.message().ends_with("\n  Uczeń | Egzamin\n  U1    | a\n  U1    | b\n  U2    | b"),
        "{error}"
    );
}

#[test]
fn chosen_columns_need_no_format() {
    let text = "Room,Student,Exam\n1,S1,a\n2,S1,b";
    check_with(&GraphOptions::default().columns(["Student", "Exam"]), text, "a~b", "");
    check_with(&from(GraphFormat::Csv).columns(["2", "3"]), text, "S1~a S1~b", "");
}

#[test]
fn a_list_with_no_header_says_that_it_could_be_enrolments() {
    check("s1 a\ns1 b\ns2 b\ns2 c", "a~s1 b~s1 b~s2 c~s2", "format=\"enrolments\"");
    check("0 2\n0 3\n1 2\n1 3", "0~2 0~3 1~2 1~3", "");
}

#[test]
fn weights_are_read_by_their_column_or_refused() {
    let clashes = GraphOptions::default().problem(&ColourOptions::default().kind(Kind::Clashes));
    let weights =
        |text| graph(text, &clashes).map(|record| record.graph.edge_weights().unwrap().to_vec());
    assert_eq!(weights("from;to;weight\na;b;1.200\nb;c;2,5"), Ok(vec![1200.0, 2.5]));
    assert_eq!(weights("Exam 1,Exam 2,Shared\na,b,\"1,200\"\nb,c,2.5"), Ok(vec![1200.0, 2.5]));
    for text in [
        "a;b;1.200\nb;c;300",
        "from,to,weight\na,b,5 kg",
        "from,to,year,miles\na,b,2031,7\nb,c,2032,9",
        ";a;b\na;0;1,200\nb;1,200;0",
    ] {
        assert!(weights(text).is_err(), "{text}");
    }
    check("a;b;1.200\nb;c;300", "a~b b~c", "weights are left out");
}

#[test]
fn for_columns_or_rows_a_table_is_a_matrix() {
    let read = |text: &str, kind| {
        let record =
            graph(text, &GraphOptions::default().problem(&ColourOptions::default().kind(kind)))
                .expect(text);
        let labels = Vec::from_iter(
            (0..record.graph.vertex_count()).map(|v| record.graph.label(v).into_owned()),
        );
        (Vec::from_iter(record.pattern.unwrap().entries()), labels.join(" "))
    };
    for (text, columns, rows) in [
        ("5 0 0\n2 3 0", "1 2 3", "1 2"),
        ("100\n110", "1 2 3", "1 2"),
        ("x,y,z\n1,0,0\n1,1,0", "x y z", "1 2"),
        ("0,1,2\n1,0,0\n1,1,0", "0 1 2", "1 2"),
        (",0,1,2\n0,5,0,0\n1,2,3,0", "0 1 2", "0 1"),
        ("A Jacobian\n\neq;x;y;z\nf;0,5;;\ng;2;3;", "x y z", "f g"),
        ("x y z\nf 1 0 0\ng 1 1 0", "x y z", "f g"),
        (",p,q,r\nf,x,,\ng,x,x,", "p q r", "f g"),
    ] {
        let entries = vec![(0, 0), (1, 0), (1, 1)];
        assert_eq!(read(text, Kind::Columns), (entries, columns.into()), "{text}");
        assert_eq!(read(text, Kind::Rows).1, rows, "{text}");
    }
}
