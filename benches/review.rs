//! Times `ddz review`, and checks that its judgement means something.
//!
//! ```text
//! cargo bench --bench review -- [--records FILE] [--flat N] [--planted N] [--ranked N]
//! ```

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Parser;
use common::{DDZ, peak_memory, percentiles, scratch, timed};
use ddz::player::{Level, Player, Weights};
use ddz::review::{Review, Tally};
use ddz::solve::{Solver, Verdict};
use ddz::split::Splitter;
use ddz::{Budget, Deal, Game, Move, Rules, Scoring, records};
use serde_json::Value;

const RULES: Rules = Rules::STANDARD;
/// What the solver may spend to show that a planted move loses.
const PLANTING_NODES: u64 = 5_000;

#[derive(Parser)]
struct Options {
    /// Times the review of each game in this file, with the default options
    #[arg(long)]
    records: Option<PathBuf>,
    /// Measures the peak memory over this many games of level 4, and over a tenth of them
    #[arg(long, default_value_t = 0)]
    flat: u64,
    /// Plants a bad move of each kind in this many games of level 4
    #[arg(long, default_value_t = 0)]
    planted: usize,
    /// Reviews this many games of each level
    #[arg(long, default_value_t = 0)]
    ranked: u64,
    /// The solver's positions for each game with a planted move
    #[arg(long, default_value_t = 100_000)]
    effort: u64,
    #[arg(long, default_value_t = 2)]
    threads: usize,
    #[arg(long, default_value_t = 13)]
    seed: u64,
    #[arg(long, hide = true)]
    bench: bool,
}

/// Every planted move loses a game that was won with open hands. This says what else is wrong.
#[derive(Clone, Copy, Debug)]
enum Fault {
    /// It leaves a hand of two more plays than level 4's move does. No network is asked.
    BreaksTheHand,
    /// Level 4 rates it 20 points below its own move.
    RatedBad,
}

fn main() {
    let options = Options::parse();
    if let Some(path) = &options.records {
        speed(path);
    }
    for games in [options.flat / 10, options.flat].into_iter().filter(|&games| games > 0) {
        options.memory(games);
    }
    for fault in [Fault::BreaksTheHand, Fault::RatedBad].into_iter().filter(|_| options.planted > 0)
    {
        options.planted(fault);
    }
    for level in Level::ALL.into_iter().filter(|_| options.ranked > 0) {
        options.accuracy(level);
    }
}

fn speed(path: &Path) {
    let (mut times, mut turns, mut settled) = (Vec::new(), 0, 0);
    for record in records::read(&fs::read_to_string(path).unwrap(), None) {
        let mut command = Command::new(DDZ);
        command.args(["review", &record.unwrap().to_string(), "--json"]);
        let (elapsed, output) = timed(|| command.output().unwrap());
        times.push(elapsed);
        let review: Value = serde_json::from_slice(&output.stdout).unwrap();
        let reviewed = review["turns"].as_array().unwrap();
        assert!(reviewed.iter().all(|turn| turn["best"].is_string()), "{review}");
        turns += reviewed.len();
        settled += reviewed.iter().filter(|turn| turn["winner"] != "unknown").count();
    }
    let (games, [median, worst]) = (times.len(), percentiles(times, [50, 100]));
    println!(
        "{games} games: median {median:.2?}, worst {worst:.2?}; {settled} of {turns} turns settled"
    );
}

fn finished(mut game: Game, player: &mut Player) -> Game {
    while let Some(view) = game.view() {
        game.play(player.choose(&view, &Budget::unlimited()).unwrap()).unwrap();
    }
    game
}

impl Options {
    fn player(&self, level: Level) -> Player {
        Player::new(Weights::built_in(), level).with_threads(self.threads)
    }

    fn game(&self, number: u64, player: &mut Player) -> Game {
        finished(Game::new(RULES, Deal::seeded(self.seed, number)), player)
    }

    /// The reviewer has a seed of its own, or it would only repeat level 5's search.
    fn review(&self, game: &Game, effort: u64) -> Review {
        let review = Review::new(game.record(Scoring::Bombs)).with_effort(effort);
        let mut review = review.with_player(self.player(Level::SEARCH).with_seed(1));
        review.run(&mut Solver::new(), &Budget::unlimited());
        review
    }

