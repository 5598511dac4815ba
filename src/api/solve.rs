//! `solve`: who wins with all hands open, and how.

use std::collections::HashSet;
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

#[cfg(feature = "cli")]
use super::hidden::parsed;
use super::style::{AnsweredSetup, MoveDetail};
use super::{Context, Op, PositionArguments, Refusal, RuleArguments, Style, conflict};
use crate::analysis::{self, Analysis, Line};
use crate::budget::Budget;
use crate::game::{Move, Position, Side};
use crate::proof::Proof;
use crate::rules::Rules;
use crate::solve::{Goal, Solver, Valuation, Verdict};
use crate::text::{Fault, Lang};

request! {
    /// A position, and how much to find out about it.
    pub struct Request {
        /// Adds one game to the end, in which the winning side, or with a `goal` either, makes no mistake.
        line: bool,
        /// Adds the winning side's whole strategy, for `verify`.
        proof: bool,

        #[arg(long, value_name = "win|margin|points", default_value_t, value_parser = parsed::<Goal>)]
        goal: Goal =
            "What to solve for: the win; the margin, which is the cards that the losers keep; or points, which each bomb doubles",
            "求解的目标：win 只求胜负，margin 求输家剩几张牌，points 求得分（每个炸弹翻一倍）";
        #[arg(long)]
        all: bool =
            "Mark every legal move as winning or losing, and with --goal find each best move",
            "标出每种合法出法的胜负；有 --goal 时找出所有最佳出法";
        #[arg(long, value_name = "DEPTH", conflicts_with = "csv")]
        tree: Option<usize> =
            "Show the winning side's strategy for this many turns", "显示胜方前若干步的策略";

        ..position: PositionArguments,
        ..rules: RuleArguments,
    }
}

/// What a [`Reply`] tells of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The position that was solved.
    pub position: Position,
    /// For the side to move.
    pub verdict: Verdict,
    /// One winning move, or with `all` every legal move, each with its verdict.
    pub moves: Vec<(Move, Verdict)>,
    /// With a `goal` other than the win.
    pub valuation: Option<Valuation>,
    /// With `line`.
    pub line: Option<Line>,
    /// With `tree`.
    pub tree: Option<analysis::Tree>,
    /// The positions searched for the verdicts.
    pub nodes: u64,
    /// The time that those took.
    pub elapsed: Duration,
}

impl Found {
    /// Whether the verdict is known, and with a goal the value.
    pub fn is_settled(&self) -> bool {
        self.verdict != Verdict::Unknown
            && self.valuation.iter().all(|it| it.bounds.value().is_some())
    }
}

/// A position's verdict. A list of moves has each set of cards once, under the best of its
/// readings. The `_spelled` list beside it has each reading, as text that reads back as that move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Reply {
    /// For the side to move.
    #[cfg_attr(feature = "typescript", ts(type = r#""win" | "lose" | "unknown""#))]
    result: String,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | "unknown""#))]
    winner: &'static str,
    /// One winning move, or with `all` every one.
    winning: Vec<String>,
    winning_spelled: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown_spelled: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_spelled: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Goal>,
    /// With a `goal`, for the side to move: negative for a loss, and null if it is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(type = "number | null", optional))]
    value: Option<Option<i32>>,
    /// The least and the most that `value` is proved to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[i32; 2]>,
    /// One move that reaches `value`, or with `all` every one.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_spelled: Option<Vec<String>>,
    /// One for each of the spelled moves: winning, then unknown, then losing.
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Vec<MoveDetail>>,
    /// Every turn in order. It is cut short if the search was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line_spelled: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<Tree>,
    /// With `proof`.
    #[serde(flatten)]
    pub proved: Proved,
    nodes: u64,
    ms: f64,
    hands: Vec<String>,
    /// The turn, the table and the rules, unless they are the defaults.
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<AnsweredSetup>,
    /// The same, not as text.
    #[serde(skip)]
    pub found: Found,
}

/// A proof that was asked for.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Proved {
    /// The winning side's whole strategy.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line")]
    #[cfg_attr(feature = "typescript", ts(type = "object", optional))]
    pub proof: Option<Proof>,
    /// Why it is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_proof: Option<Refusal>,
}

impl Proved {
    pub(super) fn new(
        solver: &mut Solver,
        of: &Position,
        goal: Goal,
        budget: &Budget<'_>,
        lang: Lang,
    ) -> Self {
        match Proof::build_for(solver, of, goal, budget) {
            Ok(proof) => Proved { proof: Some(proof), no_proof: None },
            Err(cause) => Proved { proof: None, no_proof: Some(Refusal::new(cause.into(), lang)) },
        }
    }

    /// Takes the proof, or why there is none, out of the reply.
    pub fn take(&mut self) -> Option<Result<Proof, Fault>> {
        self.proof.take().map(Ok).or_else(|| Some(Err(self.no_proof.take()?.fault)))
    }
}

fn on_one_line<S: Serializer>(proof: &Option<Proof>, to: S) -> Result<S::Ok, S::Error> {
    // JSON has line breaks only between its values.
    let json = proof.as_ref().map(|proof| proof.to_json().replace('\n', ""));
    json.and_then(|json| RawValue::from_string(json).ok()).serialize(to)
}

