"""The closing notebook's `%%strategy` magic, and `guesslib.compare_strategies()`."""

import random
from statistics import mean

from guesslib.course import is_blank
from guesslib.game.rules import PHASE_DIFFICULTIES
from guesslib.game.strategies import guesses_needed, halving, most_findable, one_by_one, win_rate
from guesslib.notebook.charts import Results, guesses_by_secret, wins_by_limit
from guesslib.notebook.display import show
from guesslib.notebook.error_display import without_traceback
from guesslib.notebook.strategy_evaluation import HEADER, Failure, Success, try_out
from guesslib.runner.terminal import plain

SECRETS = PHASE_DIFFICULTIES[0].numbers
RANDOM_GAMES_A_SECRET = 100
GUESSES_LISTED = 12
LINES_SHOWN = 12


def run_cell(line: str, cell: str, lines_above: int) -> None:
    """Play the cell's `next_guess` against every secret. The magic's line may name it."""
    if is_blank(cell):
        _report([f"Nothing to play yet. Write a function that begins {HEADER}"])
        return
    outcome = try_out(cell, SECRETS)
    if isinstance(outcome, Failure):
        _report_failure(outcome, cell, lines_above)
        return
    results = {line.strip() or "Your strategy": [len(hunt) for hunt in outcome.hunts.values()]}
    _report(_remarks(outcome), results=results, printed=outcome.printed)
    guesses_by_secret(results, SECRETS).show()


@without_traceback()
def compare_strategies() -> None:
    """Show how one by one, random guessing and halving do against every secret."""
    at_random = random.Random(1).randint  # seeded, so that everyone sees the same plots
    lucky = [guesses_needed(at_random, SECRETS) for _ in range(RANDOM_GAMES_A_SECRET)]
    one_game_each = {
        "One by one": guesses_needed(one_by_one, SECRETS),
        "Random": lucky[0],
        "Halving": guesses_needed(halving, SECRETS),
    }
    all_games = {**one_game_each, "Random": [count for games in lucky for count in games]}
    note = (
        f"Luck varies, so Random played each secret {RANDOM_GAMES_A_SECRET} times. "
        "Its bars show the first of those games."
    )
    _report([note], results=all_games)
    guesses_by_secret(one_game_each, SECRETS).show()
    wins_by_limit(all_games).show()


def _remarks(success: Success) -> list[str]:
    longest = max(success.hunts.values(), key=len)
    listed = [str(guess) for guess in longest]
    if len(listed) > GUESSES_LISTED:
        listed[GUESSES_LISTED - 3 : -2] = ["…"]
    could_be_shorter = most_findable(len(longest) - 1) >= len(SECRETS)
    remarks = [
        f"It found all {len(SECRETS)} secrets, and never needed more than {len(longest)} guesses.",
        f"Its longest game went {', '.join(listed)}. "
        + ("A better strategy exists." if could_be_shorter else "No strategy can promise fewer!"),
    ]
    if success.uses_luck:
        remarks.append("It uses luck. To be fair, I give it the same luck every time you run it.")
    return remarks


def _report_failure(failure: Failure, source: str, lines_above: int) -> None:
    problem, game = failure.problem.moved_down(lines_above), failure.game
    remarks = [problem.message]
    if game:
        low, high = game.ranges[-1]
        remarks.append(
            f"That was guess {len(game.ranges)}, when I called `next_guess({low}, {high})`."
        )
    if problem.line:
        code = source.split("\n")[problem.line - lines_above - 1].strip()
        remarks.append(f"Look at line {problem.line} of the cell: `{code}`")
    remarks.append(problem.advice)
    if problem.python_says:
        remarks.append(f"Python says: `{problem.python_says}`")
    _report([remark for remark in remarks if remark], printed=failure.printed)


def _report(remarks: list[str], results: Results | None = None, printed: str = "") -> None:
    rows = _table(results) if results else []
    last_lines = [line[:200] for line in plain(printed).splitlines()[-LINES_SHOWN:]]
    text = "\n".join([*remarks, *(" | ".join(row) for row in rows), *last_lines])
    show("strategy.html", text, remarks=remarks, rows=rows, printed="\n".join(last_lines))


def _table(results: Results) -> list[list[str]]:
    """A row of headings, then a row for each strategy."""
    limits = {level.name: level.limit for level in PHASE_DIFFICULTIES if level.limit}
    rows = [["Strategy", "Most guesses", "Average"]]
    rows[0] += [f"Wins {name} ({limit})" for name, limit in limits.items()]
    for name, needed in results.items():
        wins = [f"{win_rate(needed, limit):.0%}" for limit in limits.values()]
        rows.append([name, str(max(needed)), f"{mean(needed):.1f}", *wins])
    return rows
