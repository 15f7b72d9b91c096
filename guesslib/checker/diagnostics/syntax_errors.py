"""Programs that Python cannot read."""

import keyword

from guesslib.checker.diagnostics.error_context import Explanation, Rule, Scene, first_fit

RULES = (
    Rule(
        "`{mark}` is a curly quote, as word processors make. Python needs straight ones.",
        'Delete each curly quote and type `"` in its place.',
        says="invalid character '(?P<mark>[“”‘’„´«»])'",
    ),
    Rule(
        "This line has a curly quote, `{mark}`, where Python needs a straight one.",
        "Delete it and type the same straight quote that the text starts with.",
        says="unterminated (f-)?string",
        code=r"""["'].*(?P<mark>[“”]|’(?!\w))""",
    ),
    Rule(
        "Python does not know the character `{mark}`, except inside quotes.",
        "It may have come with pasted text. Delete it, and type what you meant on the keyboard.",
        says="invalid character '(?P<mark>.)'",
    ),
    Rule(
        "There is an invisible character here that Python cannot read.",
        "It probably came with pasted text. Delete the line and type it again by hand.",
        says="non-printable character|null bytes",
    ),
    Rule(
        "Text that starts here with three quotes never ends.",
        "Close it with the same three quotes.",
        says="unterminated triple-quoted",
    ),
    Rule(
        "An apostrophe ends this text too early, because Python takes it for the closing quote.",
        'Put double quotes around text that has an apostrophe in it: `"That\'s right"`.',
        says="unterminated (f-)?string",
        code=r"""^[^"]*""(s|t|re|ve|ll|d|m)\b.*'""",
    ),
    Rule(
        "A piece of text on this line has a quote at only one end.",
        "Text needs the same kind of quote at both ends, on the same line.",
        says="unterminated (f-)?string",
    ),
    Rule(
        "The `{bracket}` on this line is never closed.",
        "Count the brackets: each one that opens needs one that closes.",
        says="'(?P<bracket>.)' was never closed",
    ),
    Rule(
        "The format `.{places}f` needs a colon in front of it.",
        "Write `{{{value}:.{places}f}}`.",
        says="decimal literal|f-string",
        line=r"\{(?P<value>[^{}:`]+?)[ ,;]*\.(?P<places>\d+)f\}",
    ),
    Rule(
        "Something is wrong between the curly brackets of this f-string.",
        'Each `{{` needs a value and then a `}}`, as in `f"Guess {{number}}"`. '
        "If that value has quotes, use the other kind than those around the f-string.",
        says="f-string",
    ),
    Rule(
        "A bracket opens with `{opening}` but closes with `{closing}`.",
        "Brackets go in pairs: `()`, `[]` and `{{}}`. One may be missing, here or on a line above.",
        says="closing parenthesis '(?P<closing>.)' .* opening parenthesis '(?P<opening>.)'",
    ),
    Rule(
        "This line has a `{bracket}` that closes nothing.",
        "Delete it, or add the opening bracket that goes with it.",
        says="unmatched '(?P<bracket>.)'",
    ),
    Rule(
        "A whole number cannot start with 0.",
        "Leave out the zero in front: `7`, not `07`.",
        says="leading zeros",
    ),
    Rule(
        "A number runs straight into some letters here.",
        "A name cannot start with a digit. If you meant to multiply, write `*` between them.",
        says="invalid decimal literal",
    ),
    Rule(
        "A backslash, `\\`, is in a place where Python cannot use it.",
        'A new line, `\\n`, goes inside the quotes. To show a backslash, write two: `"\\\\"`.',
        says="line continuation character|unicode error",
    ),
)


_CONDITION = r"^(?:if|elif|while)\b"
_KEYWORD = "|".join(keyword.kwlist)

