"""An instructor's folder of exercises, for the tests of each part that takes one."""

from guesslib.course import BUILTIN_CATALOG

VARIANT = 'title = "Thousand"\nvariant_of = "phase-6"\nhigh = 1000\nlimit = 10\n'
THOUSAND = BUILTIN_CATALOG["phase-6"].solution.replace("100", "1000").replace("4", "10")
SOCKS = "spiders = int(input('Spiders? '))\nprint(spiders * 8)"
TASK = f'''
title = "Socks"
hint = "Count the legs."
solution = """{SOCKS}"""

[[requirement]]
id = "socks"
sentence = "It shows 8 socks for each spider."
shows = "spiders * 8"
cases = [{{ type = [3] }}]
generate = {{ type = "[randint(4, 99)]" }}
'''


def write_exercises(folder, files=None):
    folder.mkdir(exist_ok=True)
    for name, text in (files or {"quiz-1.toml": VARIANT, "quiz-2.toml": TASK}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder
