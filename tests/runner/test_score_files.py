"""A score file in the game's own folder works, however it is written."""

import sys

import pytest

from guesslib.runner import Program
from guesslib.runner.model import Script

OPENING = """\
import os, pathlib, shutil, sys, tempfile
assert os.listdir() == []
best = pathlib.Path("best")
"""
SAVED = "best.write_text('7')\n"
ANYWHERE = {
    "json": "import json\njson.dump(7, open(best, 'w'))\nprint(json.load(open(best)))",
    "pickle": """
import datetime, pickle
now = datetime.datetime.now()
best.write_bytes(pickle.dumps([7, now, now.date(), datetime.date.today(), datetime.datetime.min]))
print(pickle.loads(best.read_bytes())[0])""",
    "csv": """
import csv
with open(best, "a", newline="") as file:
    csv.writer(file).writerow([7])
print(*next(csv.reader(open(best))))""",
    "shelve": """
import shelve
with shelve.open("best") as scores:
    scores["easy"] = 7
print(shelve.open("best", writeback=True)["easy"])""",
    "dbm": """
import dbm
with dbm.open("best scores", "c") as scores:
    scores["easy"] = "7"
print(int(dbm.open("best scores")["easy"]))""",
    "sqlite3": """
import sqlite3
with sqlite3.connect(best) as scores:
    scores.execute("pragma journal_mode = wal")
    scores.execute("create table best as select 7")
scores.execute("vacuum")
again = sqlite3.connect(best.absolute().as_uri() + "?mode=ro", uri=True)
print(*again.execute("select * from best").fetchone())""",
    "replace": """
for _ in range(150):
    with tempfile.NamedTemporaryFile("w", dir=".", delete=False) as file:
        file.write("7")
        file.flush()
        os.fsync(file.fileno())
    os.replace(file.name, best)
print(best.read_text())""",
    "temporary": """
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+", dir=folder) as file:
    file.write("7")
    file.seek(0)
    print(file.read())""",
    "logging": """
import logging.handlers
logging.basicConfig(filename=best, format="%(message)s")
logging.root.addHandler(logging.handlers.RotatingFileHandler("log", maxBytes=1, backupCount=1))
logging.warning(7)
print(int(best.read_text()))""",
    "configparser": """
import configparser
scores = configparser.ConfigParser({"easy": 7})
scores.write(open(best, "w"))
scores.read(best)
print(scores["DEFAULT"]["easy"])""",
    "folders": """
os.makedirs(os.path.join(sys.path[0], "data", "scores"), exist_ok=True)
pathlib.Path("data/scores/best").write_text("7")
shutil.copytree("data", "backup")
shutil.rmtree("data")
shutil.move("backup/scores/best", ".")
print(best.read_text())""",
    "copies": SAVED + "shutil.copy(best, 'a')\nshutil.copy2('a', 'b')\nprint(open('b').read())",
    "details": """
best.touch()
os.umask(0o077), os.chmod(best, 0o600), os.utime(best), os.utime(best, (0, 0))
print(7 + best.stat().st_size)""",
    "truncate": "best.write_text('78')\nos.truncate(best, 1)\nprint(best.read_text())",
    "mmap": """
import mmap
best.write_text("0")
with open(best, "r+b") as file, mmap.mmap(file.fileno(), 0) as view:
    view[:] = b"7"
    view.flush()
print(best.read_text())""",
    "archives": """
import gzip, tarfile, zipfile
with gzip.open(best, "wt") as file:
    file.write("7")
with tarfile.open("a.tar", "w") as tar, zipfile.ZipFile("a.zip", "w") as archive:
    tar.add(best), archive.write(best)
print(gzip.open(best, "rt").read())""",
    "fileinput": """
import fileinput
best.write_text("8")
for line in fileinput.input(best, inplace=True):
    print(int(line) - 1)
print(int(best.read_text()))""",
    "Path.copy": SAVED + "print(best.copy('a', preserve_metadata=True).read_text())",
}
ON_UNIX = {
    "locks": """
import fcntl
with open(best, "w") as file:
    fcntl.flock(file, fcntl.LOCK_EX), fcntl.lockf(file, fcntl.LOCK_EX)
    os.fchmod(file.fileno(), 0o600), os.chown(best, os.getuid(), os.getgid())
    print(7, file=file)
os.fsync(os.open(".", os.O_RDONLY))
print(int(best.read_text()))""",
}
NOT_IN_PYODIDE = {"shelve", "dbm"}
WAYS = ANYWHERE | (ON_UNIX if sys.platform != "win32" else {})


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("sandbox", ["default", "webassembly"])
def test_a_score_is_saved_and_read_back_in_every_run(way, sandbox, request):
    if sandbox == "webassembly":
        if way in NOT_IN_PYODIDE:
            pytest.skip("Pyodide lacks the module")
        request.getfixturevalue(sandbox)
    with Program(OPENING + WAYS[way]) as program:
        for transcript in program.run_all([Script(luck=0.5)] * 2):
            assert transcript.ending.kind == "finished", transcript.ending
            assert transcript.screens == ("7\n",)
