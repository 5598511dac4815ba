//! The position that is answered is the one that was typed, or the user is told.

use std::io::Write;
use std::time::Duration;

use serde_json::Value;

use crate::run::{DDZ, Run, command, feed, file, run, start};

/// Each row as `hands result`, or as `error`, with `; ` between rows.
fn outcomes(run: &Run) -> String {
    let outcome = |row: &Value| match row["hands"].as_array() {
        Some(hands) => {
            let hands: Vec<&str> = hands.iter().filter_map(Value::as_str).collect();
            format!("{} {}", hands.join("/"), row["result"].as_str().unwrap_or("-"))
        }
        None => "error".to_owned(),
    };
    run.json().iter().map(outcome).collect::<Vec<_>>().join("; ")
}

fn solve(input: impl AsRef<[u8]>) -> Run {
    feed("solve --batch - --json --threads 1 --memory 1", input)
}

#[test]
fn every_listed_input() {
    for line in include_str!("../data/misreads.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |name: &str| case[name].as_str().unwrap();
        let args = case["args"].as_array().unwrap().iter().filter_map(Value::as_str);
        let run = run(command(DDZ, &Vec::from_iter(args.chain(["--json"]))), text("stdin"));
        if let Some(name) = case["or_names"].as_str().filter(|_| run.code != 0) {
            run.refused(name);
        } else {
            let expected = format!("{} {}", text("hands"), text("result"));
            assert_eq!(outcomes(&run.answered()), expected, "{line}");
        }
    }
}