_INDENTATION = (
    Rule(
        "Line {above:line} ends with a colon, so Python expects an indented line under it.",
        "Put four more spaces in front of each line that belongs to line {above:line}.",
        says=r"expected an indented block.* on line (?P<above>\d+)",
    ),
    Rule(
        "This line is indented, but the line above it does not start a block.",
        "Line it up with the line above. Only a line that ends with a colon, such as an `if`, "
        "has indented lines under it.",
        says="unexpected indent",
    ),
    Rule(
        "This line does not line up with any of the lines above it.",
        "Count the spaces in front of it. Lines of one block need exactly the same number: "
        "4, 8, 12 and so on.",
        says="unindent does not match",
    ),
    Rule(
        "Some lines are indented with tabs and others with spaces. They look alike, "
        "but Python cannot compare them.",
        "Delete the gap in front of this line and its neighbours, and type it again with spaces.",
        says="^TabError",
    ),
    Rule(
        "`{word}` only works inside a loop, and this one is outside.",
        "Indent it so that it is inside your `while` or `for`. An `if` is not a loop.",
        says=r"'(?P<word>break|continue)' (outside|not properly in) loop",
    ),
    Rule(
        "`return` only works inside a function, and this one is outside.",
        "Indent it so that it is inside your `def`. To leave a loop, use `break`.",
        says="'return' outside function",
    ),
    Rule(
        "A `try` above this line has no `except`.",
        "Add `except ValueError:` straight after the `try` block, lined up with the word `try`.",
        says="expected 'except' or 'finally'|^IndentationError: unexpected unindent",
    ),
)

