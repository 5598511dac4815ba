//! The trained networks, and their file, which `docs/player.md` lays out.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use serde::{Deserialize, Serialize};

use super::features::{CRITIC, HAND, Input, Inputs, POLICY};
use crate::net::{self, Layout, Matrix, OUTPUTS};
use crate::text::{LONGEST_CAUSE, printable};
use crate::{problem, say};

const MAGIC: &[u8; 12] = b"ddz weights\n";
const VERSION: u32 = 2;
/// The header that version 1 left unwritten.
const VERSION_1: &[u8] = include_bytes!("version-1.json");
/// The most units in a first layer, and in a second. They bound what a header can make us allocate.
pub(super) const WIDEST: [usize; 2] = [8192, 1024];

/// The units in a tile of the first layer, and of the second.
pub(super) const WIDTH: usize = 256;
pub(super) const UNITS: usize = 64;
pub(super) const LEAK: f32 = 1.0 / 16.0;

pub(super) type Network = net::Network<WIDTH, UNITS>;
pub(super) type Pass = net::Pass<WIDTH, UNITS>;

/// A policy for each seat, a critic for each seat to move, and the bidder.
pub(super) const FAMILIES: [(&str, usize, Inputs); 3] =
    [("policy", 3, POLICY), ("critic", 3, CRITIC), ("bidder", 1, HAND)];
/// Where each of them starts among the networks.
pub(super) const POLICIES: usize = 0;
pub(super) const CRITICS: usize = 3;
pub(super) const BIDDER: usize = 6;

pub(super) fn zeroed(inputs: Inputs, [width, units]: [usize; 2]) -> Network {
    Network::zeroed(Layout { rows: inputs.rows, width, units, heads: 1, leak: LEAK })
}

/// What a [`Player`](super::Player) has learnt. Clones share it.
#[derive(Clone)]
pub struct Weights {
    pub(super) networks: Arc<[Network]>,
    pub(super) games: u64,
}

/// Networks of one shape, as the header lists them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Family {
    name: String,
    count: usize,
    layers: [usize; 2],
    inputs: Vec<Input>,
}

problem! {
    /// Why some bytes are not [`Weights`].
    #[derive(Clone, PartialEq, Eq)]
    pub enum WeightsError {
        /// They are some other kind of file.
        NotWeights => "not-weights",
            say!("this is not a file of ddz's weights", "这不是 ddz 的权重文件");
        /// They are from a later release.
        Version(version: u32) => "weights-version", say!(
            "these weights are of version {version}, and this ddz reads up to version {VERSION}",
            "权重文件是第 {version} 版，而这个 ddz 最高只能读第 {VERSION} 版"
        );
        /// They have a network, or an input of one, that this release does not know.
        Unknown(name: String) => "unknown-in-weights", say!(
            "these weights use `{name}`, which this ddz does not know; a later release may",
            "权重文件用到了“{name}”，而这个 ddz 不认识它；请试试更新的版本"
        );
        /// They are cut short, too long, or hold numbers that training cannot give.
        Damaged => "damaged-weights",
            say!("the weights are damaged or cut short", "权重文件已损坏或不完整");
    }
}
use WeightsError::Damaged;

impl Weights {
    /// The weights that ship with ddz.
    #[cfg(feature = "weights")]
    pub fn built_in() -> Weights {
        static BUILT_IN: std::sync::LazyLock<Weights> = std::sync::LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("weights.bin")).expect("the shipped file is tested")
        });
        BUILT_IN.clone()
    }

    /// Reads a file of weights, of this version or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?);
        let version = u32::from_le_bytes(reader.array()?);
        let games = u64::from_le_bytes(reader.array()?);
        let header = match version {
            1 => VERSION_1,
            VERSION => {
                reader.take(reader.0.iter().position(|&b| b == b'\n').ok_or(Damaged)? + 1)?
            }
            _ => return Err(WeightsError::Version(version)),
        };
        let mut found: [Vec<Network>; FAMILIES.len()] = Default::default();
        for family in serde_json::from_slice::<Vec<Family>>(header).or(Err(Damaged))? {
            let place = FAMILIES.iter().position(|&(name, ..)| name == family.name);
            let place = place.ok_or_else(|| unknown(&family.name))?;
            let (_, count, inputs) = FAMILIES[place];
            let fits =
                family.layers.iter().zip(WIDEST).all(|(size, most)| (1..=most).contains(size));
            if family.count != count || !found[place].is_empty() || !fits {
                return Err(Damaged);
            }
            let rows = family.rows_among(inputs)?;
            for _ in 0..count {
                found[place].push(reader.network(inputs, &rows, family.layers)?);
            }
        }
        if !reader.0.is_empty() || found.iter().any(Vec::is_empty) {
            return Err(Damaged);
        }
        Ok(Weights { networks: found.into_iter().flatten().collect(), games })
    }

    /// The file that [`from_bytes`](Self::from_bytes) reads, in the latest version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut first = 0;
        let header = FAMILIES.map(|(name, count, inputs)| {
            let Layout { width, units, .. } = self.networks[first].layout;
            first += count;
            Family { name: name.into(), count, layers: [width, units], inputs: (inputs.list)() }
        });
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &self.games.to_le_bytes()].concat();
        serde_json::to_writer(&mut bytes, &header).expect("names and numbers are JSON");
        bytes.push(b'\n');
        for network in self.networks.iter() {
            network.rows.by_rows().for_each(|row| bytes.extend(row));
            bytes.extend(network.layer.by_rows().flatten().flatten().flat_map(|w| w.to_le_bytes()));
            bytes.extend(network.biases.by_rows().flatten().flat_map(|bias| bias.to_le_bytes()));
            bytes.extend(floats(network).flat_map(|weight| weight.to_le_bytes()));
        }
        bytes
    }

    /// The games of self-play that they were trained on.
    pub fn games(&self) -> u64 {
        self.games
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("games", &self.games).finish_non_exhaustive()
    }
}

