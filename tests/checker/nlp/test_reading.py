import pytest

from guesslib.checker.nlp import numbers
from guesslib.checker.nlp.classifier import Reader, read
from guesslib.checker.nlp.clauses import BAD_NEWS, PARITIES
from guesslib.checker.nlp.lexicon import familiar_language
from guesslib.checker.nlp.prompts import DifficultyNames


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("Guess (0-100): ", (0, 100)),
        ("[12..97]", (12, 97)),
        ("1 - 50, or 1 -50", (1, 50, 1, 50)),
        ("took -3.5 seconds", (-3.5,)),
        ("your 2nd guess, the third", (2, 3)),
        ("twenty-one, one hundred", (21, 100)),
        ("一共猜了3次", (3,)),
        ("nobody, often", ()),
        ("from -50 to -10 {0}", (-50, -10, 0)),
        ("Te quedan tres intentos", (3,)),
        ("C'est très grand", ()),
        ("你猜了十二次", (12,)),
    ],
)
def test_numbers(shown, expected):
    assert numbers.numbers(shown) == expected


def test_the_ends_of_the_range_are_not_counts():
    assert numbers.numbers_besides("From 1 to 100. Guess 1 of 4:", 1, 100) == (1, 4)


@pytest.mark.parametrize("shown", ["1:23", "00:01:23", "1 min 23 s", "1 minute and 23 seconds"])
def test_minutes_and_seconds(shown):
    assert 83 in numbers.durations(shown)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Hint: it's an ODD number", "odd"),
        ("It is even, not odd.", "even"),
        ("The number is not even.", "odd"),
        ("It isn't divisible by 2", "odd"),
        ("It is a multiple of two.", "even"),
        ("Even: False", "odd"),
        ("Not even close.", None),
        ("Go even higher", None),
        ("I will say if it is odd or even", None),
    ],
)
def test_parity(line, expected):
    found = [reading.meaning for reading in read(line) if reading.meaning in PARITIES]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("sentence", "win", "miss"),
    [
        ("Correct!", True, False),
        ("Incorrect.", False, True),
        ("That is not correct.", False, True),
        ("The correct number was 42.", False, False),
        ("Ha, I win!", False, True),
        ("Oh no, you beat me!", False, False),
        ("Wrong guesses: 3", False, False),
        ("You win if you find it.", False, False),
    ],
)
def test_only_certain_wording_counts_as_a_win_or_a_miss(sentence, win, miss):
    certain = {reading.meaning for reading in read(sentence) if reading.certain}
    assert ("win" in certain, not certain.isdisjoint(BAD_NEWS)) == (win, miss)


@pytest.mark.parametrize(
    ("shown", "code"),
    [
        ("Name thy distance. Bullseye, upon thy first attempt! Overshot! Aim lower.", "en"),
        ("> lower. higher. gg", "en"),
        ("Arvaa luku. Liian suuri! Game over!", None),
        ("No es correcto. Escribe un número.", "es"),
        ("猜大了", "zh"),
    ],
)
def test_the_language_of_a_game(shown, code):
    assert getattr(familiar_language(shown), "code", None) == code


@pytest.mark.parametrize(
    ("shown", "medium"),
    [
        ("easy, medium or hard?", ["medium"]),
        ("1) Easy\n2) Medium\n3) Hard", ["2", "Medium"]),
        ("1 easy / 2 medium / 3 hard", ["2", "medium"]),
        ("Choose a level: Easy (1), Medium (2), Hard (3)", ["2", "1", "Medium"]),
        ("(E)asy, (M)edium, (H)ard", ["M", "Medium"]),
        ("A. Easy (1-50)\nB. Normal (1-100)\nC. Hard (1-200)", ["B", "Normal"]),
        ("Easy, Medium or Hard (1-3)?", ["2", "Medium"]),
        ("Easy (unlimited): type 1\nMedium: type 2\nHard: type 3", ["2", "Medium"]),
        ("Elige: Fácil, Medio o Difícil", ["Medio"]),
        ("请选择难度:1.简单 2.中等 3.困难", ["2", "中等"]),
    ],
)
def test_spellings_on_a_menu(shown, medium):
    names = DifficultyNames(["Easy", "Medium", "Hard", "Cheater"], Reader())
    assert names.spellings(shown)["Medium"] == medium
