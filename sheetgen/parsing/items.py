"""One item of a list: its name, and its count and wate or its rank."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sheetgen.formula.values import Number, exact
from sheetgen.parsing.numbers import plain_number
from sheetgen.parsing.text import narrow, words

HIGHEST_RANK = 20  # a greater number is part of the name, as in Area 51

_KILOS = {
    r"kgs?|kilos?|kilogram(?:me)?s?|кг": Fraction(1),
    r"(?-i:g)|gms?|gram(?:me)?s?": Fraction("0.001"),
    r"lbs?|pounds?": Fraction("0.45"),
    r"oz|ounces?": Fraction("0.028"),
    r"tons?|tonnes?": Fraction(1000),
}
_AMOUNT = r"(?:[0-9]{1,3} )?[0-9]{1,2}/[1-9][0-9]?|[0-9]{0,3} ?[½¼¾⅓]|[0-9.,]{0,11}[0-9]"
WATE = rf"(?<![0-9])(?P<amount>(?![ ,])(?:{_AMOUNT})) ?(?P<unit>{'|'.join(_KILOS)})\b"
_EACH = r" ?(?:/ ?)?\b(?:each|ea|apiece|per \w+)\b\.?"
# A wate that ends its phrase, with any count that stands beside it: 3 x 1 kg, 1 kg each, 3 kg total.
_COUNTED_WATE = re.compile(
    rf"(?:(?<![\w.,])(?P<count>[0-9]{{1,6}}) ?[x×*@] ?)?(?P<at>@ ?|\beach )?(?:~ ?|\babout )?{WATE}\.?"
    rf"(?:(?P<each>{_EACH})|(?P<total> (?:in )?(?:total|all))| ?[x×*] ?(?P<times>[0-9]{{1,6}})\b)?"
    r"(?= ?(?:[,;:()\[\]]|$)| [-–] | of )",
    re.I,
)
# Any mention of a wate, whether or not it can be read.
_MENTION = re.compile(
    rf"{WATE}|\b(?:kgs?|kilos?|lbs?)\b"
    r"|(?:[0-9] ?(?:stones?|st|k)|\b(?:wt|wate|weight)\W{0,2}[0-9.]+)(?=\))",
    re.I,
)
# The 5 kg of a 5 kg bag says what the thing is.
_DESCRIBING_WATE = re.compile(rf"{WATE}(?= (?!and\b|plus\b|more\b|extra\b)(?-i:[a-z]))", re.I)
_LAST_WATE = re.compile(rf"{WATE}[)\]]?$", re.I)
# What comes before the 3 kg of 2-3 kg, or of a negative wate.
_PART_OF_A_FIGURE = re.compile(r"(?:[0-9](?:[-–/+]| to | or )|\([0-9.]+ [-–+] |[ (\[][-−])$")
_HOLDS = r"holds?|carr(?:y|ies)|lifts?|supports?|rated|breaks|up to|capacity|cap\.|max|maximum|limit"
_CAPACITY = re.compile(
    rf"\b(?:{_HOLDS})(?:[ .:]|to|up|of|at|for|about|load|wate|weight){{0,8}}[0-9.,]{{1,12}} ?[a-z]+"
    rf"|[0-9.,]{{1,12}} ?[a-z]+ (?:{_HOLDS}|test|draw)\b",
    re.I,
)
_TOTAL_WORDS = {"total", "subtotal", "sum", "wate", "weight", "carried", "carrying", "load", "encumbrance"}
# x3, 3x and 3 x, but not the 2 x 4 of a plank.
_COUNT = re.compile(
    r"(?:(?<![\w-])x|(?<![0-9])[×*]|(?<![0-9]) [x×*] )([0-9]{1,3},[0-9]{3}|[0-9]{1,6})(?![\w-]|[.,][0-9])"
    r"|(?<![\w.,-])([0-9]{1,6})(?:[x×](?![\w-])| [x×] (?![0-9])|(?-i:[x×](?=[A-Z])))",
    re.I,
)
# Beside "each", a plain number is a count too.
_PLAIN_COUNT = re.compile(r"^([0-9]{1,6}) (?!(?:m|ft|feet|hex\w*)\b)|(?<=[ (\[])([0-9]{1,6})(?=[)\]]?$)")
_FIGURE = re.compile(rf"(?:[0-9]+ ?[x×] ?)?{WATE}(?:{_EACH})?\.?|[x×] ?[0-9]+|rank [0-9]+", re.I)

ROMAN_RANKS = {"II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6, "VII": 7, "VIII": 8, "IX": 9}
_RANK_WORD = r"(?:ranks?|level|lvl?)\.?"
# A number at the end, or before a last note: Repair-2, Repair (rank 2), Repair II (guns).
_RANK = re.compile(
    rf"(?:(?<=[-–—:=( \[])(?:{_RANK_WORD}:? ?|[x×+r] ?)?|[×+])"
    rf"(?:(?P<number>[1-9][0-9]?)(?: ?(?:{_RANK_WORD}|[x×]))?|(?P<roman>(?-i:{'|'.join(ROMAN_RANKS)})))"
    r"(?=[)\]]?\.?(?: ?\([^()0-9]*\))?$)",
    re.I,
)


class Item(NamedTuple):
    name: str
    count: int | None = None  # type: ignore[assignment]
    wate: Number | None = None  # of one, in kg

    @property
    def total_wate(self) -> Number | None:
        return None if self.wate is None else exact(self.wate * (1 if self.count is None else self.count))

    @property
    def mentions_wate(self) -> bool:
        """Its name still has a wate, which is not counted."""
        return bool(_MENTION.search(self._unexplained_name))

    @property
    def may_weigh_more(self) -> bool:
        """Its name has a second count, or a wate that is neither a capacity nor the list's total."""
        name = self._unexplained_name
        if self.wate and self.count != 1 and (_COUNT.search(name) or re.match("[0-9]+ [x×] ", name)):
            return True
        return bool(_MENTION.search(_CAPACITY.sub("", name))) and not _is_total(name)

    @property
    def _unexplained_name(self) -> str:
        """Where it has a wate of its own, its name less a wate that only describes it or repeats that."""
        name = narrow(self.name)
        if self.wate is None:
            return name
        name = _DESCRIBING_WATE.sub("", name)
        last = _LAST_WATE.search(name)
        if last and _kilos(last) == self.wate:
            return name[: last.start()]
        return name


