"""RLCard's action ids, and the state that its rule agents read. Its rules are "standard"."""

from collections.abc import Iterable
from typing import Any

from ddz._arguments import refusal
from ddz._native import Game, action_id, action_ids, id_action

__all__ = ["NUM_ACTIONS", "action_id", "action_ids", "id_action", "state"]

NUM_ACTIONS = 27_472
"""How many ids there are. The last is the pass."""


def _together(hands: Iterable[str]) -> str:
    return "".join(sorted("".join(hands), key="3456789TJQKA2BR".index))


def state(game: Game) -> dict[str, Any]:
    """The mover's view of a game in play, for an RLCard agent that has `use_raw` set.

    It has RLCard's "raw_obs" and "raw_legal_actions", and the ids as the keys of "legal_actions".
    As in RLCard, the landlord is player 0. Use it as `game.play(agent.step(state(game)))`.
    """
    position = game.position
    if position is None or position.winner:
        raise refusal(
            "no-game",
            f"the game is not in play: its phase is {game.phase!r}",
            f"牌局不在出牌阶段，而在 {game.phase!r}",
        )
    if position.rules.name != "standard":
        raise refusal(
            "bad-value",
            f"RLCard plays by the standard rules, not {position.rules}",
            f"RLCard 只用 standard 规则，而不是 {position.rules}",
        )
    seat, hands, history, actions = position.turn, position.hands, game.history, game.moves()
    played = [_together(m for m in history[player::3] if m != "pass") for player in range(3)]
    raw_obs = {
        # RLCard hides every kitty card of a rank once the landlord has played one of it.
        "seen_cards": "".join(card for card in game.deal.kitty if card not in played[0]),
        "landlord": 0,
        "trace": [(turn % 3, move) for turn, move in enumerate(history)],
        "played_cards": played,
        "self": seat,
        "current_hand": hands[seat],
        "others_hand": _together([hands[seat - 1], hands[seat - 2]]),
        "num_cards_left": [len(hand) for hand in hands],
        "actions": actions,
    }
    legal_actions = dict.fromkeys(action_ids(actions).tolist())
    return {"raw_obs": raw_obs, "raw_legal_actions": list(actions), "legal_actions": legal_actions}
