"""A number as its cell shows it: 25%, 66.7 kg, 12 Feb 2026. Rare formats show the plain number."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from sheetgen.formula.values import Number, Value, as_text
from sheetgen.parsing.cells import Date, Formatted
from sheetgen.parsing.text import clean

DAY_ZERO = datetime(1899, 12, 30)
DAYS_TO_1904 = 1462  # from which some workbooks count their days
PLAIN_DATE = "yyyy-mm-dd"  # also where the file leaves the order of day and month to the reader's computer
# The formats that a file names by number alone.
BUILT_IN = {
    "1": "0",
    "2": "0.00",
    "9": "0%",
    "10": "0.00%",
    "12": "# ?/?",
    "13": "# ??/??",
    "15": "d-mmm-yy",
    "16": "d-mmm",
    "17": "mmm-yy",
    "18": "h:mm AM/PM",
    "19": "h:mm:ss AM/PM",
    "20": "h:mm",
    "21": "h:mm:ss",
    "22": f"{PLAIN_DATE} h:mm",
    "45": "mm:ss",
    "46": "[h]:mm:ss",
    "47": "mm:ss",
    **dict.fromkeys(["3", "37", "38"], "#,##0"),
    **dict.fromkeys(["4", "39", "40"], "#,##0.00"),
    **dict.fromkeys(map(str, [14, *range(27, 37), *range(50, 59)]), PLAIN_DATE),
}
_LONGEST_CODE = 255
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^]]*\]|general|am/pm|(?:# )?\?+/\?+|\.?[0#?][0#?,.]*|y+|m+|d+|h+|s+|.', re.IGNORECASE
)
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|\[h+\]", re.IGNORECASE)
_DIGITS = re.compile(r"\.?[0#?].*|general", re.IGNORECASE)
_EVERY_DIGIT = Context(prec=1000, rounding=ROUND_HALF_UP)


@lru_cache(1000)
def _sections(code: str) -> list[list[str]]:
    """The tokens for numbers above, below and at zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


@lru_cache(1000)
def is_date(code: str) -> bool:
    tokens = _sections(code)[0]
    return any(map(_DATE_PART.fullmatch, tokens)) and not any(token[0] in "0#?" for token in tokens)


def has_day(code: str) -> bool:
    return any(token[0] in "dDyY" for token in _sections(code)[0])


def as_shown(value: Value, code: str | None) -> Value:
    """The value itself, unless its cell shows it in some other way."""
    if isinstance(value, str) or (isinstance(value, int) and not code):
        return value
    text = formatted(value, code or "General")
    return value if text == as_text(value) else text


def formatted(number: Number, code: str) -> Formatted:
    try:
        text = _date(number, _sections(code)[0]) if is_date(code) else _number(number, _sections(code))
    except OverflowError:
        text = ""
    return (Date if is_date(code) else Formatted)(clean(text) or as_text(number), number, code)


def _number(number: Number, sections: list[list[str]]) -> str:
    at = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    tokens = sections[at]
    conditional = any(token[:2] in ("[<", "[>", "[=") for token in sections[0])
    if conditional or len(list(filter(_DIGITS.fullmatch, tokens))) > 1:
        return ""
    size = abs(Fraction(number)) * 100 ** tokens.count("%")
    text = "".join(_digits(size, token) if _DIGITS.fullmatch(token) else _literal(token) for token in tokens)
    return f"-{text}" if number < 0 and at == 0 and text else text


def _digits(size: Fraction, pattern: str) -> str:
    if pattern.lower() == "general":
        return str(size) if size.denominator == 1 else f"{float(size):.10g}"
    if "/" in pattern:
        near = size.limit_denominator(10 ** len(pattern.partition("/")[2]) - 1)
        whole, part = divmod(near, 1) if pattern[0] == "#" else (0, near)
        return " ".join(str(piece) for piece in (whole, part) if piece) or "0"
    bare = pattern.rstrip(",")
    size /= 1000 ** (len(pattern) - len(bare))
    before, point, after = bare.partition(".")
    rounded = _EVERY_DIGIT.quantize(Decimal(repr(float(size))), Decimal(10) ** -len(after))
    units, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.lstrip("0").zfill(before.count("0")) + (point + decimals if decimals else "")


def _date(number: Number, tokens: list[str]) -> str:
    if number < 0:
        return ""
    when = DAY_ZERO + timedelta(seconds=round(number * 86_400))
    parts = [token.lower() for token in tokens]
    hour = (when.hour - 1) % 12 + 1 if "am/pm" in parts else when.hour
    figures = {"d": when.day, "m": when.month, "h": hour, "s": when.second, "[": int(number * 24)}
    words = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/p": "%p"}
    units = "".join(part.strip("[")[0] for part in parts if _DATE_PART.fullmatch(part))
    text, seen = "", 0
    for token, part in zip(tokens, parts, strict=True):
        if part == "am/pm" or _DATE_PART.fullmatch(part):
            # An m means minutes after hours or before seconds.
            minutes = part[0] == "m" and (units[:seen].endswith("h") or units[seen:].startswith("ms"))
            if word := words.get(part[:4], "%Y" if part[0] == "y" else ""):
                text += when.strftime(word)
            else:
                text += str(when.minute if minutes else figures[part[0]]).zfill(len(part.strip("[]")))
            seen += part != "am/pm"
        else:
            text += _literal(token)
    return text


def _literal(token: str) -> str:
    """Colours and padding show nothing, and `[$€-407]` shows its currency."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*@" else token.strip('"') if token[0] == '"' else token[-1]
