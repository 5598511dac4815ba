use std::fs;
use std::path::{Path, PathBuf};

#[cfg(target_os = "linux")]
use ddz::proof::Proof;

use crate::run::{DDZ, DEAL, Run, command, feed, run};

const OLD_PROOF: &str = include_str!("../data/proof-v1.json");

pub fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn ddz_in(folder: &Path, args: &str) -> Run {
    let mut command = command(DDZ, &Vec::from_iter(args.split_whitespace()));
    command.current_dir(folder);
    run(command, "")
}

/// Runs `ddz` after the shell commands in `limits`.
#[cfg(target_os = "linux")]
fn ddz_limited(folder: &Path, limits: &str, args: &str) -> Run {
    let script = format!("{limits}; exec \"$0\" {args}");
    let mut command = command("sh", &["-c", &script, DDZ]);
    command.current_dir(folder);
    run(command, "")
}

#[test]
fn a_proof_carries_its_rules_and_verifies() {
    let folder = empty_folder("proof-round-trip");
    let solve = ddz_in(&folder, "solve 334448 9TTTA --ban trio-pair --proof level.json");
    solve.says(&["Seat 0 to move: lose", "Proof: level.json"]);
    let verify = ddz_in(&folder, "verify level.json");
    verify.says(&["--ban trio-pair", "33 444 8", "a win for the peasant", "Verified"]);
    assert_eq!((solve.code, verify.code), (0, 0));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_false_proof_and_a_broken_file_end_differently() {
    let good = OLD_PROOF;
    let false_claim = good.replace("\"JJQ\"", "\"JJJJ\"");
    let run = feed("verify -", &false_claim);
    run.says(&["Rejected at position 2 (after pass, 777888999TTT@8-T): the defence JJJJ"]);
    assert_eq!(run.code, 1);
    let answer = &feed("verify - --json", &false_claim).json()[0];
    assert_eq!((&answer["valid"], &answer["rejection"]["position"]), (&false.into(), &2.into()));

    let run = feed("verify -", &good[..good.len() - 9]);
    assert!(run.code == 2 && run.stderr.contains("line 15"), "{}", run.stderr);
    let from_notepad = format!("\u{feff}{}", good.replace('\n', "\r\n"));
    assert_eq!(feed("verify - --json", &from_notepad).json()[0]["valid"], true);
}

#[test]
fn an_unsolved_position_leaves_the_old_file_alone() {
    let folder = empty_folder("proof-unsolved");
    fs::write(folder.join("level.json"), OLD_PROOF).unwrap();
    let run = ddz_in(&folder, &format!("solve {DEAL} --time 0 --proof level.json"));
    assert!(run.code == 3 && run.stderr.contains("level.json was not written"));
    assert_eq!(fs::read_to_string(folder.join("level.json")).unwrap(), OLD_PROOF);
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_halfway_keeps_the_answer_and_the_old_file() {
    let folder = empty_folder("proof-full-disk");
    fs::write(folder.join("level.json"), OLD_PROOF).unwrap();
    // A limit on the size of files fails a write as a full disk does.
    let args = "solve 45569TKA2 4588TJKB --proof level.json";
    let run = ddz_limited(&folder, "trap '' XFSZ; ulimit -f 1", args);
    run.says(&["Winning move: 5"]);
    assert!(run.code == 2 && run.stderr.contains("cannot write level.json"), "{}", run.stderr);
    assert_eq!(fs::read_to_string(folder.join("level.json")).unwrap(), OLD_PROOF);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn the_heaviest_files_are_judged_within_256_mib() {
    let folder = empty_folder("proof-limits");
    let header = r#"{"format":"ddz-proof","version":1,"rules":[],"hands":["3","4"],"turn":0,
        "winner":"landlord","positions":["#;
    let nodes = "{},".repeat(Proof::MAX_POSITIONS - 1);
    let edges = "\"\":1,".repeat((Proof::MAX_BYTES - nodes.len()) / 5 - 100);
    let densest = format!("{header}{nodes}{{{edges}\"\":1}}]}}");
    fs::write(folder.join("densest.json"), densest).unwrap();
    fs::write(folder.join("huge.json"), header).unwrap();
    let huge = fs::File::options().write(true).open(folder.join("huge.json"));
    huge.unwrap().set_len(1 << 30).unwrap();

    let verify = |name| ddz_limited(&folder, "ulimit -v 262144", &format!("verify {name}.json"));
    let (densest, huge) = (verify("densest"), verify("huge"));
    fs::remove_dir_all(&folder).unwrap();
    assert_eq!(densest.code, 1, "{}", densest.stderr);
    assert!(huge.code == 2 && huge.stderr.contains("limit of 32 MiB"), "{}", huge.stderr);
}

#[test]
fn a_proof_can_be_piped() {
    let folder = empty_folder("proof-piped");
    let proof = ddz_in(&folder, "solve 3KK2 4AA --proof -").answered().stdout;
    feed("verify -", proof).answered().says(&["a win for the landlord", "Verified"]);
    ddz_in(&folder, "solve 3KK2 4AA --proof - --all").refused("only the proof");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}
