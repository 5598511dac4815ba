"""Makes endgame levels, and checks an author's own."""

from collections.abc import Iterable, Sequence

from ddz import _native
from ddz._native import Position, Rules
from ddz._replies import Checked, Level, Levels, ask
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
    asked = {"cards": cards, "count": count, "grade": grade, "seed": seed}
    limits = time, None, 1024, threads
    return ask(Levels, "levels make", limits, rules=Rules(rules).recipe, **asked).levels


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
    asked = {name: getattr(start, name) for name in ("hands", "turn", "table", "table_by")}
    asked |= {"rules": start.rules.recipe, "answer": answer, "unique": unique}
    return ask(Checked, "levels check", (time, nodes, memory, threads), **asked)
