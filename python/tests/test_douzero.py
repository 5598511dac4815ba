"""Games played move for move beside DouZero's, and each bug of DouZero's that we leave out."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from douzero.env import env as their_env
from douzero.env import game as their_game
from douzero.env import move_detector
from douzero.evaluation.random_agent import RandomAgent
from douzero.evaluation.rlcard_agent import RLCardAgent

import ddz
from ddz.douzero import Env, GameEnv, InfoSet, SplitAgent, get_obs
from support import GAMES, random_choices

POSITIONS = ["landlord", "landlord_down", "landlord_up"]


def card_play_data(deal):
    hands = [ddz.counts(deal.hands[0]) + ddz.counts(deal.kitty), *deal.hands[1:], deal.kitty]
    return dict(zip([*POSITIONS, "three_landlord_cards"], map(ddz.card_list, hands), strict=True))


def card_sets(actions):
    return {ddz.cards(action) for action in actions}


def has_trio_or_four_in_wings(cards):
    """Whether DouZero may misjudge these cards. It is right about every other play."""
    spelled = [
        move for move in ddz.moves(cards, rules="douzero") if move.partition("@")[0] == cards
    ]
    plays = [ddz.classify(move, "douzero") for move in spelled]
    return any(ddz.counts(play.kickers).max() >= 3 for play in plays)


def assert_same_features(ours, theirs):
    """DouZero lists actions in another order and repeats some, so rows are matched by action."""
    rows = [theirs["legal_actions"].index(action) for action in ours["legal_actions"]]
    assert ours.keys() == theirs.keys()
    assert ours["position"] == theirs["position"]
    for key, chosen in [("x_batch", rows), ("z_batch", rows), ("x_no_action", ...), ("z", ...)]:
        assert ours[key].dtype == theirs[key].dtype, key
        assert np.array_equal(ours[key], theirs[key][chosen]), key


def test_infosets_features_and_rewards_are_douzeros():
    rng, seen = random.Random(0), Counter()
    objectives = ["wp", "adp", "logadp"]
    pairs = [(Env(objective), their_env.Env(objective)) for objective in objectives]
    for number in range(GAMES):
        ours, theirs = pairs[number % 3]
        np.random.seed(number)
        our_obs = ours.reset()
        np.random.seed(number)
        their_obs, done = theirs.reset(), False
        while not done:
            legal = ours.infoset.legal_actions
            assert len(legal) == len(card_sets(legal))
            if differing := card_sets(legal) ^ card_sets(theirs.infoset.legal_actions):
                table = ddz.cards(ours.infoset.last_move)
                assert table
                assert has_trio_or_four_in_wings(table) or all(
                    map(has_trio_or_four_in_wings, differing)
                )
                seen["misjudged"] += 1
                theirs.infoset.legal_actions = legal
                their_obs = their_env.get_obs(theirs.infoset)
            assert vars(ours.infoset) == vars(theirs.infoset) | {"legal_actions": legal}
            assert_same_features(our_obs, their_obs)
            action = rng.choice(legal)
            (our_obs, *result), (their_obs, *expected) = ours.step(action), theirs.step(action)
            assert result == expected
            done = result[1]
        assert (our_obs, ours._game_winner) == (None, theirs._game_winner)
        seen[ours._game_bomb_num] += 1
    assert seen[2]
    assert seen["misjudged"] < 10
    for ours, theirs in pairs:
        assert (ours._env.num_wins, ours._env.num_scores) == (
            theirs._env.num_wins,
            theirs._env.num_scores,
        )


@pytest.mark.parametrize("rules", ["douzero", "standard"])
def test_an_env_that_nobody_looks_into_plays_the_same(rules):
    rng, (quick, watched) = random.Random(1), [Env("adp", rules, seed=5) for _ in range(2)]
    table = watched._env
    for number in range(GAMES // 4):
        obs, expected, done = quick.reset(), watched.reset(), False
        while not done and rng.random() > 0.002:
            np.testing.assert_equal(obs, expected)
            if rng.random() < 0.003:
                assert quick.infoset == watched.infoset
            elif rng.random() < 0.003:
                quick = pickle.loads(pickle.dumps(quick))
            elif rng.random() < 0.003:
                with pytest.raises(ValueError, match="deck"):
                    quick.step([3] * 5)
            action = rng.choice(obs["legal_actions"])
            (obs, *result), (expected, *wanted) = quick.step(action), watched.step(action)
            assert result == wanted
            done = result[1]
        if done and number % 5 == 0:
            assert (quick.infoset, quick._game_winner) == (watched.infoset, table.winner)
    assert (quick._env.num_wins, quick._env.num_scores) == (table.num_wins, table.num_scores)


def test_vec_env_features_and_rewards_are_douzeros():
    size, rng = 40, np.random.default_rng(0)
    env, theirs = ddz.VecEnv(size, "douzero", seed=1), {}
    for index in range(size):
        theirs[index] = their_game.GameEnv({name: their_env.DummyAgent(name) for name in POSITIONS})
        theirs[index].card_play_init(card_play_data(ddz.Deal.seeded(1, index)))
    while theirs:
        (actions, offsets), choices = env.legal_actions(), random_choices(rng, env)
        for seat in range(3):
            features = env.features(seat)
            assert features.games.tolist() == np.flatnonzero(env.turns() == seat).tolist()
            for row, index in enumerate(features.games):
                if game := theirs.get(index):
                    legal = [ddz.card_list(a) for a in actions[offsets[index] : offsets[index + 1]]]
                    rows = slice(*features.offsets[row : row + 2])
                    obs = {
                        "position": POSITIONS[seat],
                        "legal_actions": legal,
                        "x_batch": features.x_batch[rows],
                        "z_batch": features.z_batch[rows],
                        "x_no_action": features.x_no_action[row],
                        "z": features.z[row],
                    }
                    assert_same_features(obs, their_env.get_obs(game.game_infoset))
                    game.players[POSITIONS[seat]].set_action(legal[choices[index]])
        rewards, done = env.step(choices)
        for index, game in list(theirs.items()):
            game.step()
            assert done[index] == game.game_over
            assert rewards[index].tolist() == [
                game.num_scores[s] for s in ("landlord", "farmer", "farmer")
            ]
            if game.game_over:
                del theirs[index]


def test_get_obs_reads_douzeros_own_infosets():
    np.random.seed(0)
    env = their_env.Env("wp")
    obs = env.reset()
    while obs:
        np.testing.assert_equal(get_obs(env.infoset), obs)
        obs = env.step(obs["legal_actions"][0])[0]


def test_every_attribute_of_douzeros_game_is_there_with_its_value():
    assert vars(InfoSet("landlord")) == vars(their_game.InfoSet("landlord"))
    for ours, theirs in (GameEnv({}), their_game.GameEnv({})), (Env("wp"), their_env.Env("wp")):
        assert {name for name in dir(theirs) if "__" not in name} <= set(dir(ours))

    class Lowest:
        def act(self, infoset):
            return min(filter(None, infoset.legal_actions), default=[])

    def state(env):
        infosets = {**env.info_sets, "mover": env.game_infoset}
        values = {name: getattr(env, name) for name in vars(theirs) if "info" not in name}
        for name, infoset in infosets.items():
            values[name] = vars(infoset) | {"legal_actions": card_sets(infoset.legal_actions or [])}
        return values

    players = dict.fromkeys(POSITIONS, Lowest())
    ours, theirs = GameEnv(players), their_game.GameEnv(players)
    for number in range(3):
        for env in ours, theirs:
            env.reset()
            env.card_play_init(card_play_data(ddz.Deal.seeded(3, number)))
        while not theirs.game_over:
            ours.step()
            theirs.step()
            assert state(ours) == state(theirs)


def test_a_game_goes_to_the_solver_and_to_views_at_every_turn():
    rng, deal = random.Random(1), ddz.Deal.seeded(4)
    env, game = GameEnv({}), ddz.Game(deal, "douzero")
    assert ddz.douzero.to_deal(card_play_data(deal)).hands == deal.hands
    env.card_play_init(card_play_data(deal))
    while not env.game_over:
        infoset = env.game_infoset
        assert env.position == ddz.douzero.to_position(infoset) == game.position
        assert ddz.douzero.to_view(infoset).unseen == game.view.unseen
        hidden = {"all_handcards": None, "other_hand_cards": sorted(infoset.other_hand_cards)}
        assert vars(ddz.douzero.from_view(game.view)) == vars(infoset) | hidden
        action = rng.choice(infoset.legal_actions)
        env.play(action)
        game.play(action)


def test_an_endgame_is_played_and_a_reply_keeps_its_reading():
    env = GameEnv({})
    hands = ["3457778889992", "TTTJJJQQQKKKA", "444555R"]
    env.card_play_init(dict(zip([*POSITIONS, "three_landlord_cards"], [*hands, []], strict=True)))
    env.play("345777888999")
    env.play("TTTJJJQQQKKK")
    assert env.position.table == "TTTJJJQQQKKK@J-K"
    assert ddz.douzero.to_view(env.game_infoset).left == [1, 1, 7]


def tournament(game_env, landlord, peasants, games=100):
    random.seed(0)
    env = game_env(
        {name: (peasants if seat else landlord)(name) for seat, name in enumerate(POSITIONS)}
    )
    for number in range(games):
        env.card_play_init(card_play_data(ddz.Deal.seeded(2, number)))
        while not env.game_over:
            env.step()
        env.reset()
    assert sum(env.num_wins.values()) == games
    return env.num_wins


def test_douzeros_agents_run_unchanged():
    assert tournament(GameEnv, RLCardAgent, lambda _: RandomAgent())["landlord"] > 80


@pytest.mark.parametrize("game_env", [GameEnv, their_game.GameEnv])
def test_the_split_agent_beats_random_play_on_either_side(game_env):
    assert (
        tournament(game_env, lambda _: SplitAgent(), lambda _: RandomAgent(), 40)["landlord"] > 30
    )
    assert tournament(game_env, lambda _: RandomAgent(), lambda _: SplitAgent(), 40)["farmer"] > 30


def test_bad_input_is_explained_and_changes_nothing():
    with pytest.raises(ValueError, match="choose from wp"):
        Env("win")
    env = Env("wp", seed=0)
    with pytest.raises(ValueError, match="no game is in play"):
        env.step([3])
    env.reset()
    before = copy.deepcopy(env.infoset)
    with pytest.raises(ValueError, match="cannot pass"):
        env.step([])
    assert env.infoset == before
    before.num_cards_left_dict["landlord_up"] = 0
    with pytest.raises(ValueError, match="cards left"):
        get_obs(before)
    with pytest.raises(ValueError, match="not among the landlord's"):
        GameEnv({}).card_play_init({"landlord": [3], "three_landlord_cards": [4]})


def replies(lead, hand):
    """DouZero's replies and ours, as card sets without the pass."""
    game = their_game.GameEnv({})
    game.acting_player_position = "landlord"
    game.info_sets["landlord"].player_hand_cards = ddz.card_list(hand)
    game.card_play_action_seq = [ddz.card_list(lead.partition("@")[0])]
    ours = {move.partition("@")[0] for move in ddz.moves(hand, lead, "douzero")}
    return card_sets(game.get_legal_card_play_actions()) - {""}, ours - {"pass"}