    /// The peak is read before each line of output, since it is gone once the process has ended.
    fn memory(&self, games: u64) {
        let path = scratch("games.jsonl");
        let mut player = self.player(Level::NETWORK);
        let line = |number| self.game(number, &mut player).record(Scoring::Bombs).to_json() + "\n";
        fs::write(&path, (0..games).map(line).collect::<String>()).unwrap();
        let mut command = Command::new(DDZ);
        command.arg("review").arg(&path).args(["--json", "--level", "4", "--time", "0.03"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let peaks: Vec<_> = lines.map(|_| peak_memory(child.id())).collect();
        child.wait().unwrap();
        assert_eq!(peaks.len() as u64, games);
        let peak = peaks.into_iter().flatten().next_back();
        println!("{games} games: peak memory {}", peak.as_deref().unwrap_or("not known"));
    }

    fn planted(&self, fault: Fault) {
        let mut player = self.player(Level::NETWORK);
        let games = (0..).filter_map(|number| self.plant(number, fault, &mut player));
        let (mut first, mut listed) = (0, 0);
        for (game, index) in games.take(self.planted) {
            let findings = self.review(&game, self.effort).findings();
            let place = findings.iter().position(|finding| finding.index == index);
            first += usize::from(place == Some(0));
            listed += usize::from(place.is_some());
        }
        let games = self.planted;
        println!("{fault:?}: of {games}, the first finding in {first}, and a finding in {listed}");
    }

    /// A game of level 4 with one bad move at a random turn, and that turn's index.
    fn plant(&self, number: u64, fault: Fault, player: &mut Player) -> Option<(Game, usize)> {
        let (played, mut rng) = (self.game(number, player), fastrand::Rng::with_seed(number));
        let index = rng.usize(..played.history().len());
        let mut game = Game::new(RULES, *played.deal());
        played.history()[..index].iter().for_each(|&made| game.play(made).unwrap());
        let (view, position, usual) = (game.view()?, *game.position()?, played.history()[index]);
        let (mut solver, mut splitter) = (Solver::new(), Splitter::new(RULES));
        let mut plays_left =
            |made: Move| splitter.count(view.hand().checked_sub(made.cards()).unwrap());
        let mut moves = view.moves();
        moves.retain(|&made| match fault {
            Fault::BreaksTheHand => plays_left(made) >= plays_left(usual) + 2,
            Fault::RatedBad => player.judge(&view, made, &Budget::unlimited()).unwrap().loss >= 0.2,
        });
        let bad = rng.choice(moves)?;
        game.play(bad).unwrap();
        let budget = Budget::unlimited().with_nodes(PLANTING_NODES);
        let after = game.position()?;
        let throws = solver.solve(after, &budget).verdict.winner(after.side())
            == Some(position.side().other())
            && solver.solve(&position, &budget).verdict == Verdict::Win;
        throws.then(|| (finished(game, player), index))
    }

    fn accuracy(&self, level: Level) {
        let (mut player, mut all, mut accuracies) =
            (self.player(level), Tally::default(), Vec::new());
        for number in 0..self.ranked {
            let (review, mut tally) =
                (self.review(&self.game(number, &mut player), 0), Tally::default());
            review.seats().for_each(|seat| tally += review.tally(seat));
            accuracies.extend(tally.accuracy().map(|mean| (mean, tally.decisions as f32)));
            all += tally;
        }
        // A game's moves are not independent, so the interval is over games, each by its length.
        let mean = all.accuracy().unwrap();
        let spread: f32 = accuracies.iter().map(|(one, n)| (n * (one - mean)).powi(2)).sum();
        let error = 1.96 * spread.sqrt() / all.decisions as f32;
        let rate = 100.0 * all.mistake_rate().unwrap();
        let choices = all.decisions;
        println!(
            "level {level}: accuracy {mean:.1} ± {error:.1}; {rate:.1}% of {choices} choices are mistakes or blunders"
        );
    }
}