@lru_cache(4096)  # each item is read when it is checked, and again when it is weighed
def read_item(text: str) -> Item:
    """Only an x or `each` multiplies a wate. What is not read stays in the name."""
    name, count, wate = text, None, None
    if found := _own_wate(narrow(text)):
        name, count = _without(text, found), found["count"] or found["times"]
        wate = _kilos(found)
    if count is None:
        counts = list(_COUNT.finditer(narrow(name)))
        if found and (found["each"] or found["at"]):
            counts = counts or list(_PLAIN_COUNT.finditer(narrow(name)))
            if not counts:
                return Item(text)
        if counts and (found or counts[-1][0] != name):
            name, count = _without(name, counts[-1]), (counts[-1][1] or counts[-1][2]).replace(",", "")
    if found and wate and found["total"] and count and int(count):
        wate = exact(Fraction(wate) / int(count))
    return Item(name, None if count is None else int(count), wate)


def item_text(item: Item) -> str:
    """As in `Torch x3 (1 kg)`, which `read_item` reads as this item again."""
    count = 1 if item.count is None and item.wate is not None and _COUNT.search(item.name) else item.count
    kilos = "" if item.wate is None else f" ({float(item.wate):.6f}".rstrip("0").rstrip(".") + " kg)"
    return f"{item.name}{'' if count is None else f' x{count}'}{kilos}".strip()


def read_rank(text: str) -> tuple[str, int]:
    """The name and rank of an interest or an expertise. With no rank it is 1."""
    plain = narrow(text)
    if found := _RANK.search(plain) or _COUNT.match(plain):
        figure = next(filter(None, found.groups()))
        rank = ROMAN_RANKS.get(figure) or int(figure.replace(",", ""))
        if 0 < rank <= HIGHEST_RANK and (name := _without(text, found)):
            return name, rank
    return text, 1


def has_roman_rank(text: str) -> bool:
    """Whether its rank is a bare numeral, which may instead be part of its name, as in Henry V."""
    return text.rpartition(" ")[2] in ROMAN_RANKS and read_rank(text)[1] > 1


def rank_text(name: str, rank: int) -> str:
    """As the workbook's formulas read it."""
    return name if rank == 1 and read_rank(name) == (name, 1) else f"{name}-{rank}"


def is_figure(text: str) -> bool:
    """A wate, count or rank with no name, which so belongs to the item before it."""
    return bool(_FIGURE.fullmatch(text.strip()))


def _kilos(wate: re.Match[str]) -> Number:
    per_unit = next(kilos for unit, kilos in _KILOS.items() if re.fullmatch(unit, wate["unit"], re.I))
    return exact((plain_number(wate["amount"]) or 0) * per_unit)


def _own_wate(text: str) -> re.Match[str] | None:
    """The last wate that has brackets to itself, or else the only one."""
    if _is_total(text):
        return None
    text = _CAPACITY.sub(lambda capacity: "_" * len(capacity[0]), text)
    wates = [
        found
        for found in _COUNTED_WATE.finditer(text)
        if plain_number(found["amount"]) is not None
        and not _PART_OF_A_FIGURE.search(text[: found.start("amount")][-8:])
        and not re.match(r"[0-9] [0-9]{3}\b", text[max(0, found.start("amount") - 2) :])
    ]
    bracketed = [found for found in wates if _fills_brackets(text, *found.span())]
    if bracketed:
        return bracketed[-1]
    return wates[0] if len(wates) == len(_MENTION.findall(text)) == 1 else None


def _is_total(text: str) -> bool:
    label = set(words(_MENTION.sub("", text)))
    return bool(label & _TOTAL_WORDS) and label - {"gear", "equipment", "grand"} <= _TOTAL_WORDS


def _fills_brackets(text: str, start: int, end: int) -> bool:
    return narrow(text[:start].rstrip()[-1:] + text[end:].lstrip()[:1]) in ("()", "[]")


def _without(text: str, found: re.Match[str]) -> str:
    """The text, less this figure and the punctuation that set it apart."""
    before, after = text[: found.start()], text[found.end() :]
    if _fills_brackets(text, *found.span()):
        before, after = before.rstrip()[:-1], after.lstrip()[1:]
    else:
        before = before.rstrip(" ,;:=/-–—")
        if not before or before.endswith(("(", "[")):
            return before + after.removeprefix(" of ").lstrip(" ,;:-–")
    return (before.rstrip() + ("" if after == "." else after)).strip()
