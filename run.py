"""Set up the course and open it.

    python3 run.py [OPTIONS]         open JupyterLab; the options are JupyterLab's
    python3 run.py test [OPTIONS]    run the tests; the options are pytest's
    python3 run.py site [OPTIONS]    build the course as a web site in site/, and open it

The first start installs what the course needs into .venv. Your notebooks are in my-work.
"""

# Python 2.7 must be able to read this file, to say that it is too old. So it has no f-strings
# or annotations, and uses only modules that have always been there.
# It has no #! line: on Windows, an older `py` would follow it to the Microsoft Store's stub.
import glob
import hashlib
import json
import os
import shutil
import subprocess
import sys

OLDEST_PYTHON = (3, 14)
WINDOWS = os.name == "nt"
INTERRUPTED = 130

ROOT = os.path.dirname(os.path.realpath(__file__))
WORK = os.path.join(ROOT, "my-work")
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if WINDOWS else VENV + "/bin/python"
STAMP = os.path.join(VENV, "guesslib-setup.json")  # what was installed, and for which folder
LOCK = os.path.join(VENV, "guesslib-setup.lock")
LOG = os.path.join(VENV, "guesslib-setup.log")
UNFINISHED = {"root": None}
SITE = os.path.join(ROOT, "site")
SITE_PORT = "8642"  # always the same, because a browser keeps work apart by port
EXTRAS = {"test": "dev", "site": "site"}  # what a command needs installed, beyond the course
INSTALLING = {None: "JupyterLab and the lessons", "dev": "the test tools", "site": "the site tools"}

TOO_OLD = """This course needs Python {}.{} or newer, and this is Python {}.{}.
Install a newer one from https://www.python.org/downloads/ and run this again with it."""
INCOMPLETE = """{} is missing from {}.
run.py needs the whole course around it. If you downloaded a zip, extract all of it first."""
NOT_OURS = """{} is in the way: it is not a Python environment.
Rename it or move it, then run this again."""
NO_VENV = """Python could not make an environment for the course.
On Debian and Ubuntu that part of Python comes separately:

    sudo apt install python{}.{}-venv

Then run this again."""
NOT_INSTALLED = """The install did not finish. The lines above say why, and there is more in
{}
Most often the internet cannot be reached, or the disk is full. Put that right and run this again.
Your work is safe."""
BUSY = "The course is being set up in another window. Let that finish, then run this again."


class SetupError(Exception):
    """Set-up cannot go on. The message says what to do."""


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(TOO_OLD.format(*(OLDEST_PYTHON + sys.version_info[:2])))
    if arguments[:1] in (["-h"], ["--help"]):
        sys.stdout.write(__doc__)
        return 0
    command = arguments[0] if arguments else None
    try:
        set_up(EXTRAS.get(command))
    except SetupError as error:
        sys.exit("\n{}".format(error))
    except OSError as error:
        sys.exit("\nThe course could not be set up in {}:\n{}".format(ROOT, error))
    except KeyboardInterrupt:
        say("\nSet-up was stopped. Run the same command again when you are ready.")
        return INTERRUPTED
    if command == "test":
        os.chdir(ROOT)
        options = ["--nbval", "--nbval-current-env", "-n", "2", "--dist", "loadfile"]
        return hand_over([PYTHON, "-m", "pytest"] + options + arguments[1:])
    # -P: a learner's own random.py in the current folder must not replace Python's.
    guesslib = [PYTHON, "-P", "-m", "guesslib"]
    if command == "site":
        return hand_over(guesslib + ["site", SITE, "--port", SITE_PORT] + arguments[1:])
    return hand_over(guesslib + ["lab", WORK] + arguments)


def set_up(extra):
    """Bring .venv up to date. When it already is, nothing is written or downloaded."""
    wanted = {"root": ROOT, "requirements": fingerprint()}
    stamp = read_stamp()
    current = all(stamp.get(key) == value for key, value in wanted.items())
    if current and (not extra or stamp.get(extra) or stamp.get("dev")) and has("guesslib"):
        return
    claim_venv()
    with open(LOCK, "a") as lock_file:
        lock(lock_file)
        # An environment holds full paths, so it survives neither a move nor half an install.
        sound = stamp.get("root") == ROOT and has("guesslib")
        users_own = not os.path.exists(STAMP) and has("pip")
        write_stamp(UNFINISHED)
        if not (sound or users_own):
            make_venv()
        if install(extra):
            write_stamp(dict(wanted, dev=extra == "dev", site=extra == "site"))
            return
        if sound:
            write_stamp(stamp)
        elif users_own:
            os.remove(STAMP)
        if extra or not sound:
            raise SetupError(NOT_INSTALLED.format(LOG))
        say("\nThe update did not work, so the course is starting with what it already has.")


