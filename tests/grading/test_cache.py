"""A regrade judges only what has changed."""

import json
import pickle
import random
import zipfile
from contextlib import closing

import pytest

from guesslib.answers.extraction import Candidate
from guesslib.course import check
from guesslib.course.task_loader import load_task
from guesslib.grading import cache, grade_class
from guesslib.grading.reports.output_directory import STORE
from guesslib.runner import limits
from tests.grading.conftest import Remembering
from tests.grading.hand_ins import RIGHT, RIGHT_1, UNSURE, WRONG, contents, lesson, write
from tests.own_exercises import TASK

CLASS = {"a.ipynb": lesson(RIGHT), "b.ipynb": lesson(WRONG), "c.ipynb": lesson(UNSURE)}


@pytest.fixture
def judged(tmp_path, out):
    """Grades, and gives the programs that were sent to be judged."""

    def run(files, **answers):
        sent = set()

        class Noting(Remembering):
            def submit(self, function, *arguments):
                sent.update(answer[1] for answer in arguments if isinstance(answer, tuple))
                return super().submit(answers.get(function.__name__, function), *arguments)

        with Noting(1) as executor:
            grade_class(write(tmp_path / "download", files), out, executor=executor)
        return sent

    return run


def test_only_a_changed_answer_is_judged_again(judged, out):
    assert judged(CLASS) == {RIGHT, WRONG, UNSURE}
    before = contents(out)
    assert judged({}) == set()
    assert contents(out) == before
    assert judged({"b.ipynb": lesson(RIGHT_1)}) == {RIGHT_1}


def test_everything_is_judged_again_by_another_checker(judged):
    judged(CLASS)
    assert judged({}, checker_version=lambda: "another") == {RIGHT, WRONG, UNSURE}


def test_the_checkers_version_follows_its_code_its_data_and_python(tmp_path, monkeypatch):
    package = write(tmp_path / "guesslib", {"a.py": "1", "words/en.toml": "2"})
    monkeypatch.setattr(cache, "PACKAGE", package)
    version = cache.checker_version.__wrapped__
    seen = [version()]
    write(package, {"__pycache__/a.pyc": "3"})
    assert version() == seen[0]
    for change in ({"a.py": "4"}, {"words/en.toml": "5"}, {"words/fi.toml": ""}):
        write(package, change)
        seen.append(version())
    monkeypatch.setattr(cache.sys, "version", "3.99.0")
    assert len({*seen, version()}) == 5


def test_a_task_is_known_by_its_content_wherever_it_lies(tmp_path):
    texts = [TASK, TASK, TASK.replace("type = [3]", "type = [2]")]
    names = []
    for number, text in enumerate(texts):
        task = load_task(write(tmp_path / str(number), {"phase-2a.toml": text}) / "phase-2a.toml")
        stored = cache.Store(tmp_path / "none", "checker", [task])
        names.append(stored.name_for(Candidate("phase-2a", "print()")))
    assert names[0] == names[1] != names[2]


def test_a_time_out_is_never_stored(judged, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr(limits, "SILENT_SECONDS", 0)
        timed_out = check("level-2", RIGHT)
    assert (timed_out.status, timed_out.is_repeatable) == ("unsure", False)
    judged({"a.ipynb": lesson(RIGHT)}, judge_each=lambda answer: [timed_out])
    assert judged({}) == {RIGHT}


def test_damage_anywhere_in_the_store_changes_no_result(judged, out):
    judged(CLASS)
    before = contents(out)
    whole, chance = before[STORE], random.Random(1)
    flipped = [
        whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
        for at in chance.sample(range(len(whole)), 25)
    ]
    for damaged in [b"", b"nonsense", whole[: len(whole) // 2], *flipped]:
        (out / STORE).write_bytes(damaged)
        judged({})
        assert contents(out) == before


def test_a_cache_is_believed_only_for_verdicts_under_their_own_names(judged, out):
    judged(CLASS)
    with zipfile.ZipFile(out / STORE) as archive:
        names = archive.namelist()
        members = [pickle.dumps(names[0]), archive.read(names[0]), json.dumps([names[2], 1])]
    with zipfile.ZipFile(out / STORE, "w") as archive:
        for name, member in zip(names, members, strict=True):
            archive.writestr(name, member)
    assert judged({}) == {RIGHT, WRONG, UNSURE}


@pytest.mark.parametrize("source", [RIGHT, WRONG, UNSURE, "if input():\nprint()\n"])
def test_a_cached_verdict_equals_the_original(tmp_path, source):
    verdict = check("level-2", source)
    with (tmp_path / "cache").open("wb") as stream:
        cache.write_store(stream, [("name", verdict)])
    with closing(cache.Store(tmp_path / "cache", "checker", [])) as store:
        assert repr(store.get("name").moved_down(2)) == repr(verdict.moved_down(2))
