//! `--batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::common::cases;
use crate::run::{DDZ, as_saved, feed, start};

/// One field of every result.
fn column(results: &[Value], name: &str) -> Value {
    results.iter().map(|result| result[name].clone()).collect()
}

#[test]
fn results_keep_their_order_at_any_thread_count() {
    let command = "split --batch tests/data/split-standard.tsv --json --threads";
    let one = feed(&format!("{command} 1"), "").answered();
    assert_eq!(feed(&format!("{command} 5"), ""), one);
    let (results, rows) = (one.json(), cases("split-standard.tsv"));
    assert_eq!(results.len(), rows.len());
    for (result, row) in results.iter().zip(rows) {
        assert_eq!(result["hands"][0], row["hand"]);
        assert_eq!(result["count"].to_string(), row["standard"]);
    }
}

#[test]
fn a_bad_line_spoils_no_other() {
    let long = "3".repeat(200_000);
    let input = format!("34G\n33 # a pair\n\n3.34456E+11\n{long}\n3/4\n2003/4/5\n345\n");
    let run = feed("split --batch - --json", &input).refused("line 1: `G` is not a card");
    let results = run.json();
    assert_eq!(column(&results, "line_number"), json!([1, 2, 4, 5, 6, 7, 8]));
    assert_eq!(column(&results, "count"), json!([null, 1, null, null, null, null, 3]));
    for (index, cause) in [(2, "spreadsheet"), (3, "64 KiB"), (4, "found 2"), (5, "spreadsheet")] {
        assert!(results[index]["error"].as_str().unwrap().contains(cause), "{}", results[index]);
    }
    assert!(
        feed("split --batch -", input).refused("line 4").stdout.contains("Line 8\nHand: 3 4 5")
    );
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let plain = "小 3 3/4\n# 注释\n\n大王2\t黑桃5\n";
    let table = "第一批,,\n编号,地主,农民\n甲,\"3，3\",小王\n,,\n乙,大王2,5\n";
    for (text, hands) in
        [(plain, json!([["33B", "4"], ["2R", "5"]])), (table, json!([["33", "B"], ["2R", "5"]]))]
    {
        let read = |bytes: &[u8]| {
            let results = feed("solve --batch - --json", bytes).answered().json();
            ["hands", "line_number", "编号"].map(|name| column(&results, name))
        };
        let expected = read(text.as_bytes());
        assert_eq!(expected[0], hands);
        for (form, bytes) in as_saved(text) {
            assert_eq!(read(&bytes), expected, "{form}");
        }
    }
    feed("split --batch -", b"3\x004\x00").refused("--encoding utf-16le");
    feed("split --batch - --encoding utf-16le", b"3\x004\x00").answered().says(&["3 4"]);
    let late = [
        &b"hand,note\n"[..],
        &format!("3,{}\n", "-".repeat(999)).repeat(70).into_bytes(),
        &encoding_rs::GBK.encode("4,第三关").0,
    ];
    let path = crate::run::file("late.csv", late.concat());
    feed(&format!("split --csv --batch {path}"), "").answered().says(&["第三关"]);
    let western = feed("split --batch - --json", b"id;hand\nJos\xe9s;33\n").answered();
    assert_eq!(western.json()[0]["id"], "Josés");
}

#[test]
fn headers_in_any_dialect() {
    for input in [
        "id,hand\n7,334\n",
        "ID ; Hand\n7;3,3,4\n",
        "sep=;\nHAND;ID;;\n334;7;;\n",
        "2025\n\nid\tcards\n7\t3 3 4\nid\tcards\n",
        "#,cards,hand\n#7,3,334\n",
        ",hand\n0,\"[3, 3, 4]\"\n",
        "hand\n3,3,4\n",
        "Hands,\nid,hand\n7,334\n",
        "hand,note\n334,\"two\n\n# lines\"\n",
    ] {
        let results = feed("split --batch - --json", input).answered().json();
        assert_eq!(column(&results, "hands"), json!([["334"]]), "{input}");
    }
}

#[test]
fn a_table_that_could_be_misread_is_refused() {
    for (input, cause) in [
        ("id,stuff\n7,334\n", "names no column of cards"),
        ("id,hand\n7,3,3,4\n", "more cells than the header's 2"),
        ("hand,Seat 0\n3,4\n", "`hand` and `Seat 0` mean the same"),
        ("hand,turn\n3,Bob\n", "`Bob` is not a seat"),
        ("hand,note\n3,\"open\n\n", "still not closed on line 3"),
        ("id,hand\n7,\n", "no cards"),
        ("PK\x03\x04", "save it as CSV"),
    ] {
        assert_eq!(feed("split --batch -", input).refused(cause).stdout, "");
    }
    feed("solve --batch -", "334,55").refused("a tab or `/` between");
}

#[test]
fn rows_set_their_own_turn_and_table() {
    let input = "result,seat0,seat1,seat2,Turn,Table,Table By\n\
                 a,3,4,,,,\nb,3,4,,1.0,pass,\nc,3,4,,0,5,\nd,6,33,4,2,5,0\n";
    let results = feed("solve --batch - --json", input).answered().json();
    assert_eq!(column(&results, "result"), json!(["win", "win", "lose", "lose"]));
    assert_eq!(column(&results, "input_result"), json!(["a", "b", "c", "d"]));
}

#[test]
fn carried_text_cannot_become_a_formula() {
    let input = "@id,hand\n\"=SUM(A1,\"\"x\"\")\",3334\n+1+1,34\n-5,3\n -cmd,G\n";
    let run = feed("split --batch - --csv", input).refused("line 5");
    let lines: Vec<&str> = run.stdout.lines().collect();
    let answered = [
        "line_number,'@id,hands,count,plays,error,rules",
        "2,\"'=SUM(A1,\"\"x\"\")\",3334,1,3334,,",
        "3,'+1+1,34,2,3 4,,",
        "4,-5,3,1,3,,",
    ];
    assert_eq!(lines[..4], answered);
    assert!(lines[4].starts_with("5,'-cmd,,,,\"`G` is not a card"), "{}", lines[4]);
    assert!(feed("split 3 --csv --bom", "").stdout.starts_with("\u{feff}hands,"));
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    for threads in ["1", "2"] {
        let mut child = start(DDZ, &["split", "--batch", "-", "--json", "--threads", threads]);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (line, answer) in [("3\n", "\"count\":1"), ("34\r\n\r\n# wait\r\n", "\"count\":2")] {
            child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains(answer));
        }
        assert!(child.wait().unwrap().success());
    }
}