_WORDS = (
    Rule(
        "`print` needs round brackets. Leaving them out only worked in the old Python 2.",
        'Write it like this: `print("Hello")`.',
        code=r'^print(\s+[\w"]|")',
    ),
    Rule(
        "This line is a command for Jupyter or a terminal. It is not Python.",
        "Take it out of your program. `%%exercise` or `%%console` belongs only on the first line.",
        code=r"^(%|!|pip3? |python3? )",
    ),
    Rule(
        "`>>>` is the prompt of Python's own console. It is not part of a program.",
        "Delete the `>>>` and the space after it.",
        code="^>>>",
    ),
    Rule(
        "Python does not know `{word}`.",
        "Its word for that is `elif`.",
        code=r"^(?P<word>else\s+if|elseif|elsif)\b",
    ),
    Rule(
        "`else` cannot have a condition. It means “in every other case”.",
        "Write just `else:`, or use `elif` if you need the condition.",
        code=r"^else\b\s*[^:\s]",
    ),
    Rule(
        "`{word}` needs a condition to check.",
        "Put one before the colon, as in `{word} guess == secret:`.",
        code=r"^(?P<word>if|elif|while)\s*:",
    ),
    Rule(
        "Python does not know `{word}` with capital letters.",
        "Write `{word}` in small letters only.",
        code=r"^(?!(?:if|elif|else|while|for|def|import|try|except|return)\b)"
        r"(?P<word>(?i:if|elif|else|while|for|def|import|try|except|return))\b(?!\s*=)",
    ),
    Rule(
        "`{word}` is one of Python's own words, so it cannot be the name of a variable.",
        "Choose another name, and use it everywhere.",
        code=rf"^(?P<word>{_KEYWORD})\s*[-+]?=(?!=)",
    ),
    Rule(
        "Python does not know `{sign}`.",
        "The comparisons are `<`, `<=`, `>`, `>=`, `==` and `!=`, each with no space inside.",
        code=r"(?P<sign>=>|=<|<>|===|!==|=!|[<>=!] =)",
    ),
    Rule(
        "One `=` stores a value, but this line needs to compare two values.",
        "To ask whether they are equal, use two: `==`.",
        code=_CONDITION + r"[^:]*(?<![=<>!])=(?!=)(?<!key=)",
    ),
    Rule(
        "Python does not know `{sign}`.",
        "It uses words to join conditions: `and`, `or` and `not`.",
        code=r"(?P<sign>&&|\|\||!(?!=))",
    ),
    Rule(
        "Python does not know `{name}{sign}{sign}`.",
        "Write `{name} = {name} {sign} 1`.",
        code=r"^(?P<name>\w+)\s*(?P<sign>[-+])(?P=sign);?$",
    ),
    Rule(
        "`//` does not start a comment in Python.",
        "Start a comment with `#`.",
        code="^//",
    ),
    Rule(
        "Each side of `and` or `or` must be a whole comparison.",
        "Name the variable both times, as in `guess < 1 or guess > 100`.",
        code=r"\b(and|or)\s*([<>]|[=!]=)",
    ),
    Rule(
        "A function's name needs round brackets after it, even with nothing inside them.",
        "Write `def {name}():`.",
        code=r"^def\s+(?P<name>\w+)\s*:?$",
    ),
    Rule(
        "Python needs a colon at the end of a line that starts with `{word}`.",
        "End the line with `:`.",
        code=r"^(?P<word>if|elif|else|while|for|def|try|except|finally|class|with)\b[^:]*$",
        says=r"expected ':'|invalid syntax$",
    ),
    Rule(
        "This `{word}` has no `if` that it can belong to.",
        "Line it up exactly under its `if`. Every line between the two must be indented further, "
        "and `else` comes last.",
        code=r"^(?P<word>else|elif)\b(?!.*[-+*/<>=,]\s*:$)",
        says="invalid syntax$|follows an 'else'",
    ),
    Rule(
        "This `except` has no `try` that it can belong to.",
        "Line it up exactly under its `try`.",
        code=r"^except\b",
        says="invalid syntax$",
    ),
    Rule(
        "Python needs no `{word}` in front of a new variable.",
        "Start the line with the name: `{name} = ...`.",
        code=r"^(?P<word>var|let|const|int|str|float)\s+(?P<name>\w+)\s*=",
    ),
    Rule(
        "A name cannot have a space or a dash in it.",
        "Join the words with an underscore: `{first}_{second}`.",
        code=rf"^(?!(?:{_KEYWORD})\b)(?P<first>[^\W\d]\w*)( +|-)(?P<second>\w+)\s*=(?!=)",
    ),
    Rule(
        "The left side of `=` must be the name that gets the value.",
        "Swap the two sides, so that the name goes on the left: `{name} = {value}`.",
        says="cannot assign to",
        line=r"^(?P<value>[^=`]{1,60}?)\s*=\s*(?P<name>[^\W\d]\w*)\s*(#.*)?$",
    ),
    Rule(
        "The left side of `=` must be the name that gets the value.",
        'The name goes on the left, by itself, and the value on the right: `name = "Ada"`.',
        says="cannot assign to",
    ),
    Rule(
        "There is an `=` inside these brackets, where it cannot store a value.",
        "Store the value on a line of its own. If you meant to compare two values, use `==`.",
        says="cannot contain assignment",
    ),
    Rule(
        "The function uses `{name}` before its `global` line.",
        "Move `global {name}` up, to be the first line of the function.",
        says=r"name '(?P<name>\w+)' is (assigned to before|used prior to) global",
    ),
    Rule(
        "Two things stand side by side here, with nothing to join them.",
        "Look for a missing comma or `+`, or for text that has no quotes around it.",
        says="forgot a comma|intended to be part of the string",
    ),
)


def explain(scene: Scene) -> Explanation:
    """Why Python cannot read the program."""
    ending = scene.ending
    if not ending.error:
        return Explanation(
            f"I did not run this, because {ending.message}.",
            "A guessing game needs far less. Look for something that was pasted in by mistake.",
        )
    return first_fit((*_INDENTATION, *RULES, *_WORDS), scene) or Explanation(
        f"Python cannot read {'this line' if scene.number else 'your program'}, so nothing ran.",
        "Check the spelling, quotes, brackets and colons. The slip may be on the line above.",
    )
