//! Times the making of levels and checks each, then grades the published puzzles beside random
//! won positions of their sizes.
//!
//! ```text
//! cargo bench --bench levels -- [--threads N] [--count N]
//! ```

mod common;

use std::ops::ControlFlow::Continue;
use std::time::Instant;

use common::{case_position, cases, draw, number};
use ddz::levels::{Difficulty, Maker, check};
use ddz::solve::Solver;
use ddz::{Budget, Position, Rules, Setup};

const RANDOM_PER_PUZZLE: usize = 20;

fn main() {
    make(number("--count", 200), number("--threads", 2) as usize);
    grade_puzzles();
}

fn make(count: u64, threads: usize) {
    let maker = Maker::new(Rules::STANDARD, &[10, 10]).unwrap().with_seed(1).with_threads(threads);
    let (mut levels, start) = (Vec::new(), Instant::now());
    let keep = |level| {
        levels.push(level);
        Continue(())
    };
    maker.make(count, &Budget::unlimited(), keep).unwrap();
    println!("{count} levels of 10 v 10 on {threads} threads: {:.2?}", start.elapsed());
    for level in &levels {
        let checked = check(&mut Solver::new(), &level.position, &[], &Budget::unlimited());
        assert_eq!(checked.winning, level.difficulty.solution[..1], "{level:?}");
    }
    let single_file = levels.iter().filter(|level| level.difficulty.forks == 0).count();
    println!("{single_file} have one winning move at every turn until the win is plain");
    describe("made", levels.into_iter().map(|level| level.difficulty).collect());
}

fn grade_puzzles() {
    let (mut published, mut random, mut harder) = (Vec::new(), Vec::new(), 0.0);
    let mut rng = fastrand::Rng::with_seed(1);
    for start in cases("puzzles.tsv").iter().map(case_position) {
        let Some(puzzle) = difficulty(&start) else { continue };
        let deals = std::iter::repeat_with(|| {
            let hands = draw(&mut rng, start.hands().iter().map(|hand| hand.len()));
            Setup::new(Rules::STANDARD, &hands).turn(start.turn()).build().unwrap()
        });
        for like in deals.filter_map(|deal| difficulty(&deal)).take(RANDOM_PER_PUZZLE) {
            harder += (1.0 + f64::from(like.chance.total_cmp(&puzzle.chance) as i8)) / 2.0;
            random.push(like);
        }
        published.push(puzzle);
    }
    let share = 100.0 * harder / random.len() as f64;
    describe("published", published);
    describe("random", random);
    println!("a puzzle is harder than {share:.0}% of the random won positions of its size");
}

fn difficulty(position: &Position) -> Option<Difficulty> {
    check(&mut Solver::new(), position, &[], &Budget::unlimited()).difficulty
}

fn describe(name: &str, all: Vec<Difficulty>) {
    let counts = [1, 2, 3, 4, 5].map(|grade| all.iter().filter(|it| it.grade == grade).count());
    let mean = all.iter().map(|it| f64::from(it.grade)).sum::<f64>() / all.len() as f64;
    println!("{name}: {} positions, grades 1 to 5 {counts:?}, mean {mean:.2}", all.len());
}
