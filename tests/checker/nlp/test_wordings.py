"""The model-labelled sentences in tests/wordings are never misread, and are seldom left unread."""

import tomllib
from pathlib import Path

import pytest

from guesslib.checker.nlp.classifier import Reader, weigh
from guesslib.checker.nlp.clauses import BAD_NEWS, DIRECTIONS, PARITIES
from guesslib.checker.nlp.lexicon import codes
from guesslib.checker.nlp.tokenizer import sentences, tidy

FOLDER = Path(__file__).parents[2] / "wordings"
FILES = {
    p.stem: tomllib.loads(p.read_text(encoding="utf-8")) for p in sorted(FOLDER.glob("*.toml"))
}
GUESS = 60
OPPOSITE = {"too high": "too low", "too low": "too high", "odd": "even", "even": "odd"}


def wordings(file, meaning):
    return FILES[file].get(meaning.replace(" ", "_"), [])


def readings(text, about):
    return Reader().read(sentences(tidy(text)), about, tidy(text), GUESS)


def certain(text, about):
    return {reading.meaning for reading in readings(text, about) if reading.certain}


def states(text, meaning):
    """How the text fares in a game that tells the truth with it, and in one that lies."""
    found = readings(text, DIRECTIONS if meaning in DIRECTIONS else PARITIES)
    return weigh(found, meaning), weigh(found, OPPOSITE[meaning])


def test_every_language_has_wordings():
    assert set(codes()) <= set(FILES)


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("meaning", OPPOSITE)
def test_the_truth_never_fails_and_a_lie_never_passes(file, meaning):
    fared = {text: states(text, meaning) for text in wordings(file, meaning)}
    assert [text for text, (true, lie) in fared.items() if true == "not met" or lie == "met"] == []


@pytest.mark.parametrize("file", FILES)
def test_nine_in_ten_directions_and_hints_settle_a_game(file):
    fared = {
        text: states(text, meaning) for meaning in OPPOSITE for text in wordings(file, meaning)
    }
    unsure = [(text, pair) for text, pair in fared.items() if "unsure" in pair]
    assert sum(pair.count("unsure") for _, pair in unsure) <= 0.1 * 2 * len(fared), unsure


@pytest.mark.parametrize("file", FILES)
def test_words_that_give_no_direction_get_none(file):
    assert [text for text in wordings(file, "no direction") if certain(text, DIRECTIONS)] == []


@pytest.mark.parametrize("file", FILES)
def test_good_news_and_bad_are_never_mixed_up(file):
    good, bad = wordings(file, "win"), wordings(file, "miss") + wordings(file, "loss")
    sounds_bad = [t for t in good if certain(t, BAD_NEWS) and not readings(t, ["win"])]
    sounds_good = [t for t in bad if readings(t, ["win"]) and not readings(t, (*BAD_NEWS, "retry"))]
    not_neutral = [t for t in wordings(file, "neutral") if certain(t, ("win", *BAD_NEWS))]
    assert (sounds_bad, sounds_good, not_neutral) == ([], [], [])


@pytest.mark.parametrize("file", FILES)
def test_nine_in_ten_results_are_read(file):
    bad = (*BAD_NEWS, "retry", "round over")
    kinds = {"win": ["win"], "miss": bad, "loss": bad}
    texts = [(text, about) for kind, about in kinds.items() for text in wordings(file, kind)]
    unread = [text for text, about in texts if not readings(text, about)]
    assert len(unread) <= 0.1 * len(texts), unread
