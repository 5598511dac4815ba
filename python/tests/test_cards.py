"""Cards in every form, rule sets, and listing moves."""

import pickle
import re
from collections import Counter

import numpy as np
import pytest

import ddz
import ddz.douzero
from support import cases

COUNTS = [2, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0]


@pytest.mark.parametrize(
    "hand",
    [
        "33TA2B",
        "小王 2 A 10 3 3",
        [3, 3, 10, 14, 17, 20],
        (20, 3, 17, 14, 3, 10),
        np.array([3, 3, 10, 14, 17, 20]),
        ["3", "3", "10", "A", "2", "小王"],
        np.array(["♠3", "♥3", "♣10", "♦A", "♠2", "B"]),
        COUNTS,
        np.array(COUNTS, np.uint8),
        list(np.array(COUNTS, np.int16)),
    ],
)
def test_every_form_is_the_same_hand(hand):
    assert ddz.cards(hand) == "33TA2B"
    assert ddz.counts(hand).tolist() == COUNTS
    assert ddz.card_list(hand) == [3, 3, 10, 14, 17, 20]


def test_fifteen_cards_are_not_taken_for_counts():
    assert ddz.cards([3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6]) == "333344445555666"
    assert ddz.cards([4] * 13 + [1, 1]) == ddz.cards("3456789TJQKA2" * 4 + "BR")


def test_typed_cards():
    for row in cases("notation.tsv"):
        if row["hand"] == "error":
            with pytest.raises(ValueError, match=r"\w"):
                ddz.cards(row["typed"])
        else:
            assert ddz.cards(row["typed"]) == row["hand"]


def test_a_position_settles_what_y_means():
    assert ddz.Position(["3Y", "4"]).hands == ["3B", "4"]
    assert ddz.Position(["3Y", "4X"]).hands == ["3R", "4B"]
    assert ddz.moves("3Y", table="X") == ["R", "pass"]
    with pytest.raises(ValueError, match="either joker"):
        ddz.Position(["3XY", "4"]).after("Y")


@pytest.mark.parametrize(
    ("hand", "error", "cause"),
    [
        ("33333", ValueError, "5 cards of rank 3"),
        ([3, 15], ValueError, "15 is not a DouZero card"),
        ([259], ValueError, "259 is not a DouZero card"),
        (COUNTS[:13], ValueError, "counts need 15 entries"),
        ([5, *COUNTS[1:]], ValueError, "5 cards of rank 3"),
        ([-1, *COUNTS[1:]], ValueError, "-1 cannot be the count of rank 3"),
        ([257, *COUNTS[1:]], ValueError, "257 cannot be the count"),
        ([10**30], ValueError, "too large"),
        (range(3, 10**12), ValueError, "15 is not a DouZero card"),
        (np.zeros(15), TypeError, "integer .* not float"),
        ([3, "4"], TypeError, "integer .* not str"),
        (["3", 4], TypeError, "name .* not int"),
        (["33", "4"], ValueError, "one card in each"),
        (["33", ""], ValueError, "one card in each"),
        (Counter([3, 3]), TypeError, "not Counter"),
        (334, TypeError, "not int"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_bad_cards_name_the_cause(hand, error, cause):
    with pytest.raises(error, match=cause):
        ddz.cards(hand)


def test_rule_sets_are_values():
    rules = ddz.Rules("standard", allow="joker-pair", ban=["trio-pair"])
    assert (rules.name, rules.switches["joker-pair"], rules.switches["trio-pair"]) == (
        None,
        True,
        False,
    )
    assert eval(repr(rules), vars(ddz)) == rules
    assert {ddz.Rules(rules, allow=["trio_pair"], ban=["joker-pair"]), ddz.Rules()} == {ddz.Rules()}
    assert ddz.classify("33344", rules) is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"base": "standrad"}, "choose from standard"),
        ({"ban": ["trois"]}, "no switch `trois`"),
        ({"allow": "bomb", "ban": "bomb"}, "both allowed and banned"),
    ],
)
def test_bad_rules_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ddz.Rules(**arguments)


