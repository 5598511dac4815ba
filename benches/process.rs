//! Times the whole `ddz` process, and checks every answer.
//!
//! ```text
//! cargo bench --bench process -- [--peer COMMAND]...
//! cargo bench --bench process -- --serve
//! ```
//!
//! A peer is a shell command that solves NOIP 2015 from standard input to standard output. Public
//! solutions differ on the rules, so a peer's disagreements are counted, not fatal.

mod common;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{DDZ, given, peak_memory, percentiles, run, run_on, scratch};
use ddz::split::Splitter;
use ddz::{Hand, Rank, Rules};

const JUDGE_HANDS: usize = 100_000;
const JUDGE_ROUNDS: usize = 7;
const STARTS: usize = 200;
const REQUESTS: usize = 1_000_000;

fn main() {
    if std::env::args().any(|arg| arg == "--serve") {
        return serve();
    }
    judge_noip(&given("--peer"));
    one_hand();
    for hands in [100_000, 1_000_000] {
        batch(hands);
    }
}

/// Random hands, the same each time, as places in a sorted deck.
fn deals(size: usize) -> impl Iterator<Item = Vec<usize>> {
    let (mut rng, mut deck) = (fastrand::Rng::with_seed(2015), (0..54).collect::<Vec<_>>());
    std::iter::repeat_with(move || {
        rng.shuffle(&mut deck);
        deck[..size].to_vec()
    })
}

fn hand(places: &[usize]) -> Hand {
    let rank = |&place: &usize| Rank::new(place / 4 + usize::from(place == 53)).unwrap();
    Hand::from_cards(places.iter().map(rank)).unwrap()
}

fn judge_noip(peers: &[String]) {
    let (path, mut splitter) = (scratch("noip.in"), Splitter::new(Rules::NOIP));
    let (mut input, mut answers) = (format!("{JUDGE_HANDS} 23\n"), Vec::new());
    for places in deals(23).take(JUDGE_HANDS) {
        answers.push(splitter.count(hand(&places)).to_string());
        input.extend(places.iter().map(|place| {
            format!(
                "{} {}\n",
                if *place < 52 { (place / 4 + 2) % 13 + 1 } else { 0 },
                place % 4 + 1
            )
        }));
    }
    fs::write(&path, input).unwrap();

    let ours = format!("'{DDZ}' judge noip --threads 1");
    let commands: Vec<&String> = [&ours].into_iter().chain(peers).collect();
    let mut results = vec![(Vec::new(), 0); commands.len()];
    // The programs take turns, so that a busy spell slows them all alike.
    for _ in 0..JUDGE_ROUNDS {
        for (command, (times, agreed)) in commands.iter().zip(&mut results) {
            let (elapsed, output) = run_on(command, &path);
            times.push(elapsed);
            *agreed = output.split_whitespace().zip(&answers).filter(|(a, b)| a == b).count();
        }
        assert_eq!(results[0].1, JUDGE_HANDS, "judge noip disagrees with the library");
    }
    let [our_time] = percentiles(results.remove(0).0, [50]);
    println!("judge noip, {JUDGE_HANDS} hands of 23 cards, one thread: {our_time:.1?}");
    for (peer, (times, agreed)) in peers.iter().zip(results) {
        let ([time], differing) = (percentiles(times, [50]), JUDGE_HANDS - agreed);
        let ratio = time.div_duration_f64(our_time);
        println!("  {peer}: {time:.1?}, {ratio:.1} times as long; {differing} answers differ");
    }
}

fn one_hand() {
    let mut splitter = Splitter::new(Rules::STANDARD);
    let times = deals(20).take(STARTS).map(|places| {
        let (elapsed, text) = run(Command::new(DDZ).args(["split", &hand(&places).to_string()]));
        assert!(text.contains(&format!("\n{} play", splitter.count(hand(&places)))), "{text}");
        elapsed
    });
    let [median, p99] = percentiles(times, [50, 99]);
    println!("split, one hand, start to finish: median {median:.2?}, p99 {p99:.2?}");
}

fn batch(hands: usize) {
    let path = scratch("hands.txt");
    let mut file = BufWriter::new(File::create(&path).unwrap());
    let mut splitter = Splitter::new(Rules::STANDARD);
    let starts = deals(20).take(hands).map(|places| {
        writeln!(file, "{}", hand(&places)).unwrap();
        format!("{{\"count\":{},", splitter.count(hand(&places)))
    });
    let starts: Vec<String> = starts.collect();
    file.flush().unwrap();

    let (mut command, start) = (Command::new(DDZ), Instant::now());
    command.args(["split", "--json", "--batch", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    // The input stays open until the peak has been read, to keep the process alive.
    let peak = std::thread::scope(|scope| {
        scope.spawn(|| std::io::copy(&mut File::open(&path).unwrap(), &mut stdin).unwrap());
        let mut lines = BufReader::new(stdout).lines();
        starts.iter().for_each(|start| assert!(lines.next().unwrap().unwrap().starts_with(start)));
        peak_memory(child.id()).unwrap_or("not known on this system".to_owned())
    });
    drop(stdin);
    assert!(child.wait().unwrap().success());
    println!(
        "split --batch --json, {hands} hands, all cores: {:.2?}, peak memory {peak}",
        start.elapsed()
    );
}

/// Asks for the leads of random 20-card hands, and reads the server's own use of CPU and memory.
fn serve() {
    let hands = || deals(20).take(REQUESTS).map(|places| hand(&places)).enumerate();
    let mut command = Command::new(DDZ);
    command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut requests = BufWriter::new(child.stdin.take().unwrap());
    let replies = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for (id, hand) in hands() {
                writeln!(requests, r#"{{"id":{id},"op":"moves","hand":"{hand}"}}"#).unwrap();
            }
            requests.flush().unwrap();
        });
        for ((id, hand), reply) in hands().zip(replies) {
            let reply = reply.unwrap();
            let (start, end) = (format!(r#"{{"id":{id},"moves":["#), format!(r#"["{hand}"]}}"#));
            let moves = reply.strip_prefix(&start).and_then(|rest| rest.strip_suffix(&end));
            let mut sets: Vec<_> = Rules::STANDARD.plays(hand, None);
            sets.sort_by_key(|play| play.cards());
            sets.dedup_by_key(|play| play.cards());
            assert_eq!(moves.map(|list| list.matches(',').count()), Some(sets.len()), "{reply}");
            let done = id + 1;
            if [REQUESTS / 100, REQUESTS].contains(&done) {
                let each = cpu_time(child.id()).map(|time| format!("{:.1?}", time / done as u32));
                let [each, peak] = [each, peak_memory(child.id())]
                    .map(|figure| figure.unwrap_or("not known on this system".to_owned()));
                println!("serve, {done} moves requests: CPU for each {each}, peak memory {peak}");
            }
        }
    });
    drop(requests);
    assert!(child.wait().unwrap().success());
}

/// In the program and in the kernel for it, on its first thread.
fn cpu_time(process: u32) -> Option<Duration> {
    let figures = fs::read_to_string(format!("/proc/{process}/schedstat")).ok()?;
    Some(Duration::from_nanos(figures.split(' ').next()?.parse().ok()?))
}
