"""DouZero's features for many games at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddz._arguments import refusal
from ddz._native import feature_batch


@dataclass(frozen=True, eq=False)
class Features:
    """DouZero's features for the games of a VecEnv in which one seat is to move.

    The int8 arrays hold everything. `x_batch` and `z_batch` repeat them for each legal action as
    DouZero's models want, and take some 20 times the memory, so they are made on first use.
    Send the int8 arrays to a GPU.
    """

    games: NDArray[np.int64]
    """The games' indices in the environment: (games,)."""
    offsets: NDArray[np.int64]
    """Rows `offsets[i]:offsets[i + 1]` are the legal actions of `games[i]`: (games + 1,)."""
    x_no_action: NDArray[np.int8]
    """(games, 319) for the landlord, and (games, 430) for a peasant."""
    z: NDArray[np.int8]
    """The last 15 moves: (games, 5, 162)."""
    actions: NDArray[np.int8]
    """The cards of each legal action: (actions, 54)."""

    @cached_property
    def x_batch(self) -> NDArray[np.float32]:
        """(actions, 373) for the landlord, and (actions, 484) for a peasant."""
        return self._batch(self.x_no_action, self.actions)

    @cached_property
    def z_batch(self) -> NDArray[np.float32]:
        """(actions, 5, 162)."""
        games, rounds, width = self.z.shape
        batch = self._batch(self.z.reshape(games, rounds * width), self.actions[:, :0])
        return batch.reshape(len(batch), rounds, width)

    def _batch(self, rows: NDArray[np.int8], tails: NDArray[np.int8]) -> NDArray[np.float32]:
        whole = np.ascontiguousarray
        return feature_batch(
            whole(rows, np.int8), whole(self.offsets, np.int64), whole(tails, np.int8)
        )

    @property
    def _action_counts(self) -> NDArray[np.int64]:
        return self.offsets[1:] - self.offsets[:-1]

    def best(self, values: ArrayLike) -> NDArray[np.int64]:
        """Each game's choice for `VecEnv.step`: its first action with the highest of `values`.

        `values` has one number for each action, as a model gives them.
        """
        values = np.ravel(values)
        if len(values) != len(self.actions):
            given, wanted = len(values), len(self.actions)
            raise refusal(
                "bad-value",
                f"{given} values were given for {wanted} actions",
                f"有 {wanted} 个动作，却给了 {given} 个值",
            )
        if np.isnan(values).any():
            raise refusal("bad-value", "the values include NaN", "这些值里有 NaN")
        starts = self.offsets[:-1]
        highest = np.maximum.reduceat(values, starts).repeat(self._action_counts)
        rows = np.flatnonzero(values == highest)
        return np.subtract(rows[np.searchsorted(rows, starts)], starts, dtype=np.int64)
