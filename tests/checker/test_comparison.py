from guesslib.checker.comparison import distinctive, follows, masked


def test_masking_hides_numbers_plurals_and_rows_of_symbols():
    assert masked("3 tries left ❤ ❤ ❤") == masked("One try left ❤")
    assert masked("Wrong ⬆") != masked("Wrong ⬇")


def test_a_distinctive_sentence_is_in_every_case_and_in_no_control():
    cases = ["Miss 1. Odd. Brr.", "Miss 2. Odd."]
    assert distinctive(cases, ["Miss 3. Even."]) == ["Odd."]
    assert distinctive(cases, ["Even.", "Odd."]) == ["Miss 1."]


def test_a_sentence_said_once_more_is_distinctive():
    assert distinctive(["Wrong. Wrong."], ["Wrong."]) == ["Wrong."]


def test_follows_gives_the_gap_that_every_game_shows():
    assert follows([(37, 1), (37, 4), (6, 37)], [2, 5, 7]) == {-1}
    assert follows([(37,), (37,)], [2, 5]) == set()
