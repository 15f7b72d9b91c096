"""Crashes for want of something that the learner's computer may have, and a worker has not."""

import re

from guesslib.checker.diagnostics.error_context import Explanation, Scene
from guesslib.runner.model import Ending

# The C library hides the sandbox's refusal behind messages of its own.
_LACKS = {
    "a library of the computer's own": r"^(ImportError|OSError): .*cannot open shared object",
    "the computer's language settings": r"^Error: unsupported locale setting",
    "the computer's list of users": r"^KeyError: .get(pw|gr)\w+\(\)",
    "figures about the computer": r"^OSError: Load averages",
    "a part of Windows": r"^\w+Error: (module|cannot import) .*'(windll|WinDLL|startfile)'",
}


def lacked(ending: Ending) -> str | None:
    """What was missing, if this crash is of that kind."""
    says = f"{ending.error}: {ending.message}"
    found = (what for what, pattern in _LACKS.items() if re.search(pattern, says))
    return next(found, None) if ending.kind == "crashed" else None


def explain(scene: Scene) -> Explanation | None:
    """Why such a crash is no mistake, and what to do about it."""
    if not (what := lacked(scene.ending)):
        return None
    return Explanation(
        f"This line needs {what}, which a program cannot reach here.",
        "Write this part without it: `random` and `time` are all that this course needs.",
    )
