"""Reads who handed a file in, and when, from the name that a learning platform gave it."""

import re
from collections import ChainMap, Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, takewhile
from typing import Any, Literal

from guesslib.answers.limits import MB, Unreadable
from guesslib.encoding import decode_source
from guesslib.grading import CannotGrade
from guesslib.grading.lms.canvas import CanvasName, is_one_user, parse_canvas_name
from guesslib.grading.submissions.file_tree import File, Node

System = Literal[
    "Canvas",
    "anonymous Canvas",
    "Moodle",
    "Moodle team",
    "Blackboard",
    "Brightspace",
    "Gradescope",
    "plain",
]

# Canvas's other names cannot be read by one pattern: see canvas.py.
PATTERNS: dict[System, re.Pattern[str]] = {
    "Moodle": re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"),
    "Blackboard": re.compile(  # the word before the time is "attempt", in the course's language
        r"(?P<id>[^_]*_.+?)_[^_\d]+_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
    ),
    "Brightspace": re.compile(
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<when>(?:(?! - ).)*?\d{4}(?:(?! - ).)*)"
        r"(?: - (?P<file>.+))?"
    ),
    "Gradescope": re.compile(r"(?P<id>submission_(?P<order>\d+))"),
    "anonymous Canvas": re.compile(
        r"(?P<late>LATE_)?(?P<name>anon)(?P<late2>_LATE)?_(?P<id>[A-Za-z\d]+)"
        r"_(?:(?P<order>\d+)_(?P<file>.+)|(?:text|link)\.html)"
    ),
}
# Nothing in a Moodle download says that its numbers are groups', so their names have to tell.
TEAM = re.compile(
    r"(?<![^\W\d_])(groups?|groupe|gruppe|grupp?[oa]?|groep|skupina|ryhmä|csoport|группа|teams?"
    r"|[eé]quip[eoa]|squad|pair|table|lab)(?![^\W\d_])|小组|グループ",
    re.IGNORECASE,
)
NO_SURNAME = re.compile(r"(?:[Tt]he )?[A-Za-zÀ-ӿ]+ ?\d*")  # Moodle gives a person two names
LATE = "Canvas marks this hand-in as late."
GRADESCOPE_METADATA = "submission_metadata.yml"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
BRIGHTSPACE_DATE = re.compile(
    r"(?:(?P<day>\d\d?) )?(?P<month>[a-z]{3})[a-z]*\.?(?: (?P<day2>\d\d?))?,? (?P<year>\d{4}) "
    r"(?P<hour>\d\d?)[:_ ]?(?P<minute>\d\d)\s?(?P<half>[ap]m)?"
)


@dataclass(frozen=True, slots=True)
class SubmittedFile:
    """One file or folder of a download, and whose it is."""

    system: System
    id: str
    name: str
    node: Node  # under the name that the student gave it
    attempt: str = ""  # the same for all the files of one attempt, where the system tells
    order: float = 0  # greater is later
    note: str = ""
    team: str = ""  # the same for each member of a group
    reply_as: str = ""  # the path under which the platform's bulk upload takes feedback on it
    is_receipt: bool = False  # Blackboard's own record of an attempt


def has_platform_name(node: Node) -> bool:
    return bool(_parse_name(node))


def has_certain_platform_name(node: Node) -> bool:
    """A learner's own submission_1 or level_2_3_final.py only looks like a platform's name."""
    parsed = parse_canvas_name(node.name) if isinstance(node, File) else None
    if parsed and parsed.has_real_ids:
        return True
    return bool(_parse_name(node).keys() - {"Canvas", "Gradescope"})


def count_senders(nodes: Iterable[Node]) -> int:
    """Return a lower bound on the number of people that a platform's names refer to."""
    files = [next(iter(parses.values())) for node in nodes if (parses := _parse_name(node))]
    canvas_files = [file for file in files if file.system == "Canvas"]
    canvas_count = min(len({f.name for f in canvas_files}), len({f.id for f in canvas_files}))
    return canvas_count + len({file.id for file in files if file.system != "Canvas"})


