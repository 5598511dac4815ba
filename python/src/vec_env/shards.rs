//! Shares the games of a `VecEnv` among threads, each of which writes its part of one array.

use ddz::parallel::share;
use ddz::{Game, Hand, Rank};
use pyo3::prelude::*;

use super::shard::{Series, Shard, Slot};
use crate::douzero::{FeatureRows, View, Writer};
use crate::errors::invalid;

/// The games that make a thread worth its start: for splits and features, and for lighter work.
const HEAVY: usize = 256;
const LIGHT: usize = 4096;

/// At most one for each thread allowed.
pub struct Shards(Vec<Shard>);

impl Shards {
    /// `games` has each game of the series with the number of its deal.
    pub fn new(
        series: &Series,
        threads: usize,
        games: impl IntoIterator<Item = (u64, Game)>,
    ) -> Shards {
        let each = series.size.div_ceil((series.size / HEAVY).clamp(1, threads));
        let mut games = games.into_iter();
        let shard = |first| Shard::new(first, series.variant.rules(), games.by_ref().take(each));
        Shards((0..series.size).step_by(each).map(shard).collect())
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.0.iter().flat_map(|shard| shard.batch.games())
    }

    /// Each game with the number of its deal.
    pub fn numbered(&self) -> impl Iterator<Item = (u64, &Game)> {
        self.0.iter().flat_map(|shard| &shard.numbers).copied().zip(self.games())
    }

    pub fn get(&self, index: usize) -> Option<Slot<'_>> {
        let shard = self.0.iter().rfind(|shard| shard.first <= index)?;
        shard.slot(index - shard.first)
    }

    /// Where each game's legal actions start, and where the last ones end.
    pub fn offsets(&self) -> Vec<i64> {
        let (mut offsets, mut before) = (vec![0], 0);
        for Shard { batch, .. } in &self.0 {
            offsets.extend(batch.offsets()[1..].iter().map(|&end| (before + end) as i64));
            before += batch.moves().len();
        }
        offsets
    }

    pub fn actions(&mut self) -> Vec<[u8; Rank::COUNT]> {
        self.rows(
            LIGHT,
            |shard| shard.batch.moves().len(),
            |shard, rows| {
                rows.iter_mut()
                    .zip(shard.batch.moves())
                    .for_each(|(row, cards)| *row = cards.counts());
            },
        )
    }

    pub fn meanings(&self) -> Vec<[u8; Rank::COUNT]> {
        self.0.iter().flat_map(|shard| shard.batch.meanings().map(Hand::counts)).collect()
    }

    pub fn hands(&mut self) -> Vec<[[u8; Rank::COUNT]; 3]> {
        self.rows(LIGHT, Shard::len, |shard, rows| {
            let games = rows.iter_mut().zip(shard.batch.games());
            games.for_each(|(row, game)| *row = game.hands().map(Hand::counts));
        })
    }

    pub fn min_plays(&mut self) -> Vec<i32> {
        self.rows(HEAVY, |shard| 3 * shard.len(), Shard::count_plays)
    }

    /// The games in which `seat` is to play, where each one's actions start, and their features.
    pub fn features(&self, seat: usize) -> (Vec<i64>, Vec<i64>, FeatureRows) {
        let (mut games, mut offsets, mut actions, mut sizes) = (Vec::new(), vec![0], 0, Vec::new());
        for shard in &self.0 {
            let before = (games.len(), actions);
            for index in shard.games_of(seat) {
                actions += shard.batch.moves_of(index).len();
                games.push((shard.first + index) as i64);
                offsets.push(actions as i64);
            }
            sizes.push((games.len() - before.0, actions - before.1));
        }
        let mut rows = FeatureRows::new(seat, games.len(), actions);
        let mut rest = rows.writer();
        let parts = sizes.into_iter().map(|(games, actions)| rest.split_off(games, actions));
        let fill = |(shard, mut part): (&Shard, Writer<'_>)| {
            for index in shard.games_of(seat) {
                let game = &shard.batch.games()[index];
                if let Some(position) = game.position() {
                    let view = View::of(dealt(game), position, game.history(), game.bombs());
                    part.push(&view, shard.batch.moves_of(index));
                }
            }
        };
        share(self.0.iter().zip(parts), games.len() / HEAVY, || fill);
        (games, offsets, rows)
    }

    /// Each game's rewards, and whether it ended.
    pub fn step(
        &mut self,
        series: &Series,
        choices: &[usize],
    ) -> PyResult<(Vec<[f32; 3]>, Vec<bool>)> {
        self.0.iter().try_for_each(|shard| shard.check(choices, series.size)).map_err(invalid)?;
        let (mut rewards, mut done) = (vec![[0.0; 3]; series.size], vec![false; series.size]);
        let each = self.0[0].len();
        let parts = self.0.iter_mut().zip(rewards.chunks_mut(each).zip(done.chunks_mut(each)));
        let threads = series.size / if series.shaping == 0.0 { LIGHT } else { HEAVY };
        share(parts, threads, || {
            |(shard, (rewards, done))| Shard::step(shard, series, choices, rewards, done)
        });
        Ok((rewards, done))
    }

    /// Every shard's rows in turn, with a thread for each `worth` games.
    fn rows<T: Clone + Default + Send>(
        &mut self,
        worth: usize,
        len: fn(&Shard) -> usize,
        fill: fn(&mut Shard, &mut [T]),
    ) -> Vec<T> {
        let threads = self.0.iter().map(Shard::len).sum::<usize>() / worth;
        let mut rows = vec![T::default(); self.0.iter().map(len).sum()];
        let mut rest = &mut rows[..];
        let parts = self.0.iter_mut().map(|shard| (rest.split_off_mut(..len(shard)), shard));
        share(parts, threads, || |(part, shard)| fill(shard, Option::unwrap_or_default(part)));
        rows
    }
}

/// The hands at the start of the play, by seat.
fn dealt(game: &Game) -> [Hand; 3] {
    let [landlord, down, up] = [0, 1, 2].map(|seat| game.deal().hands()[game.player_at(seat)]);
    [Hand::combine(&[landlord, game.deal().kitty()]).unwrap_or_default(), down, up]
}
