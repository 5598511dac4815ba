"""DouZero's `Env`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ddz._arguments import refusal
from ddz._native import Position, Rules, card_list, get_obs
from ddz.douzero._game import GameEnv
from ddz.douzero._infoset import LISTED, Agent, InfoSet

_DECK = card_list([4] * 13 + [1, 1])
_OBJECTIVES = ("wp", "adp", "logadp")


class DummyAgent:
    """Makes the action that it was last given."""

    def __init__(self, position: str) -> None:
        self.position = position
        self.action: Sequence[int] | None = None

    def set_action(self, action: Sequence[int]) -> None:
        """Sets what `act` returns."""
        self.action = action

    def act(self, infoset: InfoSet) -> list[int]:
        """The action that was set."""
        return list(self.action or [])


class Env:
    """DouZero's training environment: the caller makes the actions of all three positions.

    The last step's reward is the landlord's: 1 if `objective` is "wp", doubled for each bomb if it
    is "adp", one more for each if it is "logadp", and negative for a loss. Without a `seed`, deals
    come from `numpy.random`'s global state, and are the very deals that DouZero would make.
    """

    def __init__(
        self, objective: str, rules: Rules | str = "douzero", seed: int | None = None
    ) -> None:
        if objective not in _OBJECTIVES:
            choices = ", ".join(_OBJECTIVES)
            raise refusal(
                "unknown-name",
                f"there is no objective {objective!r}; choose from {choices}",
                f"没有 {objective!r} 这个目标；可选：{choices}",
            )
        self.objective = objective
        self.infoset: InfoSet | None = None
        self._env = GameEnv({name: DummyAgent(name) for name in LISTED}, rules)
        self._random = None if seed is None else np.random.RandomState(seed)

    def reset(self) -> dict[str, Any]:
        """Deals a new game, and returns the landlord's observation."""
        deck = (self._random or np.random).permutation(_DECK).tolist()
        self._env.card_play_init(
            {
                "landlord": deck[:20],
                "three_landlord_cards": deck[17:20],
                "landlord_up": deck[20:37],
                "landlord_down": deck[37:],
            }
        )
        return self._observe()

    def step(
        self, action: Sequence[int]
    ) -> tuple[dict[str, Any] | None, float, bool, dict[str, Any]]:
        """Makes an action, and returns `(obs, reward, done, {})`. At the end, `obs` is None."""
        self._env.play(action)
        if not self._env.game_over:
            return self._observe(), 0.0, False, {}
        return None, self._get_reward(), True, {}

    @property
    def players(self) -> Mapping[str, Agent]:
        """A DummyAgent for each position."""
        return self._env.players

    @property
    def position(self) -> Position:
        """The game in play as a Position, for the solver."""
        return self._env.position

    def _get_reward(self) -> float:
        bombs = self._env.bomb_num
        size = {"wp": 1.0, "adp": 2.0**bombs, "logadp": bombs + 1.0}[self.objective]
        return size if self._env.winner == "landlord" else -size

    def _observe(self) -> dict[str, Any]:
        self.infoset = self._env.game_infoset
        return get_obs(self.infoset)

    # Code written for DouZero reads these, in spite of their underscores.
    _game_infoset = property(lambda self: self._env.game_infoset)
    _game_bomb_num = property(lambda self: self._env.bomb_num)
    _game_winner = property(lambda self: self._env.winner)
    _game_over = property(lambda self: self._env.game_over)
    _acting_player_position = property(lambda self: self._env.acting_player_position)
