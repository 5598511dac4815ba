//! `advise`: what to play without seeing the other hands.

use serde::{Deserialize, Serialize};

use super::arguments::{List, RuleArguments, Text};
use super::hidden::{HandArguments, PlayerArguments, rounded};
use super::style::MoveDetail;
use super::{Context, Op, Style};
use crate::cards::Rank;
use crate::game::SeatView;
use crate::player::{Advice, Holding};
use crate::rules::Rules;
use crate::text::Fault;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Request {
    /// Every turn from the landlord's first lead. Their number gives the seat.
    moves: List,
    /// The three cards that went to the landlord.
    kitty: Option<Text>,
    /// For a game joined midway: the seat, which is to move.
    seat: Option<Text>,
    /// Midway: the other hands together.
    unseen: Option<Text>,
    /// Midway: how many cards each other seat holds, from the next one on.
    left: Vec<usize>,
    /// Midway: the play to beat.
    table: Option<Text>,
    /// Midway: the seat that made that play.
    table_by: Option<Text>,
    /// The most layouts of the unseen cards to play out.
    samples: Option<usize>,
    /// Adds what each other seat probably holds, which takes as long as a search. So does `detail`.
    holdings: bool,
    #[serde(flatten)]
    hand: HandArguments,
    #[serde(flatten)]
    player: PlayerArguments,
    #[serde(flatten)]
    rules: RuleArguments,
}

/// What to play. Every figure is an estimate, unless `certain` is true.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Reply {
    /// The first of `moves`, but for a slip at levels 1 to 3.
    r#move: String,
    spelled: String,
    /// Best first.
    moves: Vec<AdvisedMove>,
    /// Whether `move` is proved to win against every layout of the unseen cards.
    certain: bool,
    /// One for each of `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Vec<MoveDetail>>,
    /// The other seats, from the next one on.
    #[serde(skip_serializing_if = "Option::is_none")]
    holdings: Option<Vec<LikelyHand>>,
    seat: usize,
    /// The cards held now.
    hand: String,
    unseen: String,
    /// How many cards each seat holds, by seat.
    left: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct AdvisedMove {
    r#move: String,
    spelled: String,
    /// The chance that the mover's side wins. It is 1 only if that is certain.
    win: f64,
    /// The mover's expected points.
    points: f64,
    /// Half of a 95% interval for how far `win` is behind the best move's.
    error: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct LikelyHand {
    seat: usize,
    /// The most typical of the hands that were sampled.
    likely: String,
    /// The mean number of cards of each rank, from the three to the big joker.
    expected: Vec<f64>,
    /// The chance that it holds a bomb or the rocket.
    bomb: f64,
}

impl Reply {
    /// The `advice` for the seat of `view`, with the `holdings` if they were asked for.
    pub fn new(
        view: &SeatView,
        advice: &Advice,
        holdings: Option<&[Holding]>,
        style: Style,
    ) -> Reply {
        let rules = view.rules();
        let moves = advice.moves.iter().map(|one| AdvisedMove {
            r#move: style.move_cards(one.chosen),
            spelled: style.spell(rules, one.chosen),
            win: rounded(one.win),
            points: rounded(one.points),
            error: rounded(one.error),
        });
        let likely = |holding: &Holding| LikelyHand {
            seat: holding.seat,
            likely: style.cards(holding.likely),
            expected: Rank::all().map(|rank| rounded(holding.expected(rank))).collect(),
            bomb: rounded(holding.bomb),
        };
        Reply {
            r#move: style.move_cards(advice.chosen),
            spelled: style.spell(rules, advice.chosen),
            moves: moves.collect(),
            certain: advice.certain,
            details: style.details(rules, advice.moves.iter().map(|one| one.chosen)),
            holdings: holdings.map(|holdings| holdings.iter().map(likely).collect()),
            seat: view.seat(),
            hand: style.cards(view.hand()),
            unseen: style.cards(view.unseen()),
            left: view.left().to_vec(),
        }
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let mut written = self.hand.written()?;
        let [kitty, seat, unseen, table, table_by] =
            [self.kitty, self.seat, self.unseen, self.table, self.table_by]
                .map(|text| Some(text?.0));
        (written.moves, written.kitty) = (self.moves.moves(), kitty);
        (written.unseen, written.left, written.table) = (unseen, self.left, table);
        written.read_seats(seat.as_deref(), table_by.as_deref())?;
        let view = written.to_play(self.rules.resolve(cx, Rules::STANDARD)?)?;
        let (budget, style) = (cx.budget, cx.style);
        self.player.ask(cx, self.samples, |player| {
            let advice = player.advise(&view, &budget)?;
            let holdings = (self.holdings || style.detail).then(|| player.holdings(&view, &budget));
            Ok(Reply::new(&view, &advice, holdings.transpose()?.as_deref(), style))
        })
    }
}