@pytest.mark.parametrize(
    ("rules", "count"), [("standard", 27_471), ("douzero", 29_984), ("openspiel", 25_661)]
)
def test_plays_in_a_whole_deck(rules, count):
    assert (
        len({move.partition("@")[0] for move in ddz.moves([4] * 13 + [1, 1], rules=rules)}) == count
    )


def test_rules_files(tmp_path):
    path = tmp_path / "house.toml"
    with pytest.raises(FileNotFoundError, match="house"):
        ddz.Rules.load(path)
    path.write_text("version = 1\nbase = 'noip'\nban = ['trio-pair']\n", encoding="utf-16")
    assert ddz.Rules.load(path) == ddz.Rules("noip", ban="trio-pair")
    path.write_text("version = 1\nbann = []\n")
    with pytest.raises(ValueError, match="line 2: unknown key `bann`"):
        ddz.Rules.load(str(path))


def test_replies():
    assert ddz.moves("4477BR", table=[5, 5]) == ["77", "BR", "pass"]
    assert ddz.moves("47", table=[]) == ddz.moves("47", table="pass") == ["4", "7"]
    with pytest.raises(ValueError, match="56 is not a play"):
        ddz.moves("47", table="56")
    with pytest.raises(ValueError, match="5 cards of rank 4"):
        ddz.moves("44", table="444")


def test_readings():
    assert ddz.classify("333444555666", "douzero") == ddz.Play(
        "333444555666", "airplane", "6", 4, "", "333444555666@3-6"
    )
    assert ddz.classify("333444555666@4-6", "douzero").kickers == "333"


@pytest.mark.parametrize("kind", [set, frozenset, dict.fromkeys])
def test_hands_without_an_order_are_refused(kind):
    for read in ddz.Position, ddz.solve, ddz.Deal:
        with pytest.raises(TypeError, match="order of their seats"):
            read(kind(["34", "AA", "5"]))


def test_a_position_takes_names_for_cards_and_seats():
    written = ddz.Position([["4", "9", "9"], ["6", "K"]], turn="农民", table=["5"])
    assert written == ddz.Position(["499", "6K"], 1, "5")
    assert ddz.Position(["农民：6K", "地主：499"]).hands == ["499", "6K"]


def test_a_play_is_spelled_with_its_reading():
    play = ddz.classify("333444555666@4-6", "douzero")
    assert (play.cards, play.spelled) == ("333444555666", "333444555666@4-6")


@pytest.mark.parametrize(
    "call",
    [
        lambda: ddz.cards("33333"),
        lambda: ddz.cards(None),
        lambda: ddz.solve_batch([["3", "4"], ["3", "?"]]),
        lambda: ddz.Position(["3", "4"]).after("5"),
        lambda: ddz.Rules(ban="nothing"),
        lambda: ddz.verify(ddz.prove(["3", "4"]).replace('"version": 1', '"version": 9')),
        lambda: ddz.prove(["3445559JQK", "346668TJQKBR"], nodes=0),
        lambda: ddz.Record("3/4: 5"),
        lambda: ddz.VecEnv(1).step([]),
        lambda: ddz.douzero.Env("wp").step([3]),
    ],
)
def test_errors_come_in_chinese_on_request_with_the_same_code(call):
    errors = []
    for language in "zh", "en":
        ddz.set_language(language)
        with pytest.raises((ValueError, TypeError, TimeoutError)) as caught:
            call()
        errors.append(pickle.loads(pickle.dumps(caught.value)))
    chinese, english = errors
    assert (str(chinese).isascii(), str(english).isascii()) == (False, True)
    assert not re.search("[a-z]+ [a-z]+ [a-z]+", str(chinese))
    assert chinese.code == english.code