impl Family {
    /// Where the rows of each of its inputs lie among this release's. Those of an input that it was
    /// trained without stay zero, so it plays as it did.
    fn rows_among(&self, inputs: Inputs) -> Result<Vec<Range<usize>>, WeightsError> {
        let (mut known, mut start) = (HashMap::new(), 0);
        for input in (inputs.list)() {
            let rows = start..start + input.sizes.iter().product::<usize>();
            start = rows.end;
            known.insert(input, rows);
        }
        let name = |Input { name, sizes }: &Input| format!("{}.{name} {sizes:?}", self.name);
        self.inputs.iter().map(|it| known.remove(it).ok_or_else(|| unknown(&name(it)))).collect()
    }
}

fn unknown(name: &str) -> WeightsError {
    WeightsError::Unknown(printable(name, LONGEST_CAUSE))
}

fn floats(network: &Network) -> impl Iterator<Item = &f32> {
    network.output_weights.by_rows().flatten().chain(&network.output_biases[0])
}

/// The bytes that are still to be read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], WeightsError> {
        self.0.split_off(..count).ok_or(Damaged)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], WeightsError> {
        self.take(N)?.try_into().or(Err(Damaged))
    }

    fn network(
        &mut self,
        inputs: Inputs,
        rows: &[Range<usize>],
        [width, units]: [usize; 2],
    ) -> Result<Network, WeightsError> {
        let mut network = zeroed(inputs, [width, units]);
        let pair = |[a, b, c, d]: [u8; 4]| [i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])];
        self.rows(
            &mut network.rows,
            rows.iter().cloned().flatten(),
            width,
            <[u8]>::copy_from_slice,
        )?;
        self.rows(&mut network.layer, 0..width.div_ceil(2), units, words(pair))?;
        self.rows(&mut network.biases, 0..1, units, words(i32::from_le_bytes))?;
        self.rows(&mut network.output_weights, 0..OUTPUTS, units, words(f32::from_le_bytes))?;
        words(f32::from_le_bytes)(&mut network.output_biases[0], self.take(4 * OUTPUTS)?);
        // Larger weights could make a value infinite.
        let is_sane = floats(&network).all(|weight| weight.abs() < 100.0);
        is_sane.then_some(network).ok_or(Damaged)
    }

    /// Reads the first `columns` of each of these `rows`.
    fn rows<T: Pod, const N: usize>(
        &mut self,
        matrix: &mut Matrix<T, N>,
        rows: impl Iterator<Item = usize>,
        columns: usize,
        read: impl Fn(&mut [T], &[u8]),
    ) -> Result<(), WeightsError> {
        let size = size_of::<T>();
        for row in rows {
            for (tile, bytes) in self.take(columns * size)?.chunks(N * size).enumerate() {
                read(&mut matrix.tile_mut(tile)[row][..bytes.len() / size], bytes);
            }
        }
        Ok(())
    }
}

/// Fills a slice from four bytes for each item.
pub(super) fn words<T>(read: impl Fn([u8; 4]) -> T) -> impl Fn(&mut [T], &[u8]) {
    move |items, bytes| items.iter_mut().zip(bytes.as_chunks().0).for_each(|(it, &b)| *it = read(b))
}
