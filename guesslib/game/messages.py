"""The sentences of the game.

A few words in them come from elsewhere: the difficulties' names and "guess" or "attempt" from
rules.py, and "too low", "too high", "odd" and "even" from round.py.
"""

from guesslib.game.round import Round, best
from guesslib.game.rules import Rules

WELCOME = "Let's play Guess the Number!"
UNKNOWN_DIFFICULTY = "Please type one of those words."
NOT_A_NUMBER = "Please type a whole number."
PLAY_AGAIN = "Play again? (yes/no): "
GOODBYE = "Thanks for playing!"


def plural(noun: str) -> str:
    """More than one: guesses, attempts."""
    return f"{noun}es" if noun.endswith("s") else f"{noun}s"


def counted(count: int, noun: str) -> str:
    """A number with its noun: 1 guess, 2 guesses, 3 attempts."""
    return f"1 {noun}" if count == 1 else f"{count} {plural(noun)}"


def menu(rules: Rules) -> str:
    """The question that offers the difficulties."""
    names = "/".join(difficulty.name.lower() for difficulty in rules.difficulties)
    return f"Pick a difficulty ({names}): "


def invitation(round: Round) -> str:
    """The start of a round."""
    rules, difficulty = round.rules, round.difficulty
    text = f"I'm thinking of a number from {difficulty.low} to {difficulty.high}."
    if rules.states_limits and difficulty.limit is not None:
        return f"{text} You have {counted(difficulty.limit, rules.counts_in)}."
    return text


def prompt(round: Round) -> str:
    """The question that asks for a guess."""
    rules = round.rules
    if rules.shows_guess_number:
        return f"Your guess ({round.count + 1}): "
    if rules.shows_guesses_left and round.guesses_left is not None:
        return f"Your guess ({round.guesses_left} left): "
    if rules.narrows_range or rules.states_limits:
        low, high = round.ends
        return f"Your guess ({low} to {high}): "
    return "Your guess: "


def echo(answer: str) -> str:
    """The reply of the very first step, which does not judge a guess yet."""
    return f"You guessed {answer}"


def outside(round: Round) -> str:
    """The reply to a guess that the round does not accept."""
    low, high = round.ends
    return f"That is outside {low} to {high}, so it does not count."


def reply(round: Round) -> str:
    """The reply to the latest guess."""
    result = round.judge(round.guesses[-1])
    if result == "right":
        return victory(round)
    if round.rules.gives_direction:
        return f"{result.capitalize()}."
    return "Sorry, that's wrong."


def victory(round: Round) -> str:
    """The reply to a right guess."""
    count = counted(round.count, round.rules.counts_in)
    if round.rules.shows_time:
        return f"You got it! You found {round.secret} in {count} and {round.seconds:.2f} seconds."
    if round.rules.shows_count:
        return f"You got it! That took {count}."
    return "You got it!"


def defeat(round: Round) -> str:
    """The end of a lost round."""
    return f"Game over. The secret was {round.secret}."


def hint(round: Round) -> str:
    """A little help."""
    return f"Hint: the secret is {round.parity}."


def best_so_far(rules: Rules, rounds: list[Round]) -> str:
    """The one record of a game that has no difficulties and is always won."""
    fewest = min(round.count for round in rounds)
    return f"Your best so far is {counted(fewest, rules.counts_in)}."


def high_scores(rules: Rules, rounds: list[Round]) -> str:
    """The records of every difficulty, one a line."""
    lines = ["High scores"]
    for difficulty in rules.difficulties:
        if record := best(rounds, difficulty):
            score = f"{counted(record.count, rules.counts_in)}, {record.seconds:.2f} seconds"
        else:
            score = "no win yet"
        lines.append(f"  {difficulty.name}: {score}")
    return "\n".join(lines)
