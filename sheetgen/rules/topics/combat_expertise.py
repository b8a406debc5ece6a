"""What a Mercenary's expertise adds to an attack.

Every row of the Roster pays for these formulas, so the list is cut in as few steps as will do.
"""

from collections.abc import Iterator

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Function, Rule
from sheetgen.parsing.items import HIGHEST_RANK
from sheetgen.rules.schema.rows import rule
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
_part = Function(lambda text, start, length: text[start - 1 :][:length], "MID({0},{1},{2})")
_text_after = Function(lambda text, mark: text.partition(mark)[2], "MID({0},FIND({1},{0}&{1})+1,32767)")


def _plain(text: Expr) -> Expr:
    return f.replace(f.lower(text), "-", " ")


def _marked(listing: Expr) -> Expr:
    """`Rifles-3; Sotto` becomes `rifle|03|01;sotto|01;`: the first number after a name is its rank."""
    marked = f.join(f.typed_text(_plain(listing)), ";")
    ranks = [(f" {rank};", f"|{rank:02};") for rank in range(1, HIGHEST_RANK + 1)]
    for old, new in (("; ", ";"), (" ;", ";"), *ranks, (";", "|01;"), ("s|", "|")):
        marked = f.replace(marked, old, new)
    return marked


_LIST = rule("Combat expertise", f.when(VOCATION.value.equals("Mercenary"), _marked(EXPERTISE.value)))
HAS_ANY = f.is_filled(_LIST)


def _names_and_ranks() -> Iterator[tuple[Rule, Rule]]:
    rest = _LIST
    for at in range(1, MOST + 1):
        if at > 1:
            rest = rule(f"Combat expertise from {at}", _text_after(rest, ";"))
        name = rule(f"Combat expertise {at}", f.text_before(rest, "|"))
        rank = f.whole_number(_part(rest, f.length(name) + 2, 2))
        yield name, rule(f"Combat expertise {at} rank", f.when(f.is_blank(name), 0, rank))


_RANKED = list(_names_and_ranks())


def expertise_bonus(weapon: Weapon) -> Rule:
    """An expertise fits if its name, less a final s, is in the weapon's name or its attack type."""
    title = f"Attack {weapon.slot}"
    words = rule(f"{title} for expertise", given(_LIST, then=_plain(f.join(weapon.name, "|", weapon.type))))
    ranks = f.total(*(f.when(f.contains(words, name), rank, 0) for name, rank in _RANKED))
    return rule(f"{title} expertise", f.when(f.is_blank(words), 0, ranks * PER_RANK))


TOPIC = Topic("Combat expertise", tables=[COMBAT_EXPERTISE])
