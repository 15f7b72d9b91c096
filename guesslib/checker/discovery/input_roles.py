"""Works out what each read is for once a round is under way."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from guesslib.checker.comparison import outcome
from guesslib.checker.discovery.context import NAME, Context
from guesslib.checker.execution import Broke, Game, answer, then
from guesslib.checker.nlp.prompts import asks, asks_for_guess, choices_shown, question


@dataclass(frozen=True)
class Roles:
    """A program's reads, by their sites, sorted by what they are for."""

    guesses: frozenset[str] = frozenset()
    openings: frozenset[str] = frozenset()  # the questions before a round's first guess
    endings: frozenset[str] = frozenset()  # "Play again?", or the way back to a menu
    asides: tuple[tuple[str, str], ...] = ()  # "Press Enter", with the answer that it always gets

    def __or__(self, other: Roles) -> Roles:
        return Roles(
            self.guesses | other.guesses,
            self.openings | other.openings,
            self.endings | other.endings,
            tuple(dict(self.asides + other.asides).items()),
        )


@dataclass(frozen=True)
class Situation:
    """Where a round stands when it comes to a read that has no role yet."""

    game: Game
    secret: int
    miss: int  # a wrong guess that could be made next
    is_over: bool  # by the rules, the round should be
    secret_keys: Collection[str]  # of the draws that the secret comes from


def with_role(context: Context, roles: Roles, situation: Situation) -> Roles:
    """The roles, and one more for the read that the game waits at."""
    game = situation.game
    right, wrong = (
        context.player.play(then(game.script, n)) for n in (situation.secret, situation.miss)
    )
    if outcome(right) != outcome(wrong) or (
        not situation.is_over and asks_for_guess(game.last_shown)
    ):
        return replace(roles, guesses=roles.guesses | {game.place})
    if (line := _way_past(context, roles, situation)) is not None:
        return replace(roles, asides=(*roles.asides, (game.place, line)))
    return replace(roles, endings=roles.endings | {game.place})


def _way_past(context: Context, roles: Roles, situation: Situation) -> str | None:
    """The answer that carries on with this round, or None if the question ends it."""
    game = situation.game
    # In mid-round, "Keep playing?" is told from "Play again?" by whether a secret is drawn.
    offers_replay = asks(game.last_shown, "replay") and (
        situation.is_over or not situation.secret_keys
    )
    if offers_replay or game.place in roles.openings:
        return None
    games = {
        line: context.player.play(answer(game.script, line))
        for line in _answers(context, situation)
    }
    if all(after.broke for after in games.values()):
        raise Broke(next(iter(games.values())))
    onward = {line: g for line, g in games.items() if not g.broke and g.place != game.place}
    if any(_starts_over(context, roles, situation, after) for after in onward.values()):
        return None
    waiting = [line for line, after in onward.items() if after.waiting]
    if situation.is_over and 0 < len(waiting) < len(onward):  # a choice between stopping and more
        return None
    return next(iter(waiting or onward), None)


def _answers(context: Context, situation: Situation) -> list[str]:
    """What to try, the likeliest first. An offer is taken only if it may be a hint that is due."""
    screen = situation.game.last_shown
    asked = question(screen)
    yes = [*context.shown_as("yes", asked), "y", "yes"]
    no = [*context.shown_as("no", asked), "n", "no"]
    either = yes + no if context.rules.hint_every and not situation.is_over else no + yes
    lines = [NAME, ""] if asks(screen, "name") else ["", NAME]
    is_offer = asks(screen, "yes_or_no") or context.shown_as("yes", asked)
    return [*(either + lines if is_offer else lines + either), *choices_shown(asked)[:8]]


def _starts_over(context: Context, roles: Roles, situation: Situation, after: Game) -> bool:
    if after.place in roles.openings or (situation.is_over and after.place in roles.guesses):
        return True
    turn = len(situation.game.transcript.typed)
    draws = context.player.draws(after.script)
    return any(draw.key in situation.secret_keys and draw.turn > turn for draw in draws)
