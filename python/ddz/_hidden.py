"""Advice, bids, matches and reviews of games with the other hands hidden."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from ddz import _native
from ddz._arguments import refusal
from ddz._native import Analysis, Game, Player, Record, Rules, SeatView, get_language
from ddz._replies import BidAdvice, Match, MoveAdvice, Review, ask, encode
from ddz._arguments import Auction, Cards, Goal
from ddz.douzero._agents import LevelAgent
from ddz.douzero._infoset import SEATS, Agent, from_view

Entrant: TypeAlias = int | str | Player | Agent | Mapping[str, Agent] | Callable[[SeatView], Cards]


def advise(
    hand: Cards,
    moves: Iterable[Cards] | None = None,
    kitty: Cards | None = None,
    bids: Sequence[int] | None = None,
    bidding: Auction | None = None,
    rules: Rules | str = "standard",
    *,
    seat: int | str | None = None,
    unseen: Cards | None = None,
    left: Sequence[int] | None = None,
    table: Cards | None = None,
    table_by: int | str | None = None,
    hand_is: Literal["held", "dealt"] | None = None,
    level: int = 5,
    goal: Goal = "win",
    seed: int = 0,
    samples: int | None = None,
    holdings: bool = False,
    time: float | None = None,
    threads: int | None = None,
) -> MoveAdvice:
    """What to play. The arguments are those of SeatView, Player and `Player.advise`."""
    view = SeatView(
        hand, moves, kitty, bids, bidding, rules, seat, unseen, left, table, table_by, hand_is
    )
    return Player(level, goal, seed, samples, threads).advise(view, time=time, holdings=holdings)


def bid(
    hand: Cards,
    bids: Sequence[int] | None = None,
    bidding: Auction = "one-round",
    rules: Rules | str = "standard",
    *,
    level: int = 5,
    seed: int = 0,
) -> BidAdvice:
    """What to bid on 17 cards, after `bids`. `level` and `seed` are as in Player."""
    return Player(level, seed=seed).bid(SeatView.to_bid(hand, bids, bidding, rules))


def _for_engine(entrant: Entrant) -> str | Player | Callable[[SeatView], Cards]:
    if isinstance(entrant, LevelAgent):
        return entrant.player
    if isinstance(entrant, Player):
        return entrant
    if hasattr(entrant, "act"):
        entrant = dict.fromkeys(SEATS, entrant)
    if isinstance(entrant, Mapping):
        if missing := [name for name in SEATS if not hasattr(entrant.get(name), "act")]:
            name = missing[0]
            raise refusal("unknown-agent", f"there is no agent for {name}", f"缺少 {name} 的选手")
        agents = [entrant[name] for name in SEATS]
        return lambda view: agents[view.seat].act(from_view(view))
    return entrant if callable(entrant) else str(entrant)


def arena(
    a: Entrant,
    b: Entrant,
    deals: int = 1000,
    *,
    seed: int = 0,
    first: int = 0,
    bidding: Auction | bool = False,
    rules: Rules | str = "standard",
    records: bool = False,
    time: float | None = None,
    threads: int | None = None,
) -> Match:
    """Plays each of the `deals` of `seed`, from number `first`, twice with the sides swapped.

    An entrant is a level, a name that `ddz arena` knows ("random", "split", "5:goal=points"), a
    Player, an agent with DouZero's `act(infoset)`, a dictionary with such an agent for each
    position, or a function from a SeatView to its move. One that raises an Exception or plays
    illegally loses that game, with a warning, and one that hangs holds the match up until Ctrl-C.
    An agent's infoset has no `all_handcards`, so it cannot peek. A match with an entrant written in
    Python runs on the calling thread, and that entrant bids by counting high cards. `bidding=True`
    is "one-round". After `time` seconds, the result covers the deals finished.
    """
    asked = {"deals": deals, "seed": seed, "first": first, "bidding": bidding}
    request = encode(rules=Rules(rules).recipe, **asked)
    entrants = _for_engine(a), _for_engine(b)
    match, faults, played = _native.play_match(request, entrants, records, time, threads)
    if faults:
        one, other = match.forfeits
        text = {
            "en": f"a forfeited {one} games and b {other}; first at {faults[0]}",
            "zh": f"a 被判负 {one} 局，b 被判负 {other} 局；第一次是{faults[0]}",
        }
        warnings.warn(text[get_language()], RuntimeWarning, stacklevel=2)
    return replace(match, faults=faults, records=played)


def review(
    game: Record | Game | Analysis | str,
    seat: int | str | None = None,
    *,
    level: int = 5,
    seed: int = 0,
    samples: int | None = None,
    time: float | None = 12.0,
    nodes: int | None = None,
    memory: int = 1024,
    threads: int | None = None,
) -> Review:
    """Judges each turn of `game`, or only those of `seat`, with open hands and from its own view.

    A string is read as by Record. `level`, `seed` and `samples` are those of the Player who judges.
    What `time` and `nodes` do not settle is "unknown" or None. The rest are as in `solve`.
    """
    if isinstance(game, Game | Analysis):
        game = game.record
    record = game if isinstance(game, Record) else Record(game)
    judge = {"level": level, "seed": seed, "samples": samples}
    limits = time, nodes, memory, threads
    return ask(Review, "review", limits, record=record.to_json(), seat=seat, **judge)
