"""DouZero's `GameEnv`."""

from collections.abc import Mapping, Sequence
from typing import Any

from ddz import _native
from ddz._arguments import refusal
from ddz._native import Game, Position, Rules, card_list
from ddz.douzero._infoset import LISTED, SEATS, Agent, InfoSet, last_two, to_action, without_kitty

_NEXT = dict(zip((None, *SEATS), (*SEATS, SEATS[0]), strict=True))


class GameEnv:
    """Plays given deals among `players`, an Agent for each position, and keeps the totals.

    As in DouZero, the game is held in plain attributes, which a subclass may read and change. So
    the engine checks each action, but the turn and the score follow from those attributes, in
    DouZero's own methods, which subclasses override.
    """

    game_infoset: InfoSet
    """The mover's infoset. After the end it stays that of the last turn."""
    winner: str
    """"landlord" or "farmer", for the last game that ended."""

    def __init__(self, players: Mapping[str, Agent], rules: Rules | str = "douzero") -> None:
        self.players = players
        self.num_wins = {"landlord": 0, "farmer": 0}
        self.num_scores = {"landlord": 0, "farmer": 0}
        self._rules = Rules(rules)
        self.reset()

    def reset(self) -> None:
        """Clears the table for the next deal, and keeps the totals."""
        self.info_sets = {name: InfoSet(name) for name in LISTED}
        self.card_play_action_seq: list[list[int]] = []
        self.played_cards: dict[str, list[int]] = {name: [] for name in LISTED}
        self.last_move_dict: dict[str, list[int]] = {name: [] for name in LISTED}
        self.three_landlord_cards: list[int] | None = None
        self.acting_player_position: str | None = None
        self.last_pid = "landlord"
        self.bomb_num = 0
        self.game_over = False
        self.player_utility_dict: dict[str, int] | None = None
        # DouZero never fills these two in. The methods `get_last_...` give their values.
        self.last_move: list[int] = []
        self.last_two_moves: list[list[int]] = []

    def card_play_init(self, card_play_data: Mapping[str, Sequence[int]]) -> None:
        """Starts a game, given each position's cards and "three_landlord_cards"."""
        without_kitty(card_play_data)
        hands = [card_list(card_play_data[name]) for name in SEATS]
        _native.position_after(hands, 0, [], self._rules)
        if self.acting_player_position is not None:
            self.reset()
        for name, hand in zip(SEATS, hands, strict=True):
            self.info_sets[name].player_hand_cards = hand
        self.three_landlord_cards = card_list(card_play_data["three_landlord_cards"])
        self._begin_turn()

    @property
    def position(self) -> Position:
        """The game in play as a Position, for the solver."""
        seat = SEATS.index(self._mover())
        hands = [self.info_sets[name].player_hand_cards for name in SEATS]
        return _native.position_after(hands, seat, self.card_play_action_seq, self._rules)

    def step(self) -> None:
        """Asks the player whose turn it is for an action, and makes it."""
        self.play(self.players[self._mover()].act(self.game_infoset))

    def play(self, action: Sequence[int]) -> None:
        """Makes an action. An illegal one raises ValueError and changes nothing."""
        mover = self._mover()
        cards, is_bomb = _native.checked_action(self.position, action)
        self.update_acting_player_hand_cards(cards)
        self.card_play_action_seq.append(cards)
        self.last_move_dict[mover] = cards[:]
        self.played_cards[mover] += cards
        self.bomb_num += is_bomb
        if cards:
            self.last_pid = mover
        if mover == "landlord" and (kitty := self.three_landlord_cards):
            for card in cards:
                if card in kitty:
                    kitty.remove(card)
        self.game_done()
        if not self.game_over:
            self._begin_turn()

    def update_acting_player_hand_cards(self, action: Sequence[int]) -> None:
        """Takes the cards of `action` from the mover's hand."""
        hand = self.info_sets[self._mover()].player_hand_cards
        for card in action:
            hand.remove(card)

    def game_done(self) -> None:
        """Ends and scores the game if a hand is empty."""
        if not all([infoset.player_hand_cards for infoset in self.info_sets.values()]):  # noqa: C419
            self.compute_player_utility()
            self.update_num_wins_scores()
            self.game_over = True

    def compute_player_utility(self) -> None:
        """Sets `player_utility_dict`: what each side wins or pays before bombs."""
        sign = -1 if self.info_sets["landlord"].player_hand_cards else 1
        self.player_utility_dict = {"landlord": 2 * sign, "farmer": -sign}

    def update_num_wins_scores(self) -> None:
        """Adds the game to the totals, and sets `winner`."""
        utilities = self.player_utility_dict or {}
        self.winner = max(utilities, key=utilities.__getitem__)
        self.num_wins[self.winner] += 1
        for side, utility in utilities.items():
            self.num_scores[side] += utility << self.bomb_num

    def get_acting_player_position(self) -> str:
        """Passes the turn on, and returns the new mover."""
        self.acting_player_position = _NEXT[self.acting_player_position]
        return self.acting_player_position

    def get_infoset(self) -> InfoSet:
        """Brings the mover's entry in `info_sets` up to date, and returns a copy of it."""
        mover = str(self.acting_player_position)
        hands = {name: infoset.player_hand_cards for name, infoset in self.info_sets.items()}
        one, other = [hand for name, hand in hands.items() if name != mover]
        fields = vars(self.info_sets[mover])
        fields.update(
            num_cards_left_dict={name: len(hand) for name, hand in hands.items()},
            three_landlord_cards=self.three_landlord_cards,
            card_play_action_seq=self.card_play_action_seq,
            other_hand_cards=one + other,
            legal_actions=self.get_legal_card_play_actions(),
            last_move=self.get_last_move(),
            last_two_moves=self.get_last_two_moves(),
            last_move_dict=self.last_move_dict,
            played_cards=self.played_cards,
            all_handcards=hands,
            last_pid=self.last_pid,
            bomb_num=self.bomb_num,
        )
        copy = InfoSet.__new__(InfoSet)
        copy.__dict__ = _native.copied_fields(fields)
        return copy

    def get_legal_card_play_actions(self) -> list[list[int]]:
        """What the mover can play."""
        hand = self.info_sets[str(self.acting_player_position)].player_hand_cards
        return _native.legal_actions(hand, self.card_play_action_seq, self._rules)

    def get_last_move(self) -> list[int]:
        """The play to beat."""
        latest, before = last_two(self.card_play_action_seq)
        return latest or before

    def get_last_two_moves(self) -> list[list[int]]:
        """The latest first."""
        return last_two(self.card_play_action_seq)

    def get_bomb_num(self) -> int:
        """How many bombs and rockets have been played in this game."""
        return self.bomb_num

    def get_winner(self) -> str:
        """The same as `winner`."""
        return self.winner

    def _mover(self) -> str:
        if self.acting_player_position is None or self.game_over:
            raise refusal(
                "no-game", "no game is in play; start one first", "没有进行中的牌局；请先开一局"
            )
        return self.acting_player_position

    def _begin_turn(self) -> None:
        self.get_acting_player_position()
        self.game_infoset = self.get_infoset()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_game" in state:
            self._replay(state.pop("_game"), state["_rules"])
        vars(self).update(state)

    def _replay(self, game: Game | None, rules: Rules) -> None:
        """Pickles of the first release hold a Game in place of most attributes."""
        GameEnv.__init__(self, {}, rules)
        if game:
            first, *others = game.deal.hands
            dealt = map(card_list, [first + game.deal.kitty, *others, game.deal.kitty])
            self.card_play_init(dict(zip([*SEATS, "three_landlord_cards"], dealt, strict=True)))
            for move in game.history:
                self.play(to_action(move))
