//! The parts of the search that can be switched off, to test and to measure each one.

/// A technique that changes how long a search takes, and never its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// A proof also settles positions in which the losers hold fewer cards.
    Covers,
    /// A proof also settles positions in which the losers hold lower cards.
    Raising,
    /// A proof also settles positions in which the losers hold more cards that give no new move.
    Ceilings,
    /// A proof also settles positions with a lower or higher table, where that changes nothing.
    TableRanges,
    /// A proof asks of a peasant who never goes out only the cards that he plays.
    Helpers,
    /// A kicker is not tried where a lower loose one would do.
    LowKickers,
    /// A wild card is not spent where a lower natural one would do, nor made to count for less.
    Thrift,
    /// A leader who can keep the lead to his last play has won.
    InstantWins,
    /// A seat that can run out after a play that the losers cannot avoid has won.
    Ambushes,
    /// The network orders moves. Without it they go by the split of the cards left.
    Network,
    /// A move that costs more than expected gives way to the next best.
    Switching,
    /// A side that is clearly lost tries its smallest plays first.
    SmallestFirst,
}

/// The techniques that are switched off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Techniques(u16);

impl Techniques {
    #[cfg(feature = "lab")]
    pub fn without(self, technique: Technique) -> Techniques {
        Techniques(self.0 | 1 << technique as u16)
    }

    #[inline]
    pub fn uses(self, technique: Technique) -> bool {
        !cfg!(feature = "lab") || self.0 >> technique as u16 & 1 == 0
    }
}
