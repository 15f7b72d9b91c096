"""The reference game. Nothing in here reads, prints, rolls dice or looks at the clock.

A good order to read it in:

    rules.py       what each of the twenty steps does
    round.py       one secret, and the guesses made at it, and the records
    messages.py    the sentences that the game says
    loop.py        the game itself, which looks a lot like yours
    replay.py      a game played from a list of answers
    samples.py     the sample game of each lesson
    strategies.py  ways of guessing, and how well they do
"""
