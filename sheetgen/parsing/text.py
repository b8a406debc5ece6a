"""Users' text, made safe to keep and loose to compare."""

import re
import unicodedata

BLANK_MARKS = ("-", "--", "–", "—", "n/a")
_BREAKS = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_SPACES = re.compile("[\t\xa0\u2000-\u200a\u202f\u205f]")
# Control codes, direction overrides and invisible marks: a workbook or a terminal cannot take them as text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_WIDE = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_INNERMOST_BRACKETS = re.compile(r"[(\[{][^(){}\[\]\n]*[)\]}]")
_DEEPEST_BRACKETS = 4
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def clean(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _SPACES.sub(" ", _BREAKS.sub("\n", text))))
    return text.strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def is_blank_mark(text: str) -> bool:
    return text.lower() in BLANK_MARKS


def is_none(text: str) -> bool:
    return text.lower().rstrip(".") in ("none", "(none)", "nil", "null", "na")


def narrow(text: str) -> str:
    """With the wide letters, digits and brackets of an East Asian keyboard made plain, one for one."""
    return text if text.isascii() else text.translate(_WIDE)


def folded(text: str) -> str:
    return narrow(text).casefold()


def outside_brackets(text: str) -> str:
    """With _ for each pair of brackets and all within it, one for one. A pair never spans lines."""
    for _ in range(_DEEPEST_BRACKETS):
        text = _INNERMOST_BRACKETS.sub(lambda pair: "_" * len(pair[0]), text)
    return text


def words(text: str) -> list[str]:
    return _NOT_ALPHANUMERIC.sub(" ", folded(text)).split()


def squash(text: str) -> str:
    """The same for every case, spacing and punctuation of a name."""
    return _NOT_ALPHANUMERIC.sub("", folded(text))
