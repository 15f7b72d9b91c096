"""Read a program's text, however an editor saved it."""

import codecs
import re

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
CODING_LINE = re.compile(rb"(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
# Western words have an accent here and there. Only other alphabets give runs of such bytes.
OTHER_ALPHABET = re.compile(rb"[\x80-\xff]{4}")
CODE_PAGES = [f"cp{page}" for page in (1251, 1253, 1255, 1256, 874, 932, 936, 949, 950, 1252)]
LINE_END = re.compile(r"\r{1,2}\n|\r")
DOS_END_OF_FILE = "\x1a"


def decode_source(data: bytes) -> str:
    """The text of a file, with "\\n" line ends. Any bytes give a text, the same on any computer."""
    text = _decode(data).lstrip("\ufeff").rstrip(DOS_END_OF_FILE)
    return LINE_END.sub("\n", text)


def _decode(data: bytes) -> str:
    if encoding := _marked_encoding(data) or _unmarked_utf16(data):
        return data.decode(encoding, errors="replace")
    # Text that is valid UTF-8 is UTF-8: a coding line outlives the editor that needed it.
    for encoding in ("utf-8", _declared_encoding(data)):
        try:
            text = data.decode(encoding)
            text.encode("utf-8")  # a few codecs can make half characters
        except LookupError, ValueError:
            continue
        return text
    return data.decode(likely_code_page(data), errors="replace")


def _marked_encoding(data: bytes) -> str | None:
    return next((name for mark, name in BYTE_ORDER_MARKS if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    """Code is mostly ASCII, so in UTF-16 every other byte of it is zero."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _declared_encoding(data: bytes) -> str:
    found = CODING_LINE.match(data[:1000])
    return found[1].decode("ascii") if found else "utf-8"


def likely_code_page(data: bytes) -> str:
    if OTHER_ALPHABET.search(data):
        from charset_normalizer import from_bytes

        foreign = b"\n".join(line for line in data.splitlines() if not line.isascii())
        if best := from_bytes(foreign, cp_isolation=CODE_PAGES).best():
            return best.encoding
    return "cp1252"
