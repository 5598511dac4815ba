"""The types of arguments, and how the package's Python code refuses a bad one."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ddz._native import get_language

Cards: TypeAlias = str | Sequence[str] | Sequence[int] | NDArray[np.integer[Any]]
Auction: TypeAlias = Literal["one-round", "grab", "botzone", "open"]
Goal: TypeAlias = Literal["win", "points"]
ExactGoal: TypeAlias = Literal["win", "margin", "points"]


class Variant(TypedDict, total=False):
    """The keywords that choose a whole game: see Game."""

    variant: Literal["classic", "wild", "two-player"]
    wild: str | None
    shuffle: Literal["fair", "clumped"]
    doubling: bool
    face_up: bool
    cap: int | None
    handicap: int | None


class Setup(TypedDict, total=False):
    """The keywords of Position, beside its hands and rules."""

    turn: int | str | None
    table: Cards | None
    table_by: int | str | None
    handicap: int | None
    wild: str | None


def coded(code: str, message: str) -> ValueError:
    error = ValueError(message)
    vars(error)["code"] = code
    return error


def refusal(code: str, english: str, chinese: str) -> ValueError:
    return coded(code, chinese if get_language() == "zh" else english)
