"""Zips and folders that are damaged, hostile or too large."""

import errno
import io
import os
import random
import unicodedata
import zipfile

import pytest

from guesslib.answers.limits import MAX_FILE_BYTES, MB
from guesslib.grading import CannotGrade
from guesslib.grading.submissions import file_tree, layout, scanner
from tests.grading.hand_ins import RIGHT, Found, contents, lesson, write, zipped

GOOD = {"a.ipynb": lesson(RIGHT)}


def test_a_zip_writes_nothing_anywhere(tmp_path):
    names = ["../escaped.ipynb", "..\\..\\windows.ipynb", f"{tmp_path}/absolute.ipynb"]
    download = write(tmp_path / "download.zip", GOOD | dict.fromkeys(names, lesson(RIGHT)))
    before = contents(tmp_path.parent)
    assert list(Found(download).level_2.values()) == [RIGHT] * 4
    assert contents(tmp_path.parent).keys() == before.keys()


def test_names_from_a_mac_are_spelt_as_everywhere_else(tmp_path):
    name = unicodedata.normalize("NFD", "Zoë").encode()
    data = zipped({"?????.ipynb": lesson(RIGHT)}).replace(b"?????", name)  # no UTF-8 flag
    (tmp_path / "download.zip").write_bytes(data)
    assert Found(tmp_path / "download.zip").level_2 == {"Zoë": RIGHT}


@pytest.mark.parametrize("name", ["download.zip", "download.tar.gz", "nowhere"])
def test_a_download_that_cannot_be_opened_is_refused(tmp_path, name):
    if name != "nowhere":
        (tmp_path / name).write_bytes(zipped(GOOD)[:-30])
    with pytest.raises(CannotGrade, match=name):
        Found(tmp_path / name)


def test_a_file_past_the_size_limit_is_not_unpacked(found):
    bomb = zipped({"big.ipynb": b" " * (MAX_FILE_BYTES + 1)})
    result = found(GOOD | {"b.zip": bomb, "c/level-2.py": "#" * (MB + 1)})
    assert "larger than the limit of 64 MB" in result.warnings["b"]
    assert "larger than the limit of 1 MB" in result.warnings["c"]
    assert result.level_2["a"] == RIGHT


def test_a_zip_that_lies_about_a_size_is_called_damaged(found):
    data = zipped({"x.ipynb": b" " * 0x123456}).replace(b"\x56\x34\x12\x00", b"\x10\0\0\0")
    assert "damaged" in found(GOOD | {"b.zip": data}).warnings["b"]


def test_a_zip_that_is_damaged_anywhere_spoils_only_its_own_row(found):
    whole, luck, damaged = zipped({"é/a.ipynb": lesson(RIGHT)}), random.Random(0), {}
    for number in range(600):
        data = bytearray(whole)
        for _ in range(2):
            data[luck.randrange(len(data))] = luck.choice([0, 255, luck.randrange(256)])
        damaged[f"{number}.zip"] = bytes(data)
    result = found(GOOD | damaged)
    assert len(result.level_2) == 601
    assert all(source == RIGHT or result.warnings[who] for who, source in result.level_2.items())


def test_endless_names_and_cells_are_cut_short(found):
    cells = b'{"cells": [' + b"{}," * 2_000_000 + b"{}]}"
    result = found({"a.zip": zipped({"a" * 60_000 + ".ipynb": lesson(RIGHT)}), "b.ipynb": cells})
    assert result.level_2 == {"a": RIGHT, "b": ""}
    assert "more than 1,000,000 cells" in result.warnings["b"]


def test_a_password_and_an_unusual_compression_are_named(found):
    locked = bytearray(zipped(GOOD))
    locked[locked.index(b"PK\x01\x02") + 8] |= file_tree.ENCRYPTED
    unusual = bytearray(zipped(GOOD))
    unusual[unusual.index(b"PK\x01\x02") + 10] = zipfile.ZIP_BZIP2
    result = found(GOOD | {"b.zip": bytes(locked), "c.zip": bytes(unusual)})
    assert "password" in result.warnings["b"]
    assert "unzip that first" in result.warnings["c"]


