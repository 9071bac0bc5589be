use chromadoku::Graph;
use chromadoku::formats::{self, Input};

fn graph() -> Graph {
    Graph::from_edges(3, []).unwrap().with_labels(["1", "b", "C#"]).unwrap()
}

#[test]
fn colourings_in_any_layout() {
    for text in [
        "1,2\nC#,5",
        "1 2\nC# 5",
        "Timetable;;\n\nColor;Exam;Room\n2.0;1;7\n;b;8\n5;C#;9",
        "who\twhat\n1\t2\nC#\t5",
        "c note\np edge 3 0\nf 1 2\nf C# 5",
        r#"{"index":0,"colours":2,"colouring":{"1":2,"C#":5}}"#,
        "{\n \"1\": 2, \"b\": null, \"C#\": [5]\n}",
    ] {
        assert_eq!(
            formats::read_colouring(Input::text(text), &graph()),
            Ok(vec![2, 0, 5]),
            "{text}"
        );
    }
}

#[test]
fn lists_in_any_layout() {
    for text in
        ["b,1,3", "b 3 1", "b,1\nb,3", "vertex,colours\nb,\"1, 3\"", "f b 1 3", r#"{"b":[1,3]}"#]
    {
        let lists = formats::read_precolouring(Input::text(text), &graph()).expect(text);
        assert_eq!(lists.lists().collect::<Vec<_>>(), [(1, &[1, 3][..])], "{text}");
        assert!(formats::read_colouring(Input::text(text), &graph()).is_err());
    }
}

#[test]
fn faults_name_the_line_and_cause() {
    for (text, expected) in [
        ("z,1\nb,1", "line 1: the graph has no vertex \"z\""),
        ("1,1\nb,0", "line 2: colours run from 1"),
        ("b,red", "line 1: colours run from 1"),
        ("x,red\ny,blue", "line 1: "),
        ("1;1\nb;1.5", "line 2: colours run from 1"),
        ("1 1\nb", "line 2: expected a vertex and its colour"),
        ("", "found no colours"),
        ("{\"b\":1}\n{\"b\":2}", "line 2: expected one"),
        ("{\"index\":0,\"status\":\"error\"}", "line 1: this result holds no colouring"),
    ] {
        let error = formats::read_precolouring(Input::text(text), &graph()).expect_err(text);
        assert!(error.to_string().starts_with(expected), "{text}: {error}");
    }
}

#[test]
fn a_vertex_that_starts_with_a_hash_is_no_comment() {
    let tags = Graph::from_edges(2, []).unwrap().with_labels(["#rust", "go"]).unwrap();
    assert_eq!(formats::read_colouring(Input::text("#rust,1\ngo,2"), &tags), Ok(vec![1, 2]));
}