/// `34/5` is lost with the landlord on lead, and won by the peasant on lead; `4K/35` is won, but
/// not with an `A` in the third seat.
#[test]
fn other_files_of_the_same_kinds() {
    let mut faults = Vec::new();
    for (input, expected) in [
        ("地主的牌,農民甲,農民乙\n4K,35,A", "4K/35/A lose"),
        ("門板（１７張）,地主(20张),下家\nA,4K,35", "4K/35/A lose"),
        ("Landlord's hand,Farmer B,Farmer A\n4K,A,35", "4K/35/A lose"),
        ("P1;P2;P3\n4K;35;A", "4K/35/A lose"),
        ("player_0,player_1,player_2\n4K,35,A", "4K/35/A lose"),
        ("地主,农民,农民\n4K,35,A\n4K,35,无", "4K/35/A lose; 4K/35 win"),
        ("地主,农民,农民.1\n4K,35,A", "4K/35/A lose"),
        ("我,对手1,对手2\n4K,35,A", "4K/35/A lose"),
        ("编号 地主 下家 上家\n7 4K 35 A", "4K/35/A lose"),
        ("地主,农民(上),农民(下)\n4K,A,35", "4K/35/A lose"),
        ("地主,农民(2),农民(1)\n4K,A,35", "4K/35/A lose"),
        ("地主(2)：4K 农民(2)：35 农民(1)：A", "4K/35/A lose"),
        ("地主,农民,第三家\n4K,35,A", "4K/35/A lose"),
        ("玩家,电脑\n34,5", "34/5 lose"),
        ("#id\tseat0\tseat1\n7\t34\t5", "34/5 lose"),
        ("# landlord, peasant\n34/5", "34/5 lose"),
        ("id,hands\n7,\"['34', '5']\"", "34/5 lose"),
        ("7\t34/5", "34/5 lose"),
        ("2、33/5\n3、44/5", "33/5 win; 44/5 win"),
        ("7,34/5\n7 - 34/5", "error; error"),
        ("地主,农民,先手\n,,地主\n34,5,农民", "error; 34/5 win"),
        ("地主/农民\n34/5", "34/5 lose"),
        ("先手,后手\n34,5", "34/5 lose"),
        ("地主,农民（先手）\n34,5", "34/5 win"),
        ("地主,农民,谁先出\n34,5,農民\n34,5,地主", "34/5 win; 34/5 lose"),
        ("我方,对方,First Player\n34,5,对方", "34/5 win"),
        ("landlord,peasant,Last Move\n55,9,66.0\n55,9,None", "55/9 lose; 55/9 win"),
        ("地主,农民,禁用\n55566,7777,三带一对\n55566,7777,", "55566/7777 lose; 55566/7777 win"),
        ("seat0,seat1,rules\n55566,7777,roland\n55566,7777,-", "55566/7777 lose; 55566/7777 win"),
        ("seat0,seat1,rules,allow\n55566,7777,roland,trio-pair", "55566/7777 win"),
        ("seat0,seat1,ban\n34,5,nonsense\n34,5,", "error; 34/5 lose"),
        ("id,地主,农民\n1,34,5\n农民,id,地主\n5,2,34", "34/5 lose; 34/5 lose"),
        ("先手,地主,农民\n地主,34,5\n农民,34G,5", "34/5 lose; error"),
        ("Landlord and peasant, part 2\nid,seat0,seat1\n7,34,5", "34/5 lose"),
        ("id, landlord, peasant\n7, \"3,4\", 5", "34/5 lose"),
        ("id,seat0,seat1\n7,=\"34\",5.0\n8，34，5", "34/5 lose; 34/5 lose"),
        ("id,seat0,seat1,note\n#a,34,5\n#2,34G,5", "34/5 lose; error"),
        (
            "id,seat0,seat1,note\n1,34,5,\"oops\n2,35,6,fine\n3,36,7,\"again\n4,3,4",
            "error; 35/6 lose; error; 3/4 win",
        ),
        ("id,seat0,seat1\n1,\"34,5\n2,35,6", "error; 35/6 lose"),
        (
            "1. 34/5\n2) 34/5\n(3) 34/5\n④34/5\n第5关：34/5\nLevel 6 34/5\n#7 34/5",
            &["34/5 lose"; 7].join("; "),
        ),
        ("1、3、4/5\n2、3、4/5\n3、33/5", "34/5 lose; 34/5 lose; 33/5 win"),
        ("1 34/5\n2 34/5\n4 34/5", "34/5 lose; 34/5 lose; 34/5 lose"),
        ("0\t34\t5\n1\t34\t5\n2\t34\t5", "34/5 lose; 34/5 lose; 34/5 lose"),
        ("3、4、J/5\n- 34|5\n#34/5\n# 34/5", "34J/5 lose; 34/5 lose"),
        ("2、KK/5", "error"),
        (
            "第1关\n地主：34\n农民：5\n轮到：农民\n\n第2关\n地主：\n4K\n农民：\n35\n农民：\nA",
            "34/5 win; 4K/35/A lose",
        ),
        ("地主：4K\n\n农民1：35\n\n农民2：A\n\n地主：34\n\n农民：5", "4K/35/A lose; 34/5 lose"),
        ("地主,34\n农民,5", "34/5 lose"),
        ("1. 地主 34 农民 5\n2. 地主 4K 农民 35", "34/5 lose; 4K/35 win"),
        (
            "# Levels\n\nSome words.\n\n| # | 地主 | 农民 |\n|:-:|---|---|\n| 7 | `34` | **5** |\n\nMore.",
            "34/5 lose",
        ),
        ("landlord | peasant\n--- | ---\n34 | 5", "34/5 lose"),
        (
            "{\"hands\":[\"34\",\"5\"],\"turn\":1}\n{\"hands\":[\"3\"\n{\"hands\":\"3/4\"}",
            "34/5 win; error; 3/4 win",
        ),
        (
            "[\n {\n  \"地主\": [\"3\", \"4\"],\n  \"农民\": 5\n },\n {\"hands\": [[3], [14]]}\n]",
            "34/5 lose; 3/A win",
        ),
        (
            "{\"title\":\"x\",\"levels\":[{\"hands\":[\"34\",\"5\"]},{\"hands\":[\"3\",\"4\"]}]}",
            "34/5 lose; 3/4 win",
        ),
        (
            "{\"id\":1,\"hands\":{\"landlord_up\":\"A\",\"landlord\":\"4K\",\"landlord_down\":\"35\"}}",
            "4K/35/A lose",
        ),
        ("{\"地主\":\"4K\",\"农民\":\"35\",\"农民\":\"A\"}", "4K/35/A lose"),
        ("{\"hands\":[\"55566\",\"7777\"],\"ban\":[\"trio-pair\"]}", "55566/7777 lose"),
        ("{\"hands\":[\"55566\",\"7777\"],\"rules\":{\"ban\":[\"三带\"]}}", "55566/7777 lose"),
        ("{\"landlord\":[3],\"landlord_down\":[4],\"landlord_up\":[]}", "error"),
        ("[[\"34\",\"5\"],[\"4K\",\"35\",\"A\"]]", "34/5 lose; 4K/35/A lose"),
        ("[\"34\",\"5\"]\n[[3,4],[5]]", "34/5 lose; 34/5 lose"),
        ("[\"34/5\", \"3/4\"]", "34/5 lose; 3/4 win"),
        ("[3,4]/[5]", "34/5 lose"),
        ("note,地主,农民\n\"two\nlines\",34,5\n\"\nx\",3,4", "34/5 lose; 3/4 win"),
        (r#"{"hands":{"2":"35","1":"4K","3":"A"}}"#, "4K/35/A lose"),
        (r#"{"0":[3,4],"1":[5]}"#, "34/5 lose"),
        ("110000000000000/001000000000000", "34/5 lose"),
        ("a,地主,农民\n,1 1 0 0 0 0 0 0 0 0 0 0 0 0 0,5", "34/5 lose"),
        ("玩家1：A 玩家2（地主）：4K 玩家3：35", "4K/35/A lose"),
        (
            r#"{"turn":1,"version":1,"levels":[{"hands":["34","5"]},["34","5"]]}"#,
            "34/5 win; 34/5 win",
        ),
        (r#"{"rules":{"ban":["三带"]},"levels":["55566/7777"]}"#, "55566/7777 lose"),
        ("[{\"hands\":\"3/4\"},\n{\"hands\":\"3/4\"}", "3/4 win; 3/4 win; error"),
        ("{\"hands\":[\n{\"hands\":\"3/4\"}\n\n{\"hands\":\"3/4\"}", "error; 3/4 win; 3/4 win"),
        ("id,地主,农民,备注,answer,value\n1,34,5,A,3,2", "34/5 lose"),
        ("地主：34 农民：566 让牌：2\n\n地主：34\n农民：5\n癞子：4", "34/566 lose; 34/5 win"),
        ("地主,农民,让牌\n3A,456,2\n3A,456,\n3A,456,x", "3A/456 win; 3A/456 win; error"),
        ("seat0,seat1,wild\n34,5,4\n34,5,无\n34,5,B", "34/5 win; 34/5 lose; error"),
    ] {
        let run = solve(input);
        if outcomes(&run) != expected || run.stderr.contains("warning") {
            faults.push(format!("{input}\n=> {} {}", outcomes(&run), run.stderr));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_header_that_cannot_be_placed_is_named() {
    let wide = format!("{}hand\n", "x,".repeat(1024));
    for (input, cause) in [
        ("地主,农民1,另一个农民\n4K,35,A", "`另一个农民`"),
        ("landlord,peasant1,peasnt2\n4K,35,A", "`peasnt2`"),
        ("地主,农民,出牌方\n34,5,农民", "`出牌方`"),
        ("seat0,seat1,seat\n34,5,1", "`seat`"),
        ("seat0,seat1,house rules\n34,5,", "`house rules`"),
        ("农民1,农民2\n34,5", "who sits where from `农民1`, `农民2`"),
        ("关卡\t红队\t蓝队\n3\t45\t9", "names no column of cards"),
        ("red\tblue\tgreen\n3\t45\t9", "names no column of cards"),
        ("a\tb\tc\n3\t45\t9", "names no column of cards"),
        ("地主,农民(左),农民(右)\n4K,A,35", "`农民(左)`"),
        ("地主,农民,三带二\n55566,7777,否", "`三带二`"),
        ("id,A,B\n3,45,9", "names no column of cards"),
        ("农民先出\n地主,农民\n34,5", "line 1"),
        ("地主,农民,对家牌数据\n4K,35,A", "`对家牌数据`"),
        (r#"{"hands":"34/5","noBombs":true}"#, "`noBombs`"),
        (r#"{"hands":"34/5","options":{"trio_pair":false}}"#, "`options`"),
        ("地主,农民,landlord_id\n34,5,1", "`landlord_id`"),
        ("地主,农民,house rules\n34,5,no bombs", "`house rules`"),
        ("规则：禁止三带二\n地主,农民\n34,5", "line 1"),
        ("地主：34\n农民：5\nBan: pair", "`Ban: pair`"),
        (&wide, "limit of 1024"),
    ] {
        assert!(!solve(input).refused(cause).stdout.contains("result"), "{input}");
    }
    for input in ["1 3\n7 4\n1 1\n13 2\n", "10 2\n7 4\n1 1\n"] {
        feed("split --batch -", input).refused("ddz judge noip");
    }
    feed("split --batch - --lang zh", "编号,红队\n7,334").refused("看不出哪几列是手牌");
}

#[test]
fn a_column_of_unknown_meaning_is_refused_until_it_is_named() {
    for (input, name, option, settled) in [
        ("地主,农民,x\n4K,35,A\n4K,35,A", "x", "seat2=x", "4K/35/A lose; 4K/35/A lose"),
        ("地主,农民,,id\n4K,35,A,7", "3", "上家=3", "4K/35/A lose"),
        ("地主,农民,who\n34,5,农民", "who", "turn=WHO", "34/5 win"),
        ("地主,农民,底牌\n34,5,KKA", "底牌", "carry=底牌", "34/5 lose"),
        ("地主,农民,limits\n55566,7777,三带二", "limits", "ban=limits", "55566/7777 lose"),
        ("地主,农民,history\n34,5,K pass", "history", "carry=history", "34/5 lose"),
        (r#"{"hands":"34/5","moves":["3"]}"#, "moves", "carry=moves", "34/5 lose"),
        (r#"{"hands":"34/5","a":{"b":[{"c":"农民"}]}}"#, "a", "carry=a", "34/5 lose"),
        (r#"{"hands":"34/5","level":{"turn":1}}"#, "level", "carry=level", "34/5 lose"),
        (r#"{"state":{"hands":"34/5"},"trick":{"lastMove":"K"}}"#, "trick", "", ""),
    ] {
        let run = solve(input).refused(&format!("--column carry={name}`"));
        assert!(!run.stdout.contains("\"result\""), "{input}");
        if option.is_empty() {
            continue;
        }
        let run = feed(&format!("solve --batch - --json --column {option}"), input).answered();
        assert_eq!(outcomes(&run), settled);
    }
    let named = "solve --batch - --json --column seat0=蓝队 --column seat1=红队";
    assert_eq!(outcomes(&feed(named, "关卡,红队,蓝队\n3,5,34").answered()), "34/5 lose");
    feed(named, "地主,农民\n3,4").refused("`蓝队`");
    let ids = file("ids.tsv", "2\t34\t5\n3\t34\t5\n4\t34\t5\n");
    assert_eq!(
        feed(&format!("solve --batch {ids}"), "").refused("a list number or cards").stdout,
        ""
    );
    assert!(solve("id,seat0,seat1\n# 1,34,5").stderr.contains("skipped as a comment"));
}

#[test]
fn own_output_reads_back() {
    let input = "id,seat0,seat1,turn,ban\n7,34,5,1,\n8,55566,7777,,trio-pair\n";
    for form in ["--json", "--csv"] {
        let output = feed(&format!("solve --batch - --all {form}"), input).answered().stdout;
        assert_eq!(outcomes(&solve(output).answered()), "34/5 win; 55566/7777 lose", "{form}");
        for command in ["split", "moves"] {
            let output =
                feed(&format!("{command} --batch - {form}"), "3\n33445\n").answered().stdout;
            assert_eq!(
                outcomes(&feed("split --batch - --json", output).answered()),
                "3 -; 33445 -"
            );
        }
    }
}

#[test]
fn own_json_keeps_what_flags_and_labels_said() {
    for (flags, input, expected) in [
        ("--turn 农民", "34/5", "34/5 win"),
        ("--table 66", "55/9", "55/9 lose"),
        ("--ban 三带", "55566/7777", "55566/7777 lose"),
        ("", "我方,地主,先手\n5,34,我方", "34/5 win"),
    ] {
        let output = feed(&format!("solve --batch - --json {flags}"), input).answered().stdout;
        assert_eq!(outcomes(&solve(output).answered()), expected, "{flags}");
    }
    let proof = feed("verify tests/data/proof-v1.json --json", "").answered();
    assert_eq!(solve(&proof.stdout).answered().json()[0]["winner"], proof.json()[0]["winner"]);
}

#[test]
fn a_row_s_rules_reach_the_splitter_and_flags_apply_on_top() {
    let run =
        feed("split --batch - --json --ban pair", "hand,rules\n3334,\n3334,roland\n33,noip\n");
    let counts: Vec<Value> = run.answered().json().iter().map(|row| row["count"].clone()).collect();
    assert_eq!(counts, [1, 2, 2]);
}

#[test]
fn a_pause_in_the_pipe_changes_nothing() {
    for title in ["2025", "Data", "第一批"] {
        let mut child = start(DDZ, &["split", "--batch", "-", "--json"]);
        for line in [title, "id,hand", "7,334"] {
            writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
            std::thread::sleep(Duration::from_millis(40));
        }
        let output = child.wait_with_output().unwrap().stdout;
        assert_eq!(serde_json::from_slice::<Value>(&output).unwrap()["hands"][0], "334");
    }
    // Cards above the header are a title only in a file; in a pipe they are answered at once.
    let input = "Q3\nid,hand\n7,334\n";
    let in_file = feed(&format!("split --json --batch {}", file("title.csv", input)), "");
    for (run, expected) in
        [(in_file, "334 -"), (feed("split --json --batch -", input), "3Q -; 334 -")]
    {
        assert_eq!((&*outcomes(&run), run.stderr.contains("warning")), (expected, true));
    }
}

#[test]
fn text_is_decoded_once_and_never_patched() {
    use encoding_rs::{BIG5, GBK, UTF_8, WINDOWS_1252};
    for (encoding, option, notes) in [
        (UTF_8, "", ["Größe", "С", "谢谢"]),
        (GBK, "", ["谢谢", "好", "第三关"]),
        (WINDOWS_1252, "", ["Größe", "für später", "José"]),
        (GBK, "--encoding gbk", ["谢谢"; 3]),
        (BIG5, "--encoding big5", ["謝謝", "殘局", "小明"]),
    ] {
        let text = format!("hand,note\n3,{}\n", notes.join("\n3,"));
        let run = feed(&format!("split --batch - --json {option}"), encoding.encode(&text).0);
        let read: Vec<Value> =
            run.answered().json().iter().map(|row| row["note"].clone()).collect();
        assert_eq!(read, notes, "{}", encoding.name());
    }
    feed("split --batch -", "3С\n").refused("`С` is not a card");
    feed("split --batch - --encoding klingon", "").refused("no encoding `klingon`");
}

#[test]
fn a_stated_answer_is_checked_under_any_name_or_is_refused() {
    let check =
        |options: &str, input: &str| feed(&format!("levels check - --memory 1 {options}"), input);
    for name in [
        "Answer (first move)",
        "参考答案",
        "winning move",
        "Correct Solution",
        "first_move",
        "首出",
    ] {
        for (answer, code) in [("K", 1), ("3", 0)] {
            let run = check("", &format!("id,landlord,peasant,{name}\n1,3KK2,4AA,{answer}\n"));
            assert_eq!(run.code, code, "{name}: {run:?}");
        }
    }
    let later = "{\"hands\":\"3KK2/4AA\"}\n{\"hands\":\"3KK2/4AA\",\"answer\":\"K\"}\n";
    check("", later).says(&["1 passed, 1 failed"]);
    check("", r#"{"hands":"3KK2/4AA","solution":["3","A",["2"],"pass"]}"#).says(&["1 passed"]);
    for (name, cell) in [("x", "K"), ("best", "K"), ("x", "lose"), ("solvable", "no")] {
        let input = format!("landlord,peasant,{name}\n3KK2,4AA,{cell}\n");
        check("", &input).refused(&format!("`{name}`"));
        assert_eq!(check(&format!("--column answer={name}"), &input).code, 1);
    }
    for writer in ["levels make --cards 5,5 --count 1 --json", "solve 3455KK 345522 --json"] {
        check("", &feed(writer, "").answered().stdout).says(&["1 passed, 0 failed; 1 with"]);
    }
}

#[test]
fn the_landlords_17_cards_are_never_guessed_to_be_held_or_dealt() {
    let advise = |kitty: &str, moves: &str, more: &str| {
        feed(
            &format!(
                "advise 34556789TJQKA222R --level 4 --json --kitty {kitty} --moves {moves} {more}"
            ),
            "",
        )
    };
    let moves = "3,pass,pass,55,pass,pass";
    advise("9TK", moves, "").refused("--hand-is dealt");
    let [held, dealt] =
        ["held", "dealt"].map(|it| advise("9TK", moves, &format!("--hand-is {it}")).answered());
    assert!(held.stdout.contains("\"55\"") && !dealt.stdout.contains("\"55\""));
    advise("34A", "222,pass,pass", "").answered();
}
