"""What the solvers answer."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from ddz._native import Position

Result = Literal["win", "lose", "unknown"]
Side = Literal["landlord", "peasants"]


@dataclass(frozen=True)
class Play:
    """Cards with their reading."""

    cards: str
    kind: str
    """The type of play: "single", or the name of its switch, such as "trio-pair"."""
    rank: str
    """The high end of the body, by which plays of one shape compare."""
    length: int
    """The number of ranks in a chain's body, and 1 for any other play."""
    kickers: str
    spelled: str = field(default="", repr=False)
    """The cards, with `@` and the body if they have several readings: what `moves` lists."""


@dataclass(frozen=True)
class Exploit:
    """The best game against a scripted opponent."""

    margin: int | None
    """The opponent's cards left minus the player's, or None if the limits ran out."""
    line: list[str]
    """Every turn in order, from the player's first."""
    nodes: int


def _without_goal(result: Any) -> str:
    """The repr, less the fields that only a goal fills, where they are empty."""
    values = {one.name: getattr(result, one.name) for one in fields(result)}
    if values.get("bounds", values.get("goal")) is None:
        values = {k: v for k, v in values.items() if k not in ("goal", "value", "bounds", "best")}
    return f"{type(result).__name__}({', '.join(f'{k}={v!r}' for k, v in values.items())})"


@dataclass(frozen=True)
class Solution:
    """The verdict on an open-hand position, for the side to move."""

    result: Result
    move: str | None
    """A winning move, if the result is a win and the game is not over."""
    nodes: int
    winner: Side | None = None
    """The side that wins, or None if the result is unknown."""
    value: int | None = None
    """With a goal, if it is known: negative for a loss."""
    bounds: tuple[int, int] | None = None
    """The least and the most that `value` is proved to be."""
    best: list[str] | None = field(default=None, hash=False)
    """Moves that reach `value`."""

    __repr__ = _without_goal


@dataclass(frozen=True)
class Claim:
    """What a proof has shown."""

    position: Position
    winner: Side
    goal: Literal["margin", "points"] | None = None
    value: int | None = None
    """For the side to move, if the proof has a `goal`."""

    __repr__ = _without_goal


@dataclass(frozen=True)
class Replies:
    """How many replies to a best try keep the opponent's win, throw it away, or are unsolved."""

    winning: int
    losing: int
    unknown: int


@dataclass(frozen=True)
class Advice:
    """What to play."""

    result: Result
    move: str | None
    """A winning move or the best try, unless the result is unknown or the game is over."""
    turns: int | None
    """For a win proved to be the quickest, the turns that it takes against the longest defence."""
    replies: Replies | None
    """For a best try, what it leaves the opponent."""
    winner: Side | None = None
    """The side that wins, or None if the result is unknown."""


@dataclass(frozen=True)
class Line:
    """One way for the game to go on."""

    moves: list[str]
    winner: Side | None
    """The side that goes out, or None if the limits cut the line short."""


@dataclass(frozen=True)
class Branch:
    """One move in a Tree, `depth` turns from its root."""

    depth: int
    seat: int
    move: str
    ends_game: bool


@dataclass(frozen=True)
class Tree:
    """The start of a winning strategy: one move for the winner, and every reply to it."""

    branches: list[Branch]
    """Each move, followed by everything below it, as in an indented outline."""
    complete: bool
    """False if the limits, or the bound on a tree's size, cut it short."""
