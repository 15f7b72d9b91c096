"""Programs that we had to stop, or whose process ended under them."""

import re

from guesslib.checker.diagnostics.error_context import Explanation, Scene
from guesslib.checker.message import format_message
from guesslib.runner import limits

_INSTEAD = {
    "file": 'Use a plain file name, such as `"scores.txt"`, with no folder in front of it.',
    "files": "Keep the scores in one small file, and close it when you have finished with it.",
    "terminal": "Use `input()` and `print()` for this exercise, and take that call out.",
    "system": "Write this line without that. To pause, use `time.sleep()`.",
    "program": 'Take that call out. Clearing the screen with `os.system("clear")` is fine.',
    "thread": "Write this part without threads. To measure time, read `time.time()` twice.",
}
_WAY_OUT = {
    "processor": "I play hundreds of games. Do less in each, such as shorter animations.",
    "waiting": "Pause with `time.sleep()`, which I can skip, and wait in no other way.",
    "transcripts": "I play hundreds of games. Print less in each, such as smaller pictures.",
}


def explain(scene: Scene) -> Explanation:
    """Why a run that raised no exception did not reach its end."""
    ending = scene.ending
    match ending.kind:
        case "endless":
            return _endless(scene)
        case "flood":
            return Explanation(
                f"Your program kept printing, so I stopped it after {ending.message}.",
                _skipped_input(scene)
                or "Look at the loop around this line. If it is waiting for a new answer, "
                "the `input()` line must be inside the loop too.",
            )
        case "memory":
            return Explanation(
                f"Your program needed {ending.message}, so I stopped it.",
                "Look for a list or a piece of text that keeps growing, or a giant number.",
            )
        case "forbidden":
            return Explanation(
                f"Your program tried to {ending.message}, which a program may not do here.",
                _INSTEAD.get(ending.name, "Take that part out. The program does not need it."),
            )
        case "timeout":
            return Explanation(
                f"I could not finish running your program, because {ending.message}.",
                _WAY_OUT.get(ending.name, "That may be no fault of your program. Run it again."),
            )
    if ending.name in ("breakpoint", "pdb.set_trace"):
        return Explanation(
            f"`{ending.name}()` stops your program and starts Python's debugger, which would take "
            "the player's answers for its own commands.",
            "Take it out of your program.",
        )
    if ending.name == "os._exit":
        return Explanation(
            "`os._exit()` pulled the plug on Python, so your program could not end properly.",
            "Use `break` to leave a loop, or `exit()` to end the program.",
        )
    return Explanation(
        f"Your program ended suddenly: {ending.message}.",
        "Take out anything that reaches into Python or the computer, such as `os` or `ctypes`.",
    )


def _endless(scene: Scene) -> Explanation:
    ending = scene.ending
    if ending.name == "blocked":
        return Explanation(
            "Your program froze, waiting for something other than the player, so I stopped it.",
            "Wait for the player with `input()`, and pause with `time.sleep()`.",
        )
    slow_but_asking = ending.message == limits.SLOW_RUN
    if slow_but_asking or not scene.code.startswith("while"):
        return Explanation(
            f"Your program was taking too long, so I stopped it after {ending.message}.",
            "Look here for a giant calculation, or for a loop that never reaches its end.",
        )
    never_ends = f"This loop never ends, so I stopped it after {ending.message}."
    if advice := _skipped_input(scene):
        return Explanation(never_ends, advice)
    watched = next(filter(scene.assignments, re.findall(r"\b[^\W\d]\w*", scene.code)[:10]), None)
    if not watched:
        return Explanation(
            never_ends, "On each pass, it must ask with `input()` or get nearer to a `break`."
        )
    if compared := scene.idle_comparisons(watched):
        return Explanation(
            never_ends,
            format_message(
                t"Line {compared[0]:line} has `==`, which compares and stores nothing. "
                t"To change `{watched}`, use one `=`."
            ),
        )
    return Explanation(
        never_ends,
        f"It can only end if something in its condition, such as `{watched}`, changes inside "
        "the loop. Is the line that changes it in the `while`'s block?",
    )


def _skipped_input(scene: Scene) -> str | None:
    """Advice for a loop that asks only below a `continue`."""
    here = scene.number
    loop = here and (here if scene.code.startswith("while") else scene.block_of(here, "while"))
    if not loop:
        return None

    def first_in_loop(pattern: str) -> int | None:
        numbers = scene.find(pattern)[:50]
        return next((n for n in numbers if loop in (n, scene.block_of(n, "loop"))), None)

    skip, ask = first_in_loop(r"\bcontinue$"), first_in_loop(r"\binput\(")
    if not (skip and ask and skip < ask):
        return None
    return format_message(
        t"The `continue` on line {skip:line} goes straight back to the top of the loop, so it "
        t"skips the `input()` on line {ask:line} and the old answer is used again. Ask at the top "
        t"of the loop's block, or ask again just before the `continue`."
    )
