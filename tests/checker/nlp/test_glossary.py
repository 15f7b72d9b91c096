import pytest

from guesslib.checker.nlp.classifier import Reader
from guesslib.checker.nlp.clauses import DIRECTIONS, PARITIES
from guesslib.checker.nlp.glossary import Glossary, blank_line, entries_in
from guesslib.checker.source import Source


def reader(*comments):
    return Reader(Glossary(entries_in(comments)))


def meanings(reader, sentence, screen=""):
    found = reader.read([sentence], ("win", "loss", *DIRECTIONS, *PARITIES), screen or sentence)
    return {reading.meaning for reading in found if reading.certain}


@pytest.mark.parametrize(
    "comment",
    [
        '# "Liian suuri" means too high',
        "#'LIIAN SUURI!' Means Too High.",
        "# “suuri” means too high",
        '# "{arvaus} on liian suuri" means too high',
        '# "12 on liian suuri!" means "too high"',
    ],
)
def test_case_quotes_numbers_and_the_rest_of_the_message_do_not_matter(comment):
    assert meanings(reader(comment), "60 on liian suuri!") == {"too high"}


@pytest.mark.parametrize(
    "comment",
    [
        blank_line("Liian suuri"),
        "# Liian suuri means too high",
        '# "Liian suuri" means big',
        '# "" means win',
    ],
)
def test_other_comments_are_no_entries(comment):
    assert entries_in([comment]) == ()


def test_a_line_inside_a_string_is_no_comment():
    source = Source('x = 1  # "a" means win\nhelp = """\n# "b" means win\n"""\n')
    assert entries_in(source.comments()) == (("a", "win"),)


def test_an_entry_matches_whole_words_and_the_longest_wins():
    italian = reader('# "pari" means even', '# "non è pari" means odd')
    found = [meanings(italian, text) for text in ("È pari", "Non è pari", "È dispari")]
    assert found == [{"even"}, {"odd"}, set()]


def test_an_entry_of_two_sentences_needs_both():
    finnish = reader('# "Oikein! Kiitos pelistä." means win')
    assert meanings(finnish, "Kiitos pelistä.", "Oikein! Kiitos pelistä.") == {"win"}
    assert meanings(finnish, "Kiitos pelistä.", "Hävisit. Kiitos pelistä.") == set()


def test_it_settles_doubtful_english_and_never_overrules_certain_english():
    liar = reader('# "Too high" means too low', '# "High" means too low')
    assert meanings(liar, "High") == {"too low"}
    assert meanings(liar, "Too high") == {"too high"}


def test_a_text_with_two_opposite_meanings_has_neither():
    both = reader('# "suuri" means too high', '# "suuri" means too low')
    assert meanings(both, "suuri") == set()


def test_it_adds_answers_and_cannot_swap_the_usual_ones():
    glossed = reader('# "kyllä" means yes', '# "no" means yes', '# "hard" means easy')
    assert glossed.answers("yes", "") == ["kyllä", "yes", "y", "yeah"]
    assert "hard" not in glossed.answers("easy", "")
