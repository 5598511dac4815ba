//! No command replaces a file without `--force`, except a proof by a proof.

use std::fs;
use std::path::Path;

use crate::proof_files::empty_folder;
use crate::run::{DDZ, Run, command, run};

const ARENA: &str = "arena split random --deals 1 --records";

fn ddz_in(folder: &Path, args: &str, input: &str) -> Run {
    let mut command = command(DDZ, &Vec::from_iter(args.split_whitespace()));
    command.current_dir(folder);
    run(command, input)
}

fn games(folder: &Path, name: &str) -> Vec<String> {
    let text = fs::read_to_string(folder.join(name)).unwrap();
    ddz::records::read(&text, None).into_iter().map(|game| game.unwrap().to_string()).collect()
}

#[test]
fn every_command_that_writes_asks_for_force() {
    let (folder, rules) = (empty_folder("kept-files"), "base = \"noip\"\n");
    for (args, name, input) in [
        ("play 3KK2 4AA --rules mine --save mine", "mine", ""),
        (&format!("{ARENA} mine --rules mine"), "mine", ""),
        ("solve 3KK2 4AA --proof mine", "mine", ""),
        ("levels check - --proofs .", "line-1-3KK2-4AA.json", "3KK2/4AA"),
        ("stress noip --cards 3 --write .", "landlords7.ans", ""),
    ] {
        fs::write(folder.join(name), rules).unwrap();
        ddz_in(&folder, args, input).refused("--force");
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), rules, "{args}");
        ddz_in(&folder, &format!("{args} --force"), input).answered();
        assert_ne!(fs::read_to_string(folder.join(name)).unwrap(), rules, "{args}");
    }
}

#[test]
fn weights_that_a_match_reads_are_not_replaced_or_added_to() {
    let (folder, weights) = (empty_folder("kept-weights"), ddz::player::Weights::built_in());
    fs::write(folder.join("w.bin"), weights.to_bytes()).unwrap();
    let args = "arena 4:weights=w.bin split --deals 1 --records w.bin";
    ddz_in(&folder, args, "").refused("--force");
    ddz_in(&folder, &format!("{args} --append"), "").refused("one game on each line");
    assert!(fs::read(folder.join("w.bin")).unwrap() == weights.to_bytes());
}

#[test]
fn a_proof_takes_the_place_of_a_proof() {
    let folder = empty_folder("kept-proof");
    for hands in ["3KK2 4AA", "35 4"] {
        ddz_in(&folder, &format!("solve {hands} --proof p.json"), "").answered();
    }
    ddz_in(&folder, "verify p.json", "").answered().says(&["3 5 (2 cards)"]);
    ddz_in(&folder, "play 3 4 --save p.json", "").refused("--force");
}

#[test]
fn records_are_appended_or_piped() {
    let folder = empty_folder("kept-records");
    fs::write(folder.join("games"), "ddz1 3/4: 3").unwrap();
    ddz_in(&folder, &format!("{ARENA} games"), "").refused("--append");
    ddz_in(&folder, &format!("{ARENA} games --append"), "").answered();
    ddz_in(&folder, "play 35 4 --save games --append", "5\n").answered();
    let all = games(&folder, "games");
    assert_eq!([&*all[0], &all[3]], ["ddz1 3/4: 3", "ddz1 35/4: 5"]);

    let piped = ddz_in(&folder, &format!("{ARENA} -"), "");
    assert!(piped.json().len() == 2 && piped.stderr.contains("2 games"), "{piped:?}");
    assert!(!folder.join("-").exists());
}

#[test]
fn a_sitting_keeps_each_of_its_games() {
    let folder = empty_folder("kept-sitting");
    ddz_in(&folder, "play 3 4 --save g", "3\nrestart\nnext 35 4\n3\nundo\n5\nsave ./g\n")
        .answered();
    assert_eq!(games(&folder, "g")[0], "ddz1 3/4: 3");
    assert_eq!(games(&folder, "g")[2..], ["ddz1 35/4: 5"]);

    ddz_in(&folder, "play --load g --save g", "pass\n").answered();
    assert_eq!(games(&folder, "g")[2..], ["ddz1 35/4: 5 pass"]);
    ddz_in(&folder, "play 6 7", "save g\n").answered().says(&["exists already"]);
    assert_eq!(games(&folder, "g").len(), 3);
}
