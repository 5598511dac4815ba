"""Whole games with doubling, clumped deals, wild cards and two players."""

import pickle
import random

import numpy as np
import pytest

import ddz

VARIANTS = [
    {"doubling": True, "face_up": True, "cap": 64},
    {"shuffle": "clumped", "bidding": "grab"},
    {"variant": "wild", "doubling": True},
    {"wild": "7", "shuffle": "clumped"},
    {"variant": "two-player", "doubling": True},
]


def act_at_random(game, rng):
    if game.phase == "bidding":
        game.bid(rng.choice(game.legal_bids()))
    elif game.phase == "showing":
        game.show(rng.random() < 0.5)
    elif game.phase == "doubling":
        game.double(rng.choice([1, 2, 4]))
    else:
        game.play(rng.choice(game.moves()))


@pytest.mark.parametrize("options", VARIANTS)
def test_a_game_is_played_pickled_and_scored(options):
    rng = random.Random(1)
    for seed in range(5):
        game = ddz.Game(seed=seed, scoring="stakes", **options)
        assert pickle.loads(pickle.dumps(game.deal)) == game.deal
        while game.phase != "over":
            game = pickle.loads(pickle.dumps(game))
            act_at_random(game, rng)
        assert sum(game.scores) == 0
        assert len(game.scores) == (2 if options.get("variant") == "two-player" else 3)


@pytest.mark.parametrize("options", VARIANTS)
def test_an_environment_scores_as_its_games_do(options):
    env, rng = ddz.VecEnv(8, seed=1, scoring="stakes", **options), np.random.default_rng(1)
    ended = 0
    for step in range(150):
        actions, offsets = env.legal_actions()
        assert (env.meanings().sum(axis=1) == actions.sum(axis=1)).all()
        assert ((env.legal_bids() < 0) == np.repeat(env.phases() == 3, np.diff(offsets))).all()
        choices = rng.integers(np.diff(offsets))
        copy = pickle.loads(pickle.dumps(env)) if step % 10 == 0 else None
        rewards, done = env.step(choices)
        if copy:
            assert (copy.step(choices)[0] == rewards).all() and (copy.hands() == env.hands()).all()
        assert (rewards.sum(axis=1) == 0).all()
        ended += done.sum()
    assert ended >= 8


def test_each_reading_of_wild_cards_is_an_action():
    env = ddz.VecEnv(20, seed=1, variant="wild")
    _, offsets = env.legal_actions()
    assert np.diff(offsets).tolist() == [len(env.game(index).moves()) for index in range(20)]
    assert len(set(env.wilds())) > 1


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: ddz.Game(wild="B"), "wild-joker"),
        (lambda: ddz.Game().double(2), "not-doubling"),
        (lambda: ddz.Game(ddz.Deal.seeded(1), variant="two-player"), "hand-count"),
        (lambda: ddz.VecEnv(1, deals=[ddz.Deal.seeded(1)], variant="wild"), "no-wild-rank"),
        (lambda: ddz.Deal(["35556666777788889", "TTJJQQKKAA22BR999"], kitty="TJQ"), "not-in-deck"),
        (lambda: ddz.VecEnv(1, variant="wild").features(0), "unplayed-variant"),
    ],
)
def test_an_impossible_game_is_refused(make, code):
    with pytest.raises(ValueError) as refusal:
        make()
    assert refusal.value.code == code
