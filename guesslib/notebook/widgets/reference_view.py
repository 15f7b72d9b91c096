"""What the reference widget shows around the console. Each step gets only what it calls for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from guesslib.game import messages
from guesslib.game.replay import Replay
from guesslib.game.round import Best, Round, best
from guesslib.game.rules import Difficulty, Rules


@dataclass(frozen=True)
class News:
    """What has just happened."""

    headline: str
    detail: str
    mood: str = "waiting"  # or "missed", "refused", "won", "lost"


@dataclass(frozen=True)
class Gauge:
    """One thing that the game keeps track of."""

    name: str
    value: str
    pips: tuple[bool, ...] = ()  # one for each guess, true until it is used
    ticking: bool = False


@dataclass(frozen=True)
class MenuButton:
    """An answer that can be clicked instead of typed."""

    name: str
    detail: str = ""


@dataclass(frozen=True)
class Score:
    """One row of the score table."""

    difficulty: str
    record: Best | None
    new_count: bool
    new_time: bool


def round_on_show(rules: Rules, game: Replay) -> Round | None:
    """The round being played or just finished. There is none at the difficulty question."""
    return None if game.question == messages.menu(rules) else game.rounds[-1]


def just_said(game: Replay) -> list[str]:
    """What the game has said since the player's last answer."""
    backwards = takewhile(lambda line: line.typed is None, reversed(game.lines))
    return [line.shown for line in backwards][::-1]


def spoken(game: Replay) -> str:
    """What a screen reader says after an answer."""
    ending = "The program has ended. Press Enter for a new game."
    return "\n".join([*just_said(game), game.question or ending])


def unjudged_guess(rules: Rules, game: Replay) -> int | None:
    """The guess of the step that only shows it back, if it was a number."""
    typed = "".join(line.typed or "" for line in game.lines).strip()
    return int(typed) if rules.echoes_guess and typed.isdecimal() else None


def news(rules: Rules, game: Replay) -> News:
    """The headline, and a line to go under it."""
    round, said = round_on_show(rules, game), just_said(game)
    if round is None:
        return News("How hard do you like it?", "Click a difficulty, or type it below.")
    if rules.echoes_guess and game.question is None:
        return News(said[0], "Was it right? This first step only listens. The next one will say.")
    if said and said[0] in (messages.NOT_A_NUMBER, messages.outside(round)):
        return News("That one is free", said[0], "refused")
    if not round.guesses:
        return News("Can you guess my number?", "Type a guess below, then press Enter.")
    if round.lost:
        return News(f"It was {round.secret}", "Game over. Have another go?", "lost")
    if round.won:
        return _news_of_a_win(round)

    guess = round.guesses[-1]
    if not rules.gives_direction:
        return News(f"It is not {guess}", "Try another number.", "missed")
    result = round.judge(guess)
    advice = "Try a higher number." if result == "too low" else "Try a lower number."
    if round.hint_is_due:
        advice = messages.hint(round)
    return News(f"{guess} is {result}", advice, "missed")


def _news_of_a_win(round: Round) -> News:
    if not round.over:
        detail = "This step keeps asking, even after a win. The next one will know better."
    elif round.rules.shows_count:
        detail = f"That took {messages.counted(round.count, round.rules.counts_in)}."
    else:
        detail = "Well guessed."
    return News(f"You got it: {round.secret}!", detail, "won")


def gauges(rules: Rules, game: Replay) -> list[Gauge]:
    """What this step keeps track of."""
    if round := round_on_show(rules, game):
        return list(_gauges_of(round, game))
    # The same gauges, but blank, so that nothing jumps when the round begins.
    example = Round(rules, rules.difficulties[0], secret=rules.difficulties[0].low)
    return [Gauge(gauge.name, "–") for gauge in _gauges_of(example, game)]


def _gauges_of(round: Round, game: Replay) -> Iterator[Gauge]:
    rules, limit, left = round.rules, round.difficulty.limit, round.guesses_left
    noun = messages.plural(rules.counts_in).capitalize()
    if len(rules.difficulties) > 1:
        yield Gauge("Difficulty", round.difficulty.name)
    if rules.shows_guess_number:
        yield Gauge("Guess number", str(round.count if round.over else round.count + 1))
    if limit is not None and left is not None and not rules.echoes_guess:
        yield Gauge(f"{noun} left", str(left), pips=tuple(pip < left for pip in range(limit)))
    elif rules.shows_count:
        yield Gauge(f"{noun} made", str(round.count))
    elif limit is None:
        yield Gauge(f"{noun} left", "No limit")
    if rules.narrows_range:
        low, high = round.ends
        yield Gauge("Range", f"{low} to {high}")
    if rules.shows_best:
        record = best(game.rounds, round.difficulty)
        yield Gauge(
            "Best", messages.counted(record.count, rules.counts_in) if record else "None yet"
        )
    if rules.hint_every:
        yield Gauge("Hint", _hint(round, rules.hint_every))
    if rules.shows_time:
        yield Gauge("Time", f"{round.seconds:.2f} s", ticking=not round.over)


