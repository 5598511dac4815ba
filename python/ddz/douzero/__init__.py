"""Stand-ins for `douzero.env`, agents for it, and the ways between its infosets and ddz.

Infosets, observations and rewards are DouZero's, and after the same `np.random.seed`, so are the
deals. Legal actions come in another order, with the rows of `x_batch` to match. These faults of
DouZero 1.1.0 are not copied; the first three need an airplane with three of a rank in its wings.

- It calls 3,838 of its own plays invalid, such as 333444555666 with 8889, so only a bomb beats one.
- It compares airplanes by their highest trio, even one in the wings.
- It reads the table afresh at each turn, so 444555666 with 333 turns into four trios.
- It lists some actions several times, which skews a random choice.
- `card_play_init` keeps the caller's lists, and play empties them.
- It takes an unknown objective for "wp", and meets an illegal action with an `assert` or not at
  all. Here both raise ValueError.
"""

from ddz._native import get_obs
from ddz.douzero._agents import LevelAgent, SplitAgent
from ddz.douzero._env import DummyAgent, Env
from ddz.douzero._game import GameEnv
from ddz.douzero._infoset import Agent, InfoSet, from_view, to_deal, to_position, to_view

__all__ = [
    "Agent",
    "DummyAgent",
    "Env",
    "GameEnv",
    "InfoSet",
    "LevelAgent",
    "SplitAgent",
    "from_view",
    "get_obs",
    "to_deal",
    "to_position",
    "to_view",
]

# Pickles name a class by its module, so that must be the one that stays.
for _class in DummyAgent, Env, GameEnv, InfoSet, LevelAgent, SplitAgent:
    _class.__module__ = __name__