def fingerprint():
    digest = hashlib.sha256()
    for name in ("requirements.txt", "pyproject.toml"):
        if not os.path.isfile(os.path.join(ROOT, name)):
            raise SetupError(INCOMPLETE.format(name, ROOT))
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    # Even an editable install copies the JupyterLab extension into the environment.
    extension = os.path.join(glob.escape(ROOT), "guesslib", "notebook", "labextension")
    for path in sorted(glob.glob(os.path.join(extension, "**", "*.js*"), recursive=True)):
        with open(path, "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def read_stamp():
    try:
        with open(STAMP, encoding="utf-8") as file:
            return dict(json.load(file))
    except (OSError, TypeError, ValueError):
        return UNFINISHED


def write_stamp(stamp):
    with open(STAMP, "w", encoding="utf-8") as file:
        json.dump(stamp, file)


def has(package):
    """Whether the environment's Python starts, is new enough, and can find this package."""
    test = (
        "import importlib.util as u, sys; sys.exit(sys.version_info < {} or not u.find_spec({!r}))"
    )
    command = [PYTHON, "-I", "-c", test.format(OLDEST_PYTHON, package)]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def claim_venv():
    """Make sure that .venv is a folder which may be emptied."""
    if not os.path.lexists(VENV):
        os.mkdir(VENV)
    marks = (STAMP, LOCK, os.path.join(VENV, "pyvenv.cfg"))
    if not os.path.isdir(VENV) or (os.listdir(VENV) and not any(map(os.path.exists, marks))):
        raise SetupError(NOT_OURS.format(VENV))


def lock(file):
    """Hold the file until it is closed, or this process ends."""
    try:
        if WINDOWS:
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise SetupError(BUSY)
    except OSError:
        pass  # some network drives have no locks, which is no reason to stop


def make_venv():
    say("Setting up the course. This needs the internet, and takes a few minutes.")
    for entry in list(os.scandir(VENV)):
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry.path)
        elif entry.path not in (STAMP, LOCK):
            os.remove(entry.path)
    # This script may have been started by the very environment that was just emptied.
    python = getattr(sys, "_base_executable", sys.executable)
    if not logged([python, "-m", "venv", VENV]):
        with open(LOG, encoding="utf-8", errors="replace") as log:
            said = log.read()
        if "ensurepip" in said or "No module named venv" in said:
            raise SetupError(NO_VENV.format(*sys.version_info[:2]))
        raise SetupError(NOT_INSTALLED.format(LOG))


def install(extra):
    say("Installing " + INSTALLING[extra])
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--no-user"]
    return logged(pip + (["-e", ".[{}]".format(extra)] if extra else ["-r", "requirements.txt"]))


def logged(command):
    """Run a command with its output in the log, and show the end of that if it fails."""
    with open(LOG, "wb") as log:
        process = subprocess.Popen(command, cwd=ROOT, env=environment(), stdout=log, stderr=log)
        try:
            while not has_ended(process):
                say(".", end="")
        finally:
            process.kill()
            process.wait()
    say("")
    if process.returncode:
        with open(LOG, encoding="ascii", errors="ignore") as log:
            say("".join("    " + line for line in log.readlines()[-12:]), end="")
    return process.returncode == 0


def has_ended(process):
    try:
        process.wait(timeout=2)
    except subprocess.TimeoutExpired:
        return False
    return True


def environment():
    """The user's environment, less what would mix another Python's packages into ours."""
    foreign = ("PYTHONHOME", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if name not in foreign}


def hand_over(command):
    """Become the command, so that Ctrl-C and the exit status are its own."""
    if not WINDOWS:
        os.execve(command[0], command, environment())
    process = subprocess.Popen(command, env=environment())
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # the command got the Ctrl-C too, and is closing


def say(text, end="\n"):
    sys.stdout.write(text + end)
    sys.stdout.flush()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
