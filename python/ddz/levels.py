"""Makes endgame levels, and checks an author's own."""

from collections.abc import Iterable, Sequence

from ddz import _native
from ddz._native import Position, Rules
from ddz._replies import Checked, Level, Levels, encode, read
from ddz._arguments import Cards

__all__ = ["Checked", "Level", "check", "make"]


def make(
    cards: Sequence[int],
    count: int = 1,
    grade: int | None = None,
    rules: Rules | str = "standard",
    *,
    seed: int = 0,
    time: float | None = None,
    threads: int | None = None,
) -> list[Level]:
    """`count` levels, in which the two or three seats hold so many `cards`: the same for a `seed`.

    Without a `grade` from 1 to 5, the grades are mixed. There are fewer if `time` runs out or no
    more are found, and ValueError is raised if there are none.
    """
    request = encode(
        "levels make", cards=cards, count=count, grade=grade, seed=seed, rules=Rules(rules).recipe
    )
    return read(Levels, _native.answer(request, time, None, 1024, threads)).levels


def check(
    position: Position | Iterable[Cards],
    answer: str | Sequence[str] | None = None,
    rules: Rules | str | None = None,
    *,
    unique: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    memory: int = 1024,
    threads: int | None = None,
) -> Checked:
    """Whether a level can be won, by how many first moves, and its grade.

    A stated `answer` is "win", "lose", a first move or a line of play. With `unique`, a level with
    several winning first moves fails. The other arguments are those of `solve`.
    """
    start = _native.to_position(position, rules)
    request = encode(
        "levels check",
        hands=start.hands,
        turn=start.turn,
        table=start.table,
        table_by=start.table_by,
        rules=start.rules.recipe,
        answer=answer,
        unique=unique,
    )
    return read(Checked, _native.answer(request, time, nodes, memory, threads))
