"""What a Mercenary's expertise adds to an attack.

Every row of the Roster pays for these formulas, so the list is cut in as few steps as will do.
"""

from collections.abc import Iterator
from dataclasses import replace

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Expr, Function, Rule
from sheetgen.parsing.items import HIGHEST_RANK
from sheetgen.rules.schema.rows import PERSONAS, rule
from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics.identity import VOCATION
from sheetgen.rules.topics.tasks import EXPERTISE, MOST
from sheetgen.rules.topics.weapons import Weapon

COMBAT_EXPERTISE = constants(
    "Combat expertise",
    {"Per rank": 20},
    "A Mercenary adds this to hit and to Max for each expertise that is named in the weapon or its type.",
)
PER_RANK = COMBAT_EXPERTISE.constant("Per rank")
# These steps are sound for an empty text. So they take blanks, and their formulas need no guards.
_rest = replace(f.text_after, takes_blanks=True)
_name = replace(f.text_before, takes_blanks=True)
_rank = Function(
    lambda rest, name: int(digits) if (digits := rest[len(name) + 1 :][:2]).isdecimal() else 0,
    "IFERROR(VALUE(MID({0},LEN({1})+2,2)),0)",
    takes_blanks=True,
)


def _rank_if_found(words: str, name: str, rank: int) -> int:
    """As in a spreadsheet's SEARCH, a * in the name stands for any text."""
    for part in filter(None, name.split("*")):
        _, found, words = words.partition(part)
        if not found:
            return 0
    return rank


_rank_if_named = Function(_rank_if_found, "ISNUMBER(SEARCH({1},{0}))*{2}", takes_blanks=True)


def _plain(text: Expr) -> Expr:
    """In lower case, with spaces for hyphens and for the marks that mean something to SEARCH."""
    plain = f.lower(text)
    for mark in "-*?~":
        plain = f.replace(plain, mark, " ")
    return plain


def _marked(listing: Expr) -> Expr:
    """`Rifles-3; Sotto` becomes `;rifle|03|01;sotto|01;`: the first number after a name is its rank.

    `Pistols: Flotto` becomes `pistol*flotto`.
    """
    marked = f.join(";", f.typed_text(f.replace(_plain(listing), "|", " ")), ";")
    ranks = [(f" {rank};", f"|{rank:02};") for rank in range(1, HIGHEST_RANK + 1)]
    halves = [(" :", ":"), (": ", ":"), ("s:", ":"), (";:", ";"), (":", "*")]
    for old, new in (("; ", ";"), (" ;", ";"), *ranks, (";", "|01;"), ("s|", "|"), *halves, (";|", ";||")):
        marked = f.replace(marked, old, new)
    return marked


_LIST = rule("Combat expertise", f.when(VOCATION.value.equals("Mercenary"), _marked(EXPERTISE.value)))
HAS_ANY = f.is_filled(_LIST)


def _names_and_ranks() -> Iterator[tuple[Rule, Rule]]:
    rest = _LIST
    for at in range(1, MOST + 1):
        rest = named(f"Combat expertise from {at}", _rest(rest, ";"), PERSONAS)
        name = named(f"Combat expertise {at}", _name(rest, "|"), PERSONAS)
        yield name, named(f"Combat expertise {at} rank", _rank(rest, name), PERSONAS)


_RANKED = list(_names_and_ranks())


def expertise_bonus(weapon: Weapon) -> Rule:
    """An expertise fits if its name, less a final s, is in the weapon's name or its attack type.

    One with a colon fits if both halves do. The words stand twice, so that the halves fit in either order.
    """
    title = f"Attack {weapon.slot}"
    once = weapon.name, "|", weapon.type
    words = rule(f"{title} for expertise", given(_LIST, then=_plain(f.join(*once, "|", *once))))
    ranks = f.total(*(_rank_if_named(words, name, rank) for name, rank in _RANKED))
    return rule(f"{title} expertise", f.when(f.is_blank(words), 0, ranks * PER_RANK))


TOPIC = Topic("Combat expertise", tables=[COMBAT_EXPERTISE])