def parse_submitted_files(
    listings: Sequence[Sequence[Node]], canvas_ids: Container[str] = ()
) -> tuple[list[SubmittedFile], list[Node]]:
    """Return the nodes that a platform named, and the rest. Each listing is one download's.

    A student's own file name can make the whole name fit a second platform's pattern. It is then
    read as from the platform that fits the most names in the class.
    """
    parses = [[_parse_name(node, canvas_ids) for node in nodes] for nodes in listings]
    lookalike_ids = _find_canvas_lookalikes(listings, canvas_ids)
    for options in chain.from_iterable(parses):
        if "Canvas" in options and options["Canvas"].id in lookalike_ids:
            del options["Canvas"]
    votes = Counter(system for options in chain.from_iterable(parses) for system in options)
    submitters = [_submitters(nodes) for nodes in listings]
    files: list[SubmittedFile] = []
    other_nodes = []
    for nodes, listing_parses, listed in zip(listings, parses, submitters, strict=True):
        metadata = ChainMap(listed, *filter(None, submitters))
        for node, options in zip(nodes, listing_parses, strict=True):
            if options:
                files += _with_submitters(options[max(options, key=votes.__getitem__)], metadata)
            elif node.name != GRADESCOPE_METADATA:
                other_nodes.append(node)
    return _with_teams(_with_usernames(files)), other_nodes


def _parse_name(node: Node, canvas_ids: Container[str] = ()) -> dict[System, SubmittedFile]:
    """Parse the node's name for each platform that could have made it, the likeliest first."""
    parses = {
        system: _make_submitted_file(node, system, match.groupdict(""))
        for system, pattern in PATTERNS.items()
        if isinstance(node, File) or not system.endswith("Canvas")
        if (match := pattern.fullmatch(node.name))
    }
    if isinstance(node, File) and (parsed := parse_canvas_name(node.name, canvas_ids)):
        parses["Canvas"] = _from_canvas(node, parsed)
    return parses


def _find_canvas_lookalikes(
    listings: Sequence[Sequence[Node]], canvas_ids: Container[str]
) -> set[str]:
    """Return the numbers that stand where a user ID would, in several people's file names."""
    names_by_user = defaultdict(list)
    lookalike_ids = set()
    for nodes in listings:
        senders: dict[tuple[int, int], str] = {}
        for node in nodes:
            if parsed := isinstance(node, File) and parse_canvas_name(node.name, canvas_ids):
                names_by_user[parsed.user].append(parsed)
                if senders.setdefault((parsed.user, parsed.file), parsed.name) != parsed.name:
                    lookalike_ids.add(parsed.user)
    lookalike_ids |= {user for user, names in names_by_user.items() if not is_one_user(names)}
    return set(map(str, lookalike_ids))


def _from_canvas(file: File, parts: CanvasName) -> SubmittedFile:
    file = replace(file, name=parts.original or file.name)
    user, note = str(parts.user), LATE if parts.is_late else ""
    delivery = SubmittedFile("Canvas", user, parts.name or user, file, order=parts.file, note=note)
    if not (parts.file and (file.is_notebook or file.is_script or file.is_zip)):
        return delivery
    # Canvas takes the first two numbers between underscores for the IDs, and skips a "_link".
    name = re.sub(r"[\d_.]", "", parts.name) or "student"
    original = re.sub(r"_(?=link)", "_-", f"_{parts.original}")
    return replace(delivery, reply_as=f"{name}_{user}_{parts.file}{original}")


def _make_submitted_file(node: Node, system: System, parts: dict[str, str]) -> SubmittedFile:
    when = parts.get("when", "")
    order: float = int((parts.get("order") or "0")[:18])
    if system == "Blackboard":
        order = int(when.replace("-", ""))
    elif system == "Brightspace":
        order = _brightspace_time(when)
    attempt = parts["id"] if system == "Gradescope" else when
    late = LATE if parts.get("late") or parts.get("late2") else ""
    reply_as = ""
    if system == "Brightspace":
        reply_as = f"{node.name.removesuffix(' - ' + parts['file'])}/feedback.html"
    elif system == "Moodle":  # it takes what follows the first underscore for the number
        name = parts["name"].replace("_", " ")
        reply_as = f"{name}_{parts['id']}_assignsubmission_file_/feedback.html"
    if isinstance(node, File):
        node = replace(node, name=parts.get("file") or node.name)
    id = parts["id"] or parts["name"]  # Moodle's default group has no number
    is_receipt = system == "Blackboard" and not parts["file"]
    name = parts.get("name") or id
    return SubmittedFile(system, id, name, node, attempt, order, late, "", reply_as, is_receipt)


