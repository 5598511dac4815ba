//! A strategy as a graph. A node stands for a position, which only the moves that reach it define.
//! Its readers refuse an overlong list as they read it, before it takes up memory.

use std::collections::HashMap;
use std::fmt;
use std::num::NonZeroU32;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::Proof;

/// A move out of a node. It takes eight bytes, so the largest file is small in memory too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// The move, as an index into the spellings.
    pub spelling: u32,
    /// The node that it leads to, or none if it ends the game. No move leads back to node 0.
    pub next: Option<NonZeroU32>,
}

/// Nodes numbered from 0, the start, with their edges end to end in one list.
#[derive(Clone, Debug, Default)]
pub(super) struct Strategy {
    pub spellings: Vec<String>,
    pub edges: Vec<Edge>,
    spelling_index: HashMap<String, u32>,
    first_edges: Vec<u32>,
}

impl Strategy {
    pub fn node_count(&self) -> usize {
        self.first_edges.len()
    }

    pub fn edges_of(&self, node: usize) -> &[Edge] {
        let end = self.first_edges.get(node + 1).map_or(self.edges.len(), |&end| end as usize);
        &self.edges[self.first_edges[node] as usize..end]
    }

    pub fn add_node(&mut self) {
        self.first_edges.push(self.edges.len() as u32);
    }

    /// Adds an edge to the newest node.
    pub fn add_edge(&mut self, text: String, next: Option<NonZeroU32>) {
        let spelling = *self.spelling_index.entry(text).or_insert_with_key(|text| {
            self.spellings.push(text.clone());
            self.spellings.len() as u32 - 1
        });
        self.edges.push(Edge { spelling, next });
    }
}

/// Room for every switch.
const MAX_WORDS: usize = 64;
/// Well above the number of plays under any rules without wild cards.
pub(super) const MAX_SPELLINGS: usize = 100_000;

/// A short list of strings.
pub(super) struct Words(pub Vec<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Words, D::Error> {
        deserializer.deserialize_seq(Words(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Words {
    type Value = Words;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of strings")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Words, A::Error> {
        while let Some(word) = list.next_element()? {
            self.0.push(word);
            at_most(MAX_WORDS, self.0.len(), "strings in one list")?;
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Strategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Strategy, D::Error> {
        deserializer.deserialize_seq(Strategy::default())
    }
}

impl<'de> Visitor<'de> for Strategy {
    type Value = Strategy;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of positions")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut nodes: A) -> Result<Strategy, A::Error> {
        while nodes.next_element_seed(NodeOf(&mut self))?.is_some() {
            at_most(Proof::MAX_POSITIONS, self.node_count(), "positions")?;
        }
        Ok(self)
    }
}

/// Reads one node straight into a strategy.
struct NodeOf<'a>(&'a mut Strategy);

impl<'de> DeserializeSeed<'de> for NodeOf<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for NodeOf<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a position: an object from each move to the next position's number")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut edges: A) -> Result<(), A::Error> {
        self.0.add_node();
        while let Some((text, next)) = edges.next_entry()? {
            self.0.add_edge(text, next);
            at_most(MAX_SPELLINGS, self.0.spellings.len(), "different moves")?;
        }
        Ok(())
    }
}

fn at_most<E: Error>(limit: usize, count: usize, what: &str) -> Result<(), E> {
    if count > limit {
        return Err(E::custom(format_args!("over the limit of {limit} {what}")));
    }
    Ok(())
}
