//! The page's searches, which it runs in slices.

use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;
use crate::api::arguments::Played;
use crate::api::style::MoveDetail;
use crate::api::{Context, Op, PositionArguments, RuleArguments, replay};
use crate::budget::Budget;
use crate::exploit::Policy;
use crate::game::{Move, Side};
use crate::review::losing_turn;
use crate::rules::Rules;
use crate::text::Fault;

request! {
    /// `page-coach`: what a coach says at the end of a line of play with open hands.
    pub struct CoachRequest {
        question: Question,
        ..position: PositionArguments,
        ..rules: RuleArguments,
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Question {
    /// The move to recommend.
    #[default]
    Advice,
    /// The move with which the side that is now lost gave the game away, and a better one.
    Mistake,
}

/// The answer, as far as the budget allowed.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CoachReply {
    /// False if the same request should be made again.
    done: bool,
    r#move: Option<MoveDetail>,
    /// For the best try in a lost position.
    replies: Option<Traps>,
    /// The index of the mistake among the moves.
    turn: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Traps {
    /// How many of the replies throw the win away.
    losing: usize,
    total: usize,
}

impl Op for CoachRequest {
    type Reply = CoachReply;

    fn answer(self, cx: &mut Context<'_>) -> Result<CoachReply, Fault> {
        let rules = self.rules.resolve(cx, Rules::STANDARD)?;
        let Played { start, moves, .. } = self.position.read(rules)?;
        let mut analysis = Analysis::with_solver(start, cx.take_solver());
        moves.into_iter().try_for_each(|made| analysis.play(made))?;
        let mut reply = CoachReply::default();
        let chosen = match self.question {
            Question::Advice => {
                let advice = analysis.recommend(&cx.budget);
                reply.replies =
                    advice.replies.map(|it| Traps { losing: it.losing, total: it.total() });
                advice.chosen
            }
            Question::Mistake => {
                let found = mistake(&mut analysis, &cx.budget);
                reply.done = found.is_some();
                let better;
                (reply.turn, better) = found.flatten().unzip();
                better
            }
        };
        reply.done |= chosen.is_some();
        reply.r#move = chosen.map(|chosen| cx.style.describe(rules, chosen));
        cx.keep_solver(analysis.into_solver());
        Ok(reply)
    }
}

/// Solves backwards as far as the last position that the loser could have won. The outer `None`
/// is for a budget that ran out.
fn mistake(analysis: &mut Analysis, budget: &Budget<'_>) -> Option<Option<(usize, Move)>> {
    let mut winners: Vec<Option<Side>> = vec![None; analysis.history().len() + 1];
    let mut nodes = 0;
    loop {
        let solution = analysis.solve(&budget.sub_budget(nodes));
        nodes += solution.nodes;
        winners[analysis.history().len()] =
            Some(solution.verdict.winner(analysis.position().side())?);
        let loser = (*winners.last()?)?.other();
        if let Some(turn) = losing_turn(&winners, loser) {
            return Some(solution.winning.map(|better| (turn, better)));
        } else if analysis.undo().is_none() {
            return Some(None);
        }
    }
}

request! {
    /// `page-exploit`: the best game against a script, position by position. If a search is stopped,
    /// the same request goes on with it.
    pub struct ExploitRequest {
        policy: String,
        ..position: PositionArguments,
        ..rules: RuleArguments,
    }
}

/// Without a game, the search was stopped.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExploitReply {
    best: Option<BestGame>,
    nodes: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BestGame {
    margin: i32,
    #[cfg_attr(feature = "typescript", ts(type = "ReplayReply"))]
    transcript: replay::Reply,
}

impl Op for ExploitRequest {
    type Reply = ExploitReply;

    fn answer(self, cx: &mut Context<'_>) -> Result<ExploitReply, Fault> {
        let position = self.position.end(self.rules.resolve(cx, Rules::ROLAND)?)?;
        let mut opponent = self.policy.parse::<Policy>()?.opponent();
        let (budget, style) = (cx.budget, cx.style);
        let outcome = cx.exploiter().exploit(&position, &mut opponent, &budget)?;
        let best = outcome.best.map(|game| BestGame {
            margin: game.margin,
            transcript: replay::Reply::new(position, game.line, style),
        });
        Ok(ExploitReply { best, nodes: outcome.nodes })
    }
}