def test_zips_are_opened_only_so_deep(found):
    data = zipped(GOOD)
    for _ in range(scanner.MAX_ZIP_DEPTH - 1):
        data = zipped({"inner.zip": data})
    result = found(GOOD | {"b.zip": data, "c.zip": zipped({"inner.zip": data})})
    assert result.level_2["b"] == RIGHT
    assert "inside 3 other zips" in result.warnings["c"]


@pytest.mark.parametrize("download", ["download", "download.zip"])
def test_folders_are_followed_only_so_deep(tmp_path, download):
    deep = {"b/" + "x/" * 30 + "a.ipynb": lesson(RIGHT)}
    assert "20 folders deep" in Found(write(tmp_path / download, GOOD | deep)).warnings["b"]


def test_one_student_cannot_hand_in_files_without_end(found):
    many = zipped({f"{number}.py": "" for number in range(scanner.MAX_FILES_PER_STUDENT + 1)})
    endless = b"PK\x01\x02" * (file_tree.MAX_ENTRIES_PER_STUDENT + 1)
    result = found(GOOD | {"b.zip": many, "c.zip": endless})
    assert "more than 1,000 notebooks" in result.warnings["b"]
    assert "more than 20,000 files" in result.warnings["c"]


def test_one_student_cannot_hand_in_bytes_without_end(found, monkeypatch):
    monkeypatch.setattr(scanner, "MAX_BYTES_PER_STUDENT", MB)
    large = zipped({f"{number}.py": "#" * 600_000 for number in range(3)})
    assert "more than 1 MB" in found(GOOD | {"b.zip": large}).warnings["b"]


@pytest.mark.parametrize("download", ["download", "download.zip"])
def test_a_class_with_too_many_files_is_refused(tmp_path, download, monkeypatch):
    monkeypatch.setattr(layout, "MAX_SUBMISSIONS", 3)
    with pytest.raises(CannotGrade, match="more than 3 entries"):
        Found(write(tmp_path / download, {f"{number}.ipynb": "" for number in range(4)}))


@pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")
def test_links_and_pipes_are_not_read(tmp_path):
    download = write(tmp_path / "download", GOOD | {"b/": "", "c/": ""})
    (download / "b" / "mine.ipynb").symlink_to("../a.ipynb")
    os.mkfifo(download / "c" / "pipe.ipynb")
    link, data = zipfile.ZipInfo("mine.ipynb"), io.BytesIO()
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(link, "../a.ipynb")
    result = Found(write(download, {"d.zip": data.getvalue()}))
    assert result.level_2 == {"a": RIGHT, "b": "", "c": "", "d": ""}
    assert "link" in result.warnings["b"] and "link" in result.warnings["d"]
    assert "not an ordinary file" in result.warnings["c"]


@pytest.mark.parametrize("download", ["download", "download.zip"])
def test_one_students_many_files_do_not_stop_the_class(tmp_path, download, monkeypatch):
    monkeypatch.setattr(layout, "MAX_SUBMISSIONS", 10)
    monkeypatch.setattr(scanner, "MAX_ENTRIES_PER_STUDENT", 10)
    many_files = {f"b/{number}.txt": "" for number in range(50)}
    result = Found(write(tmp_path / download, GOOD | many_files))
    assert result.level_2["a"] == RIGHT
    assert "more than 10 files" in result.warnings["b"]


def test_running_out_of_descriptors_is_no_missing_answer(found, monkeypatch):
    def fail_to_open(path, *arguments):
        raise OSError(errno.EMFILE, "Too many open files")

    found(GOOD)
    monkeypatch.setattr(file_tree.Path, "open", fail_to_open)
    with pytest.raises(OSError, match="Too many open files"):
        found({})
