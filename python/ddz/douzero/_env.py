"""DouZero's `Env`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ddz._arguments import refusal
from ddz._native import Position, QuickGame, Rules, card_list, get_obs
from ddz.douzero._game import GameEnv
from ddz.douzero._infoset import LISTED, SEATS, Agent, InfoSet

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

    A game runs several times as fast for as long as nothing but its observations is read.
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
        self._table = GameEnv({name: DummyAgent(name) for name in LISTED}, rules)
        self._random = None if seed is None else np.random.RandomState(seed)

    # Until DouZero's attributes are needed, a game is played in `_quick`, and `_table` lags.
    _quick: QuickGame | None = None
    _infoset: InfoSet | None = None
    _is_lent = False

    def reset(self) -> dict[str, Any]:
        """Deals a new game, and returns the landlord's observation."""
        deck = (self._random or np.random).permutation(_DECK).tolist()
        self._count_quick_game()
        self._dealt = {
            "landlord": deck[:20],
            "three_landlord_cards": deck[17:20],
            "landlord_up": deck[20:37],
            "landlord_down": deck[37:],
        }
        # A subclass, or whoever has the GameEnv, may look at any time.
        if type(self) is Env and not self._is_lent:
            self._quick = QuickGame([self._dealt[name] for name in SEATS], self._table._rules)
            return self._quick.observe() or {}
        self._table.card_play_init(self._dealt)
        return self._observe()

    def step(
        self, action: Sequence[int]
    ) -> tuple[dict[str, Any] | None, float, bool, dict[str, Any]]:
        """Makes an action, and returns `(obs, reward, done, {})`. At the end, `obs` is None."""
        if (quick := self._quick) and quick.play(action):
            if obs := quick.observe():
                return obs, 0.0, False, {}
            return None, self._reward(quick.bombs(), not quick.landlords_cards()), True, {}
        table = self._caught_up()
        table.play(action)
        if not table.game_over:
            return self._observe(), 0.0, False, {}
        return None, self._get_reward(), True, {}

    @property
    def infoset(self) -> InfoSet | None:
        """The mover's infoset. After the end it stays that of the last turn."""
        self._caught_up()
        return self._infoset

    @infoset.setter
    def infoset(self, infoset: InfoSet | None) -> None:
        if self._quick:
            self._caught_up()
        self._infoset = infoset

    @property
    def players(self) -> Mapping[str, Agent]:
        """A DummyAgent for each position."""
        return self._table.players

    @property
    def position(self) -> Position:
        """The game in play as a Position, for the solver."""
        return self._caught_up().position

    def _caught_up(self) -> GameEnv:
        if quick := self._quick:
            self._quick = None
            self._table.card_play_init(self._dealt)
            for action in quick.actions():
                self._table.play(action)
            self._infoset = self._table.game_infoset
        return self._table

    def _count_quick_game(self) -> None:
        """Adds a game that has ended unseen to the totals."""
        quick, self._quick = self._quick, None
        if quick and quick.is_over():
            self._table.reset()
            self._table.info_sets["landlord"].player_hand_cards = quick.landlords_cards()
            self._table.bomb_num = quick.bombs()
            self._table.game_done()
            self._table.reset()

    def _get_reward(self) -> float:
        return self._reward(self._game_bomb_num, self._game_winner == "landlord")

    def _reward(self, bombs: int, landlord_won: bool) -> float:
        size = {"wp": 1.0, "adp": 2.0**bombs, "logadp": bombs + 1.0}[self.objective]
        return size if landlord_won else -size

    def _observe(self) -> dict[str, Any]:
        self._infoset = self._table.game_infoset
        return get_obs(self._infoset)

    def __getstate__(self) -> dict[str, Any]:
        state = {"_env": self._caught_up(), "infoset": self._infoset}
        own = ("_table", "_quick", "_infoset", "_dealt")
        return state | {name: value for name, value in vars(self).items() if name not in own}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._table, self._infoset = state.pop("_env"), state.pop("infoset")
        vars(self).update(state)

    # Code written for DouZero reads these, in spite of their underscores.
    @property
    def _env(self) -> GameEnv:
        self._is_lent = True
        return self._caught_up()

    @_env.setter
    def _env(self, table: GameEnv) -> None:
        self._table, self._quick, self._is_lent = table, None, True

    _game_infoset = property(lambda self: self._caught_up().game_infoset)
    _game_bomb_num = property(lambda self: self._caught_up().bomb_num)
    _game_winner = property(lambda self: self._caught_up().winner)
    _game_over = property(lambda self: self._caught_up().game_over)
    _acting_player_position = property(lambda self: self._caught_up().acting_player_position)
