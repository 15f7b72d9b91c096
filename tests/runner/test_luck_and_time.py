"""Steered draws and the virtual clock."""

import random

import pytest

from guesslib.runner import Program, run
from guesslib.runner.model import Script, Steer


def shown(source, script):
    transcript = run(source, script)
    assert transcript.ending.kind == "finished", transcript.ending
    return "".join(transcript.screens).split()


@pytest.mark.parametrize(
    "draw",
    [
        "random.randint(1, 100)",
        "random.randrange(100) + 1",
        "random.choice(range(1, 101))",
        "random.choices(range(1, 101))[0]",
        "random.sample(range(1, 101), 1)[0]",
        "int(random.uniform(1, 101))",
        "int(random.random() * 100) + 1",
        "random.getrandbits(20) * 100 // 2**20 + 1",
        "random.Random().randint(1, 100)",
        "random.SystemRandom().randint(1, 100)",
        "int(random.SystemRandom().random() * 100) + 1",
        "secrets.randbelow(100) + 1",
        "secrets.choice(range(1, 101))",
        "(random.shuffle(pool := list(range(1, 101))), pool[0])[1]",
    ],
)
def test_each_way_of_drawing_is_one_draw_that_can_be_steered(draw):
    with Program(f"import random, secrets\nprint({draw})") as program:
        (only,) = program.run(Script(luck=0.5)).draws
        scripts = [Script(luck=0.5, steers=(Steer(only.key, at),)) for at in (0, 0.365, 0.9999)]
        assert [played.screens[0] for played in program.run_all(scripts)] == [
            "1\n",
            "37\n",
            "100\n",
        ]
    assert only.line == 2


def test_the_last_steer_that_applies_wins():
    source = "import random\nfor _ in range(3):\n    print(random.randrange(10))\n    input()"
    key = run(source, Script(luck=0)).draws[0].key
    script = Script(
        ("",) * 3, luck=0, steers=(Steer(key, 0.35, after=1), Steer(key, 0.75, after=2))
    )
    assert shown(source, script) == ["0", "3", "7"]


def test_drawing_until_the_number_is_new_ends():
    source = "from random import *\nwhile (n := randrange(100)) == 50:\n    pass\nprint(n)"
    assert shown(source, Script(luck=0.5)) != ["50"]


def test_live_play_draws_what_real_python_draws():
    source = """
import random
pool = list(range(9))
random.shuffle(pool)
print(random.randint(1, 100), random.random(), random.getrandbits(70), *pool)
random.seed(1)
print(random.randint(1, 100), random.Random(5).choice("abcdef"))
"""
    real, pool = random.Random(7), list(range(9))
    real.shuffle(pool)
    wanted = [real.randint(1, 100), real.random(), real.getrandbits(70), *pool]
    wanted += [random.Random(1).randint(1, 100), random.Random(5).choice("abcdef")]
    assert shown(source, Script(seed=7)) == list(map(str, wanted))


