"""The types of arguments, and how the package's Python code refuses a bad one."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ddz._native import get_language

Cards: TypeAlias = str | Sequence[str] | Sequence[int] | NDArray[np.integer[Any]]
Auction: TypeAlias = Literal["one-round", "grab", "botzone", "open"]
Goal: TypeAlias = Literal["win", "points"]


def coded(code: str, message: str) -> ValueError:
    error = ValueError(message)
    vars(error)["code"] = code
    return error


def refusal(code: str, english: str, chinese: str) -> ValueError:
    return coded(code, chinese if get_language() == "zh" else english)
