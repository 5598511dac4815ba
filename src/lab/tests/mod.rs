use std::array::from_fn;

use super::*;

const W: usize = 64;
const U: usize = 32;
/// Two tiles in each layer, and two heads.
const LAYOUT: Layout = Layout { rows: 9, width: 2 * W, units: 2 * U, heads: 2, leak: 0.25 };
const RECIPE: Recipe = Recipe {
    spreads: [0.5, 0.2, 0.2],
    warm_up: 1.0,
    weight_decay: 0.0,
    layer_limit: LIMIT,
    leak: LAYOUT.leak,
};

/// A head, the shared features, and each case's features and target.
type Lesson = (usize, &'static [u16], [(&'static [u16], Outputs); 2]);
const LESSONS: [Lesson; 2] = [
    (0, &[0, 1], [(&[2, 3], [1.0, -1.0, 0.5]), (&[4, 4, 5], [0.0, 2.0, -0.5])]),
    (1, &[], [(&[1, 6], [-1.0, 0.0, 1.0]), (&[2, 7, 0], [0.5, 0.5, 0.0])]),
];

/// The network as a textbook has it, in floating point and without tiles. It also gives whether
/// each unit is on.
fn plain(weights: &Parameters<W, U>, head: usize, features: &[u16]) -> ([f64; OUTPUTS], Vec<bool>) {
    fn at<const N: usize>(matrix: &Matrix<f32, N>, row: usize, column: usize) -> f64 {
        matrix.tile(column / N)[row][column % N].into()
    }
    let sum = |unit| features.iter().map(|&row| at(&weights.rows, row.into(), unit)).sum::<f64>();
    let first: [f64; LAYOUT.width] = from_fn(|unit| sum(unit).max(0.0));
    let top = |row, unit| at(&weights.top, head * TOP_ROWS + row, unit);
    let second: [f64; LAYOUT.units] = from_fn(|to| {
        let term = |from: usize| first[from] * at(&weights.layer, head * LAYOUT.width + from, to);
        let input = top(0, to) + (0..LAYOUT.width).map(term).sum::<f64>();
        input.max(input * f64::from(LAYOUT.leak))
    });
    let outputs = from_fn(|output| {
        let terms = (0..LAYOUT.units).map(|unit| second[unit] * top(1 + output, unit));
        top(TOP_ROWS - 1, output) + terms.sum::<f64>()
    });
    (outputs, first.iter().chain(&second).map(|&unit| unit > 0.0).collect())
}

/// Half the squared error of all lessons, and which units are on in them.
fn loss(weights: &Parameters<W, U>) -> (f64, Vec<bool>) {
    let (mut loss, mut all_on) = (0.0, Vec::new());
    for (head, shared, cases) in LESSONS {
        for (features, target) in cases {
            let (outputs, on) = plain(weights, head, &[shared, features].concat());
            loss +=
                (0..OUTPUTS).map(|at| (outputs[at] - f64::from(target[at])).powi(2)).sum::<f64>();
            all_on.extend(on);
        }
    }
    (loss / 2.0, all_on)
}

fn learn(gradient: &mut Gradient<W, U>, network: &Network<W, U>, learner: &Learner<W, U>) {
    for (head, shared, cases) in LESSONS {
        let cases = cases.map(|(features, target)| {
            (features, move |outputs: Outputs| from_fn(|at| outputs[at] - target[at]))
        });
        gradient.learn((network, learner), head, shared, cases);
    }
}

/// Random weights that rounding does not change.
fn start() -> (Network<W, U>, Learner<W, U>) {
    let (mut network, rng) = (Network::zeroed(LAYOUT), &mut Rng::with_seed(1));
    let mut learner = Learner::new(&network, RECIPE, rng);
    learner.weights.top.numbers().fill_with(|| 0.4 * rng.f32() - 0.2);
    for weight in learner.weights.parts().into_iter().flatten() {
        *weight = (*weight / ROW_STEP).round() * ROW_STEP;
    }
    learner.round_into(&mut network);
    (network, learner)
}

#[test]
fn a_network_of_several_tiles_gives_the_plain_outputs() {
    let ((mut network, learner), pass) = (start(), &mut Pass::default());
    for cpu in Cpu::available() {
        network.cpu = cpu;
        for (head, shared, [(features, _), _]) in LESSONS {
            network.begin(pass, shared);
            let (expected, _) = plain(&learner.weights, head, &[shared, features].concat());
            for (output, expected) in
                network.outputs(pass, head, features).into_iter().zip(expected)
            {
                assert!(
                    (f64::from(output) - expected).abs() < 1e-5,
                    "{cpu:?}: {output}, {expected}"
                );
            }
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const NEARBY: f32 = 1.0 / 4096.0;
    let (network, mut learner) = start();
    let mut gradient = Gradient::zeroed(&network);
    learn(&mut gradient, &network, &learner);
    // Every weight of the top, and a sample of the others.
    for (part, stride) in [(0, 3), (1, 37), (2, 1)] {
        let mut checked = 0;
        for (at, &slope) in gradient.slopes.parts()[part].iter().enumerate().step_by(stride) {
            let [(below, on_below), (above, on_above), _] =
                [-NEARBY, 2.0 * NEARBY, -NEARBY].map(|by| {
                    learner.weights.parts()[part][at] += by;
                    loss(&learner.weights)
                });
            // Where a unit switches, the loss has a corner and no slope.
            if on_below == on_above {
                let expected = (above - below) / f64::from(2.0 * NEARBY);
                assert!(
                    (f64::from(slope) - expected).abs() < 1e-4,
                    "{part} {at}: {slope}, {expected}"
                );
                checked += usize::from(expected.abs() > 1e-3);
            }
        }
        assert!(checked > 100, "part {part} has only {checked} slopes");
    }
}

#[test]
fn steps_on_two_threads_gradients_bring_the_loss_down() {
    let (mut network, mut learner) = start();
    let (before, _) = loss(&learner.weights);
    let mut gradients = [(); 2].map(|()| Gradient::zeroed(&network));
    for step in 0..200 {
        // Only the second thread has cases, so they count only if the gradients are added.
        learn(&mut gradients[1], &network, &learner);
        learner.step(gradients.iter_mut(), 0.003 * (1.0 - step as f32 / 200.0));
        learner.round_into(&mut network);
    }
    let (after, _) = loss(&learner.weights);
    assert!(after < before / 100.0, "from {before} to {after}");
}
