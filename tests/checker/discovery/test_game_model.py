"""The explorer, on its own: what it finds in programs of several shapes."""

from contextlib import ExitStack
from dataclasses import FrozenInstanceError

import pytest

from guesslib.checker.discovery.context import Context
from guesslib.checker.discovery.game_model import explore
from guesslib.checker.discovery.play_again import ReplayQuestion
from guesslib.checker.execution import Player
from guesslib.checker.nlp.classifier import Reader
from guesslib.checker.source import Source
from guesslib.course import BUILTIN_CATALOG
from guesslib.runner import Program

GAME = """
import random
{before}
secret = {draw}
while (guess := int(input("Guess: "))) != secret:
    print("Too high." if guess > secret else "Too low.")
    {after_a_miss}
print("You win!")
"""


def game(before="", draw="random.randint(0, 100)", after_a_miss="pass"):
    return GAME.format(before=before, draw=draw, after_a_miss=after_a_miss)


@pytest.fixture
def map_of():
    with ExitStack() as programs:

        def explored(source, id="level-1"):
            player = Player(programs.enter_context(Program(source)))
            return explore(
                Context(player, Source(source), BUILTIN_CATALOG[id].spec.rules, Reader())
            )

        yield explored


def only_stage(found):
    (stage,) = found.stages.values()
    return stage


def test_it_finds_the_way_past_a_name_and_a_pause(map_of):
    stage = only_stage(map_of(game('input("Your name? "); input("Press Enter to start")')))
    assert (stage.search.script.lines, stage.secret) == (("Sam", ""), 36)


@pytest.mark.parametrize("count", [1, 40, 30_000])
def test_it_finds_the_secrets_draw_among_decorations(map_of, count):
    stars = f"stars = [random.randint(0, 100) for star in range({count})]"
    assert [draw.line for draw in only_stage(map_of(game(stars))).draws] == [4]


def test_it_finds_every_secret_that_can_be_drawn(map_of):
    survey = only_stage(map_of(game(draw="random.randrange(0, 50) * 2"))).survey
    assert sorted(survey.steers) == list(range(0, 100, 2))


def test_a_read_between_guesses_is_answered_automatically(map_of):
    stage = only_stage(map_of(game(after_a_miss='input("Press Enter")')))
    round = stage.win(3)
    assert (len(round.guesses), len(round.game.transcript.typed)) == (3, 5)


def test_a_read_that_exploring_never_met_changes_only_the_round_that_meets_it(map_of):
    stage = only_stage(map_of(game(after_a_miss='guess == 0 and input("Really?")')))
    assert stage.play([0, stage.secret]).guesses == (0, 36)
    assert stage.roles.asides == ()


@pytest.mark.parametrize(
    "source",
    [
        game('top = int(input("Enter a number: "))', "random.randint(0, top)"),
        game('top = int(input("Up to? "))', "int(random.random() * top)"),
        game('left = int(input("Tries? "))', after_a_miss="if not (left := left - 1): exit()"),
    ],
)
def test_a_question_that_sets_the_terms_is_no_guess(map_of, source):
    found = map_of(source)
    assert (found.setting.transcript.reads[-1].line, found.stages) == (3, {})


def test_the_map_is_frozen_and_can_be_printed(map_of):
    found = map_of(BUILTIN_CATALOG["arcade-6"].solution, "arcade-6")

    with pytest.raises(FrozenInstanceError):
        found.menu = None
    assert [stage.secret for stage in found.stages.values()] == [19, 37, 74]
    assert 'Hard: type "hard"; 74 wins, from line' in str(found)
    assert str(found).endswith('again: type "yes"')


def test_a_later_round_has_its_own_secret(map_of):
    stage = only_stage(map_of(BUILTIN_CATALOG["level-5"].solution, "level-5"))
    second = ReplayQuestion(stage.search.context, None, stage.win(2)).next_stage(stage)
    assert (second.earlier_secret, second.secret, second.first) == (36, 77, 3)
