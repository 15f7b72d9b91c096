"""The game itself, from "Let's play" to "Thanks for playing".

It looks a lot like the game that you write, with one difference. Where yours calls `print`,
`input` and `random.randint`, this one calls `world.say`, `world.ask` and `world.draw`.
Hand it another world, and the same code plays in a terminal, a notebook or a test.
"""

from collections.abc import Callable
from dataclasses import dataclass

from guesslib.game import messages
from guesslib.game.round import Round
from guesslib.game.rules import Difficulty, Rules


@dataclass(frozen=True)
class World:
    """Everything that the game needs from outside. Each of these is a function."""

    say: Callable[[str], None]  # like print
    ask: Callable[[str], str]  # like input
    draw: Callable[[int, int], int]  # like random.randint
    now: Callable[[], float]  # like time.time
    watch: Callable[[Round], None] = lambda round: None  # for a world that draws pictures


def play(rules: Rules, world: World) -> None:
    """Play rounds for as long as the player likes."""
    world.say(messages.WELCOME)
    rounds = []
    while True:
        rounds.append(play_round(rules, world))
        if rules.shows_best:
            world.say(messages.best_so_far(rules, rounds))
        if rules.shows_high_scores:
            world.say(messages.high_scores(rules, rounds))
        if not rules.offers_replay:
            return
        if not wants_more(world):
            world.say(messages.GOODBYE)
            return


def play_round(rules: Rules, world: World) -> Round:
    """Pick a secret, and take guesses until the round is over."""
    difficulty = ask_difficulty(rules, world)
    round = Round(rules, difficulty, pick_secret(rules, difficulty, world))
    started = world.now()
    world.watch(round)
    world.say(messages.invitation(round))

    if rules.echoes_guess:
        world.say(messages.echo(world.ask(messages.prompt(round))))
        return round

    while not round.over:
        guess = ask_guess(round, world)
        round = round.after(guess, seconds=world.now() - started)
        world.watch(round)
        world.say(messages.reply(round))
        if round.hint_is_due:
            world.say(messages.hint(round))

    if round.lost:
        world.say(messages.defeat(round))
    return round


def pick_secret(rules: Rules, difficulty: Difficulty, world: World) -> int:
    """The first steps always keep the same secret. The later ones draw it."""
    if rules.fixed_secret is not None:
        return rules.fixed_secret
    return world.draw(difficulty.low, difficulty.high)


def ask_difficulty(rules: Rules, world: World) -> Difficulty:
    """Ask until the player names a difficulty, unless there is nothing to choose."""
    if len(rules.difficulties) == 1:
        return rules.difficulties[0]
    by_name = {difficulty.name.lower(): difficulty for difficulty in rules.difficulties}
    while True:
        name = world.ask(messages.menu(rules)).strip().lower()
        if name in by_name:
            return by_name[name]
        world.say(messages.UNKNOWN_DIFFICULTY)


def ask_guess(round: Round, world: World) -> int:
    """Ask until the player makes a guess that counts."""
    while True:
        answer = world.ask(messages.prompt(round))
        try:
            guess = int(answer)
        except ValueError:
            world.say(messages.NOT_A_NUMBER)
            continue
        if round.accepts(guess):
            return guess
        world.say(messages.outside(round))


def wants_more(world: World) -> bool:
    """Yes, yep and Y all mean yes. Any other word means no. A stray Enter is no answer."""
    while True:
        answer = world.ask(messages.PLAY_AGAIN).strip().lower()
        if answer:
            return answer.startswith("y")
