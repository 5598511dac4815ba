//! One game, the player's seat in it, and who has been found to win along the way.

use std::collections::HashMap;
use std::time::Duration;

use ddz::analysis::{Analysis, Turn};
use ddz::review::losing_turn;
use ddz::solve::Verdict;
use ddz::text::Fault;
use ddz::{Budget, Notation, Position, Record, Side, WrittenError, parse_seat, say};

use super::Args;
use super::voice::Voice;
use crate::interrupt;
use crate::watch::watch;

pub struct Level {
    pub analysis: Analysis,
    pub notation: Notation,
    pub voice: Voice,
    /// The record that it began as.
    pub loaded: Record,
    time: Option<Duration>,
    /// Every position that was searched, with its winner if that was found.
    winners: HashMap<Position, Option<Side>>,
}

impl Level {
    /// The player has `seat`, or else the one that moves first.
    pub fn new(
        args: &Args,
        record: Record,
        notation: Notation,
        seat: Option<&str>,
    ) -> Result<Level, Fault> {
        let loaded = record.clone();
        let analysis = Analysis::of_record(record, args.solver()).ok_or_else(|| {
            let words = say!(
                "`play` needs a record with a landlord and every hand; try `ddz review`",
                "`play` 需要已定地主、各家手牌都已知的牌谱；可以试试 `ddz review`"
            );
            Fault::new("hidden-hands", words)
        })?;
        let start = analysis.start();
        let voice = Voice {
            printer: args.printer.under(start.rules()),
            seat: start.turn(),
            seats: start.hands().len(),
        };
        let (time, winners) = (args.search.time, HashMap::new());
        let mut level = Level { analysis, notation, voice, loaded, time, winners };
        seat.map_or(Ok(()), |seat| level.take_seat(seat))?;
        Ok(level)
    }

    /// The peasants play as one, so 农民 need not say which.
    pub fn take_seat(&mut self, name: &str) -> Result<(), Fault> {
        self.voice.seat = match parse_seat(name, self.voice.seats) {
            Err(WrittenError::WhichSeat(..)) => self.analysis.start().turn().max(1),
            seat => seat?,
        };
        Ok(())
    }

    /// The result for the player's side.
    pub fn outlook(&mut self) -> Verdict {
        let position = *self.analysis.position();
        let known = self.winners.get(&position).copied().flatten();
        let winner = known.or_else(|| self.search(Analysis::solve).verdict.winner(position.side()));
        self.winners.insert(position, winner);
        Verdict::of(winner, self.voice.side())
    }

    /// The turn since which the player has been lost, and how many turns came before it.
    pub fn slip(&mut self) -> Option<(usize, Turn)> {
        let (positions, side) = (self.analysis.record().positions(), self.voice.side());
        // Moves that came several at a time left positions unsolved.
        for (turns, position) in positions.iter().enumerate().rev() {
            if !self.winners.contains_key(position) {
                self.at_turn(turns, Level::outlook);
            }
            if self.winners[position] != Some(side.other()) {
                break;
            }
        }
        let winners = positions.iter().map(|position| *self.winners.get(position)?);
        let before = losing_turn(&Vec::from_iter(winners), side)?;
        Some((before, self.analysis.history()[before]))
    }

    /// Asks about the position after `turns` turns, and comes back.
    pub fn at_turn<T>(&mut self, turns: usize, question: impl FnOnce(&mut Level) -> T) -> T {
        let now = self.analysis.history().len();
        self.analysis.jump(turns);
        let answer = question(self);
        self.analysis.jump(now);
        answer
    }

    /// Ctrl-C stops this search only.
    pub fn search<T>(&mut self, question: impl FnOnce(&mut Analysis, &Budget<'_>) -> T) -> T {
        let answer = watch(self.time, true, |budget| question(&mut self.analysis, budget));
        interrupt::clear();
        answer
    }
}