def test_douzero_calls_some_of_its_own_plays_invalid():
    plays = {move.partition("@")[0] for move in ddz.moves([4] * 13 + [1, 1], rules="douzero")}
    types = {cards: move_detector.get_move_type(ddz.card_list(cards))["type"] for cards in plays}
    invalid = [cards for cards in plays if types[cards] == move_detector.TYPE_15_WRONG]
    assert len(invalid) == 3838
    assert all(map(has_trio_or_four_in_wings, invalid[::20]))
    assert replies("3334445556668889", "34TTTJJJQQQKKKA2") == (set(), {"34TTTJJJQQQKKKA2"})


def test_douzero_compares_airplanes_by_a_trio_in_the_wings():
    assert replies("345666777888", "333444555KKK") == ({"333444555KKK"}, set())
    assert replies("333444555KKK", "345666777888") == (set(), {"345666777888"})


def test_douzero_rereads_a_reply_as_another_type():
    assert replies("333444555666@4-6", "777888999JQK") == (set(), {"777888999JQK"})


def test_douzero_repeats_actions_and_uses_up_the_deal():
    data = card_play_data(ddz.Deal(["33334444555566667", "77788889999TTTTJJ", "JJQQQQKKKKAAAA222"]))
    players = dict.fromkeys(POSITIONS, RandomAgent())
    for env, faulty in [(GameEnv(players), False), (their_game.GameEnv(players), True)]:
        env.card_play_init(data)
        legal = env.game_infoset.legal_actions
        assert (len(legal) > len(card_sets(legal))) == faulty
        env.step()
        assert (len(data["landlord"]) < 20) == faulty