@pytest.mark.parametrize("luck", [None, 0.5])
def test_system_randomness_follows_the_seed(luck):
    source = "import os, uuid\nprint(os.urandom(8).hex(), uuid.uuid4())"
    first, again, other = (shown(source, Script(luck=luck, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_draw_says_what_the_program_seeded_its_generator_with():
    source = """
import random
random.random()
random.seed(42); random.random()
random.Random(5).random(); random.Random().random()
random.seed(); random.random()
random.seed("last")
"""
    with Program(source) as program:
        for transcript in program.run_all([Script(luck=0.5)] * 2):
            assert [draw.seed for draw in transcript.draws] == [None, "42", "5", None, None]


@pytest.mark.parametrize(
    "reading",
    [
        "time.time()",
        "time.time_ns() / 1e9",
        "time.monotonic()",
        "time.perf_counter()",
        "time.perf_counter_ns() / 1e9",
        "timeit.default_timer()",
        "time.mktime(time.localtime())",
        "int(time.strftime('%S'))",
        "datetime.now().timestamp()",
        "datetime.today().timestamp()",
        "datetime.utcnow().timestamp()",
        "datetime.now(timezone.utc).timestamp()",
    ],
)
def test_every_clock_sees_the_pauses_and_the_sleeps(reading):
    source = f"""
import time, timeit
from datetime import datetime, timezone
start = {reading}
input(); input(); time.sleep(3)
print(round({reading} - start, 2))
"""
    assert float(shown(source, Script(("", ""), pauses=(7,)))[0]) == 11


def test_the_date_follows_the_script():
    source = "import datetime, time\nprint(datetime.date.today(), time.ctime()[-4:])"
    assert shown(source, Script(clock=86_400.0 * 366)) == ["1971-01-02", "1971"]


def test_process_time_does_not_count_waiting():
    source = "import time\ninput(); time.sleep(60)\nprint(time.process_time() < 1)"
    assert shown(source, Script(("",))) == ["True"]


def test_a_busy_wait_ends():
    source = "import time\nend = time.time() + 30\nwhile time.time() < end:\n    pass"
    assert run(source, Script()).seconds == pytest.approx(30, abs=0.1)


def test_a_secret_is_listed_after_any_number_of_decorations():
    source = """
import random, time
def roll(sides):
    return random.randint(1, sides)
for _ in range(100_000):
    print(roll(6), end="", flush=True)
    time.sleep(0.01)
print("", roll(100))
input()
roll(6)
"""
    with Program(source) as program:
        played = program.run(Script(("",), luck=0.5))
        steered = program.run(Script(luck=0.5, steers=(Steer(played.draws[-2].key, 0.365),)))
        unlisted = program.run(Script(("",), luck=0.5, list_draws=False))
    assert played.ending.kind == "finished"
    assert [(draw.size, draw.turn, int(draw.key.split("/")[-1])) for draw in played.draws] == [
        *((6, 0, count) for count in (*range(8), *range(99_992, 100_000))),
        (100, 0, 0),
        (6, 1, 0),
    ]
    assert steered.screens[0].split() == [played.screens[0].split()[0], "37"]
    assert unlisted == played._replace(draws=())


def test_draws_are_listed_in_the_order_of_drawing():
    source = "from random import *\nfor _ in range(50):\n    randrange(2)\n    randrange(3)"
    assert [draw.size for draw in run(source, Script(luck=0.5)).draws] == [2, 3] * 16


def test_steering_one_draw_moves_no_other():
    with Program("import random\nfor _ in range(4):\n    print(random.random())") as program:
        free = program.run(Script(luck=0.5))
        steered = program.run(Script(luck=0.5, steers=(Steer(free.draws[1].key, 0.25),)))
    first, _, *later = free.screens[0].split()
    assert steered.screens[0].split() == [first, "0.25", *later]


SHAKING = """\
import random
for shake in range(3):
    secret = random.randint(1, 10**6)
    pair = random.randint(1, 10**6), random.randint(1, 10**6)
print(secret, *pair)
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("import", "# A game\n\n\nimport"),
        ("secret = random.randint(1, ", "secret=random\\\n  .randint(1,  # the lowest\n"),
        ("    secret", "    'é'; secret"),
        ("    secret", "    star = random.randint(1, 10**6)\n    secret"),
        ("10**6)\nprint", "10**6)\n    random.random()\nprint"),
    ],
)
def test_an_edit_elsewhere_changes_no_draw(old, new):
    edited = SHAKING.replace(old, new)
    assert edited != SHAKING
    assert shown(edited, Script(luck=0.5)) == shown(SHAKING, Script(luck=0.5))


def test_calls_that_read_alike_still_draw_differently():
    source = SHAKING + "for _ in 'ab':\n" + "    print(random.random())\n" * 2
    *shaken, _, _, one, other = shown(source, Script(luck=0.5))
    assert len({*shaken, one, other}) == 5
