"""Players with DouZero's `act(infoset)`."""

from ddz._native import Player, Rules, counts, min_plays, reply
from ddz.douzero._infoset import InfoSet, to_action, to_midway_view, to_view


class SplitAgent:
    """Plays along the best split of its hand, and sees no other cards.

    It leads the lowest play of that split. It answers an opponent with the reply that leaves the
    fewest plays, and its partner only to go out. It plays in DouZero's own environment too.
    """

    name = "Split"

    def __init__(self, rules: Rules | str = "douzero") -> None:
        self._rules = Rules(rules)

    def act(self, infoset: InfoSet) -> list[int]:
        """One of `infoset.legal_actions`."""
        hand = sorted(infoset.player_hand_cards)
        if hand in infoset.legal_actions:
            return hand
        if not infoset.last_move:
            return to_action(reply(hand, None, "split", self._rules))
        if "landlord" not in (infoset.player_position, infoset.last_pid):
            return []
        replies = [action for action in infoset.legal_actions if action]
        held = counts(hand)
        plays_left = min_plays([held - counts(action) for action in replies], self._rules)
        return replies[plays_left.argmin()] if replies else []


class LevelAgent:
    """Plays as `player`, a level from 1 to 5 or a Player, at any position.

    It reads only what its seat may know, and plays in DouZero's own environment too. An infoset
    forgets the kitty once the landlord plays a card of it; in `arena` it stays known.
    """

    name = "ddz"

    def __init__(self, player: int | Player = 5, rules: Rules | str = "douzero") -> None:
        self.player = player if isinstance(player, Player) else Player(player)
        self._rules = Rules(rules)

    def act(self, infoset: InfoSet) -> list[int]:
        """One of `infoset.legal_actions`."""
        legal = infoset.legal_actions
        if len(legal) == 1:
            return legal[0]
        try:
            view = to_view(infoset, self._rules)
        except ValueError:
            # DouZero's own environment lets an airplane through that does not beat the table.
            view = to_midway_view(infoset, self._rules)
        action = to_action(self.player.choose(view))
        # It also refuses a few airplanes that do, and then the next best has to serve.
        if action not in legal:
            ranked = (to_action(one.move) for one in self.player.advise(view).moves)
            return next((other for other in ranked if other in legal), legal[-1])
        return action
