import pytest

from guesslib.checker.nlp.classifier import Reader, weigh
from guesslib.checker.nlp.clauses import DIRECTIONS
from guesslib.checker.nlp.tokenizer import sentences

GUESS = 60

TOO_HIGH = """
Too high!
way to big lol
Your guess is too high. Try a lower number.
Lower!
lower
High
Go lower.
Guess lower next time
A smaller number, please.
Lower your guess.
Go down a bit.
Down!
Less!
It's lower.
Nope, it's less than that.
My number is smaller.
My number is less than 60
The secret number is lower than your guess.
The number I am thinking of is lower.
The number you are looking for is smaller
The number you entered is higher.
The number is lower than the number you entered.
Your guess is higher than my number
Your guess, 60, is higher.
You guessed higher than the number
60 is above my number. try again
60 is greater than the secret
60 > my number
Your guess should be lower.
You need to go lower
You went over.
You're too high
Your guess was a bit high.
Not that high!
Not low enough.
My number isn't that big.
You overshot.
Too much!
Too many sweets.
Tone it down.
Decrease your number.
Think smaller
Your bid is above the price.
Result: estimate is higher than the true mass.
The treasure lies lower.
Steer lower, captain!
Higher or lower? Lower.
You guessed 60, lower!
Your guess exceeds the target.
Guess bigger than answer, please smaller
My number is more small.
Make your guess lower.
Not quite – lower!
The number you are trying to guess is lower
The one you have to guess is smaller.
Aim your arrow lower
Your answer is higher
Nope, too high up
You have to go much lower
"""
TOO_LOW = """
Too low.
Sorry thats to low
Higher!
Low
Aim higher ⬆
A larger number, please.
Go up!
More!
Not high enough.
Not enough!
Too few.
Wrong, it's higher.
No, my number is bigger.
my number is more than 60
The secret is above 60.
secret > 60
The correct answer is greater.
Your target is higher.
Your number is smaller than mine.
60 is below my number
You are under the target.
You fell short.
Raise your guess.
Try something bigger
I have more than that.
Bump it up!
Think big
"""
NO_DIRECTION = """
Wrong!
Guess higher or lower:
High score: 3
New lower limit: 12
Game over.
Don't give up!
Try once more.
2 more guesses
You're getting warmer
Above
That's higher.
The arrow flew higher.
The arrow is higher than the apple.
Your guess>
--> Guess:
Pick a number up to 100
Liian suuri.
Più alto!
Bigger number.
Guess high
That is a bigger number
Oops, higher guess.
Your guess: higher
The number you are hunting is lower.
You guessed 60 the number is higher
The arrow is higher.
It is not higher.
If it is too high, I will say so.
That was a big mistake.
"""


def readings(text):
    return Reader().read(sentences(text), DIRECTIONS, text, GUESS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (line, expected)
        for text, expected in (
            (TOO_HIGH, {"too high"}),
            (TOO_LOW, {"too low"}),
            (NO_DIRECTION, set()),
        )
        for line in text.strip().splitlines()
    ],
)
def test_reads_the_side_of_the_guess(text, expected):
    assert {reading.meaning for reading in readings(text)} == expected


@pytest.mark.parametrize(
    "text", ["High", "Aim your arrow lower", "The number is lower", "Your rocket is above the moon"]
)
def test_an_unknown_or_vague_word_takes_away_certainty(text):
    assert [reading.certain for reading in readings(text)] == [False]


def test_a_reply_that_points_both_ways_is_true_of_no_guess():
    found = readings("Too high. Try a higher number.")
    assert [weigh(found, truth) for truth in DIRECTIONS] == ["not met", "not met"]


def test_certain_wording_outweighs_likely_wording():
    assert weigh(readings("Your guess is too high. Low."), "too high") == "met"