def _with_teams(deliveries: list[SubmittedFile]) -> list[SubmittedFile]:
    """In a team assignment, every number is a group's, and may be some participant's as well."""
    moodle = [one for one in deliveries if one.system == "Moodle"]
    names = {file.name.removesuffix(f" {file.id}") for file in moodle}  # "Participant 501"
    are_nicknames = len(names) > 1 and all(NO_SURNAME.fullmatch(name) for name in names)
    if not (are_nicknames or any(TEAM.search(one.name) or not one.id.isdigit() for one in moodle)):
        return deliveries
    return [
        replace(one, system="Moodle team") if one.system == "Moodle" else one for one in deliveries
    ]


def _brightspace_time(text: str) -> float:
    """Minutes on some scale, or 0. strptime would read "112 PM" as 11:02, and follow the locale."""
    date = BRIGHTSPACE_DATE.fullmatch(text.lower().strip())
    if date is None:
        return 0
    hour = int(date["hour"])
    if date["half"]:
        hour = hour % 12 + (12 if date["half"] == "pm" else 0)
    try:
        month, day = MONTHS.index(date["month"]) + 1, int(date["day"] or date["day2"] or 0)
        moment = datetime(int(date["year"]), month, day, hour, int(date["minute"]))
    except ValueError:
        return 0
    return (moment - datetime.min).total_seconds() / 60


def _with_usernames(deliveries: list[SubmittedFile]) -> list[SubmittedFile]:
    """Blackboard joins the assignment and the username with "_", and either may hold one too."""
    blackboard = [one for one in deliveries if one.system == "Blackboard"]
    columns = zip(*(file.id.split("_")[:-1] for file in blackboard), strict=False)
    shared_words = takewhile(lambda words: len(set(words)) == 1, columns)
    assignment = "".join(f"{words[0]}_" for words in shared_words)
    on_receipts = {
        one.id: person
        for one in blackboard
        if (person := _on_receipt(one)) and one.id.endswith(f"_{person[0]}")
    }
    certain = {id.removesuffix(username) for id, (username, _) in on_receipts.items()}
    people = {}
    for one in blackboard:
        prefix = max(filter(one.id.startswith, certain), key=len, default=assignment)
        people[one.id] = on_receipts.get(one.id, (one.id.removeprefix(prefix),) * 2)
    return [
        replace(one, id=people[one.id][0], name=people[one.id][1])
        if one.system == "Blackboard"
        else one
        for one in deliveries
    ]


def _on_receipt(delivery: SubmittedFile) -> tuple[str, str] | None:
    """The username and the name in the .txt that Blackboard adds to each attempt."""
    file = delivery.node
    if not isinstance(file, File) or not delivery.is_receipt:
        return None
    try:
        line = re.match(r"\w+\s?: (.{1,200}) \((\S+)\)", decode_source(file.read(1 * MB)))
    except Unreadable:
        return None
    return (line[2], line[1]) if line else None


def _submitters(nodes: Sequence[Node]) -> dict[str, Any]:
    files = (node for node in nodes if isinstance(node, File))
    return next((_read_yaml(file) for file in files if file.name == GRADESCOPE_METADATA), {})


def _with_submitters(one: SubmittedFile, submissions: Mapping[str, Any]) -> Iterator[SubmittedFile]:
    """One delivery for each member of a Gradescope submission's group."""
    if one.system != "Gradescope" or not submissions:
        yield one
        return
    match submissions.get(one.id):
        case {":submitters": list(group)} if group and all(isinstance(p, dict) for p in group):
            names = [_field(person, ":name") or one.id for person in group]
            note = f"A group's hand-in: {', '.join(names)}." if len(group) > 1 else ""
            for person, name in zip(group, names, strict=True):
                known_as = _field(person, ":sid") or _field(person, ":email") or one.id
                yield replace(one, id=known_as, name=name, note=note, team=one.id)
        case _:
            yield replace(one, note=f"{GRADESCOPE_METADATA} does not say whose this is.")


def _field(person: dict[str, Any], key: str) -> str:
    value = person.get(key)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _read_yaml(file: File) -> dict[str, Any]:
    import yaml

    try:
        # The base loader builds only text, lists and dicts, so an ID keeps its leading zeros.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        content = yaml.load(decode_source(file.read()), loader)
    except (yaml.YAMLError, RecursionError, Unreadable) as error:
        raise CannotGrade(
            f"{file.name} cannot be read, and it names the students: {error}"
        ) from None
    return content if isinstance(content, dict) else {}