/// The start of the winning side's strategy.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Tree {
    /// Each move, followed by everything below it.
    branches: Vec<Branch>,
    /// False if it was cut short of the depth asked for.
    complete: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Branch {
    depth: usize,
    r#move: String,
    seat: usize,
    spelled: String,
}

impl Reply {
    fn new(found: Found, goal: Goal, all: bool, proved: Proved, style: Style) -> Reply {
        let (position, rules) = (&found.position, found.position.rules());
        let groups = [Verdict::Win, Verdict::Unknown, Verdict::Lose].map(|wanted| -> Vec<Move> {
            found.moves.iter().filter(|one| one.1 == wanted).map(|one| one.0).collect()
        });
        let lists = |moves: &[Move], seen: &mut HashSet<_>| -> (Vec<String>, Vec<String>) {
            let distinct = moves.iter().filter(|chosen| seen.insert(chosen.cards()));
            let cards = distinct.map(|&chosen| style.move_cards(chosen)).collect();
            (cards, moves.iter().map(|&chosen| style.spell(rules, chosen)).collect())
        };
        let (mut seen, valuation) = (HashSet::new(), found.valuation.as_ref());
        let [(winning, winning_spelled), unknown, losing] =
            groups.each_ref().map(|moves| lists(moves, &mut seen));
        let (best, best_spelled) = valuation.map(|it| lists(&it.best, &mut HashSet::new())).unzip();
        let [(unknown, unknown_spelled), (losing, losing_spelled)] =
            [unknown, losing].map(|lists| all.then_some(lists).unzip());
        let line = |line: &Line| style.both(rules, line.turns.iter().map(|turn| turn.chosen));
        let (line, line_spelled) = found.line.as_ref().map(line).unzip();
        let branch = |&analysis::Branch { depth, turn, .. }| Branch {
            depth,
            r#move: style.move_cards(turn.chosen),
            seat: turn.seat,
            spelled: style.spell(rules, turn.chosen),
        };
        Reply {
            result: found.verdict.to_string(),
            winner: Side::name_or_unknown(found.verdict.winner(position.side())),
            winning,
            winning_spelled,
            unknown,
            unknown_spelled,
            losing,
            losing_spelled,
            goal: valuation.map(|_| goal),
            value: valuation.map(|it| it.bounds.value()),
            bounds: valuation.map(|it| [it.bounds.least, it.bounds.most]),
            best,
            best_spelled,
            details: style.details(rules, groups.concat()),
            line,
            line_spelled,
            tree: found.tree.as_ref().map(|tree| Tree {
                branches: tree.branches.iter().map(branch).collect(),
                complete: tree.complete,
            }),
            proved,
            nodes: found.nodes,
            ms: found.elapsed.as_micros() as f64 / 1000.0,
            hands: style.hands(position.hands()),
            setup: style.setup(position, Rules::STANDARD),
            found,
        }
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let position = self.position.end(self.rules.resolve(cx, Rules::STANDARD)?)?;
        let goal = self.goal;
        if goal != Goal::Win && self.tree.is_some() {
            return Err(conflict("tree", "goal"));
        }
        let mut analysis = Analysis::with_solver(position, cx.take_solver());
        let start = (cx.clock)();
        let search = if self.all { Analysis::best_moves } else { Analysis::value };
        let valuation = (goal != Goal::Win).then(|| search(&mut analysis, goal, &cx.budget));
        let (verdict, moves, nodes) = if let Some(valuation) = &valuation {
            (valuation.bounds.verdict(), verdicts(valuation, self.all), valuation.nodes)
        } else if self.all {
            let all = analysis.outcomes(&cx.budget);
            (all.verdict, all.moves, all.nodes)
        } else {
            let one = analysis.solve(&cx.budget);
            (one.verdict, Vec::from_iter(one.winning.map(|it| (it, Verdict::Win))), one.nodes)
        };
        let (elapsed, rest) = ((cx.clock)().saturating_sub(start), cx.budget.sub_budget(nodes));
        let line = self.line.then(|| analysis.best_line(goal, &rest));
        let tree = self.tree.map(|depth| analysis.tree(depth, &rest));
        let mut solver = analysis.into_solver();
        let proved =
            self.proof.then(|| Proved::new(&mut solver, &position, goal, &rest, cx.style.lang));
        cx.keep_solver(solver);
        let found = Found { position, verdict, moves, line, tree, valuation, nodes, elapsed };
        Ok(Reply::new(found, goal, self.all, proved.unwrap_or_default(), cx.style))
    }
}

/// The verdict on every move, or else one that wins: the best, if that is known.
fn verdicts(Valuation { moves, best, .. }: &Valuation, all: bool) -> Vec<(Move, Verdict)> {
    let verdicts = moves.iter().map(|&(chosen, bounds)| (chosen, bounds.verdict()));
    if all {
        return verdicts.collect();
    }
    let winning = verdicts.filter(|&(_, verdict)| verdict == Verdict::Win);
    Vec::from_iter(winning.min_by_key(|(chosen, _)| !best.contains(chosen)))
}