def _hint(round: Round, every: int) -> str:
    misses = round.count - 1 if round.won else round.count
    if misses >= every:
        return f"It is {round.parity}"
    return "Not needed" if round.won else f"In {messages.counted(every - misses, 'miss')}"


def choices(rules: Rules, game: Replay) -> list[MenuButton]:
    """The answers to the question being asked, if there are only a few."""
    if game.question == messages.PLAY_AGAIN:
        return [MenuButton("Yes"), MenuButton("No")]
    if game.question == messages.menu(rules):
        return [MenuButton(option.name, _terms(option, rules)) for option in rules.difficulties]
    return []


def _terms(difficulty: Difficulty, rules: Rules) -> str:
    if difficulty.limit is None:
        return "no limit"
    limit = messages.counted(difficulty.limit, rules.counts_in)
    return f"{difficulty.low} to {difficulty.high}, {limit}" if rules.states_limits else limit


def scores(rules: Rules, game: Replay) -> list[Score]:
    """The score table, with the records that the latest round has set."""
    if not rules.shows_high_scores:
        return []
    rows = []
    for difficulty in rules.difficulties:
        now, before = best(game.rounds, difficulty), best(game.rounds[:-1], difficulty)
        new_count = now is not None and (before is None or now.count < before.count)
        new_time = now is not None and (before is None or now.seconds < before.seconds)
        rows.append(Score(difficulty.name, now, new_count, new_time))
    return rows


LANES = 3  # how many flags can fly above one another
FLAG_WIDTH = 12.0  # on the shortest line that shows every flag


@dataclass(frozen=True)
class Pin:
    """A guess, or the secret that was missed."""

    number: int
    kind: str  # "too low", "too high", "right", "wrong", "guessed" or "the secret"
    place: float
    lane: int | None = None  # None: no room for its flag

    @property
    def flag_middle(self) -> float:
        """A flag that gives a direction flies away from the secret, and points back at it."""
        return self.place + {"too low": -0.5, "too high": 0.5}.get(self.kind, 0) * FLAG_WIDTH


@dataclass(frozen=True)
class NumberLine:
    """Everything to draw."""

    ticks: dict[int, float]
    pins: list[Pin]  # newest first
    band: tuple[float, float]  # the range to guess in
    band_before: tuple[float, float]  # where it was a guess ago, so that it can slide


def number_line(round: Round, unjudged: int | None = None) -> NumberLine:
    """The picture of a round. `unjudged` is a guess that was only shown back."""
    difficulty = round.difficulty
    marks = [(guess, kind_of(guess, round)) for guess in round.guesses]
    if unjudged is not None:
        marks.append((unjudged, "guessed"))
    if round.lost:
        marks.append((round.secret, "the secret"))
    newest_first = dict.fromkeys(reversed(marks))  # a repeated guess needs only one pin
    pins = [Pin(number, kind, place(number, difficulty)) for number, kind in newest_first]
    return NumberLine(
        ticks={number: place(number, difficulty) for number in tick_numbers(difficulty)},
        pins=in_lanes(pins),
        band=band(round),
        band_before=band(replace(round, guesses=round.guesses[:-1])),
    )


def kind_of(guess: int, round: Round) -> str:
    """What the player was told about a guess. The picture must give away no more than that."""
    result = round.judge(guess)
    return result if result == "right" or round.rules.gives_direction else "wrong"


def place(number: int, difficulty: Difficulty) -> float:
    """Where a number goes. One that is off the line goes at the nearer end."""
    low, high = difficulty.low, difficulty.high
    return 100 * (min(max(number, low), high) - low) / (high - low)


def band(round: Round) -> tuple[float, float]:
    """Where the range to guess in starts and stops."""
    low, high = round.ends
    return place(low, round.difficulty), place(high, round.difficulty)


def tick_numbers(difficulty: Difficulty) -> list[int]:
    """Both ends, and round numbers between them. None is the middle: that is theirs to find."""
    low, high = difficulty.low, difficulty.high
    step = max(high // 5, 1)
    return [low, *(number for number in range(step, high, step) if number > low), high]


def in_lanes(pins: list[Pin]) -> list[Pin]:
    """Give each pin in turn the lowest lane where its flag covers no other."""
    placed: list[Pin] = []
    for pin in pins:
        taken = {
            other.lane for other in placed if abs(other.flag_middle - pin.flag_middle) < FLAG_WIDTH
        }
        lane = next((lane for lane in range(LANES) if lane not in taken), None)
        placed.append(replace(pin, lane=lane))
    return placed
