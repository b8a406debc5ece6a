"""Who is in the fight that is picked: its rows among the foes, and the party."""

from collections.abc import Sequence

from sheetgen.fights.lists import FOES, NAMES, PARTY, PLACE, PLAYER_PLACE, TOTALS, Lists, Typed, every, only
from sheetgen.fights.plans import COUNT_LIMITS, FIRST_FIGHT, Plans
from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Column, Expr, Input, Rule
from sheetgen.formula.values import BLANK, Value
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.topics.body import DEAD

# What the referee types, by header. Rules read a cell by its place, so they do not follow a cut and paste.
TYPED = {
    scope: {header: Column(f"Encounter_{header}", header_rows=1) for header in headers}
    for scope, headers in ((FOES, ("Fight", "Foe", "Count", "Apart")), (PARTY, ("Pick",)))
}
PICKER = Input("Pick a fight")
FIGHT_CELLS, FOE_CELLS, COUNT_CELLS, APART_CELLS = TYPED[FOES].values()
[PICK_CELLS] = TYPED[PARTY].values()
_PAST_THE_END = 10**6


def lists_of(
    personas: Sequence[Persona], rulebook: Rulebook, plans: Plans, foe_rows: int, seats: int
) -> Lists:
    """The plans beside the roster, with empty rows up to these lengths."""
    rows: dict[str, Sequence[Sequence[Value]]] = {FOES: plans.rows, PARTY: [(name,) for name in plans.party]}
    lengths = {FOES: max(foe_rows, len(rows[FOES])), PARTY: max(seats, len(rows[PARTY]), 1)}
    inputs: Typed = {scope: [{}] * length for scope, length in lengths.items()}
    lists = Lists(personas, rulebook, {**inputs, TOTALS: [{PICKER.name: plans.picked}]})
    for scope, columns in TYPED.items():
        for at, column in enumerate(columns.values()):
            cells = [row[at] for row in rows[scope]]
            lists[column] = f.Values(cells + [BLANK] * (lengths[scope] - len(cells)))
    return lists


def _nth(places: Rule) -> tuple[Expr, Expr]:
    """Packs the filled cells of a column to the top: whether this row gets one, and which."""
    count = named(f"{places.name}: how many", f.count_numbers(every(places)), TOTALS)
    return only(count) >= PLACE, f.nth_lowest(every(places), PLACE)


def _unread(scope: str) -> Expr:
    """Whether a list has a row with no formulas: one that was inserted, or typed in below its end."""
    columns = TYPED[scope].values()
    cells = (f.when(f.is_empty_cell(f.pick(column, PLACE)), 0, 1) for column in columns)
    seen, places = every(named("Cells typed", f.total(*cells), scope)), every(named("Place", PLACE, scope))
    has_gap = f.nth_lowest(places, f.count_numbers(places)) > f.count_numbers(places)
    return has_gap | (f.total(*map(f.count_filled, columns)) > f.column_sum(seen))


UNREAD = named("Rows without formulas", f.when(_unread(FOES) | _unread(PARTY), 1), TOTALS)


# A row with no name of a fight belongs to the last fight named above it.

_FIGHT_TYPED = named("Fight as typed", f.typed_text(f.pick(FIGHT_CELLS, PLACE)), FOES)
FOE_NAME = named("Foe name", f.typed_text(f.pick(FOE_CELLS, PLACE)), FOES)
_NAMED = named("Place if named", given(_FIGHT_TYPED, then=PLACE), FOES)
_STARTS = every(named("Named places", f.when(*_nth(_NAMED), _PAST_THE_END), FOES))
_START = named(
    "Named above",
    f.when(f.is_filled(f.join(_FIGHT_TYPED, FOE_NAME)), f.pick(_STARTS, f.band(PLACE, _STARTS))),
    FOES,
)
_FIGHT = named("Its fight", f.when(_START <= PLACE, f.pick(every(_FIGHT_TYPED), _START), FIRST_FIGHT), FOES)
_OPENS = named("Place if first", f.when(f.search(_FIGHT, every(_FIGHT)).equals(PLACE), PLACE), FOES)
_HAS_A_FIGHT, _ITS_PLACE = _nth(_OPENS)
FIGHT_NAMES = named("Fights", f.when(_HAS_A_FIGHT, f.pick(every(_FIGHT), _ITS_PLACE)), FOES)

PICKED_TYPED = named("Picked fight as typed", f.typed_text(PICKER), TOTALS)
_PICKED_AT = named(
    "Picked fight's place",
    f.when(f.is_blank(PICKED_TYPED), 1, f.search(PICKED_TYPED, every(FIGHT_NAMES))),
    TOTALS,
)
PICKED = named(
    "Totals are for",
    f.when((_PICKED_AT > 0) & f.is_blank(UNREAD), f.pick(every(FIGHT_NAMES), _PICKED_AT)),
    TOTALS,
)
IS_PICKED = named("In the picked fight", f.when(_FIGHT.equals(only(PICKED)), 1), FOES)

# Foes

_COUNT_TYPED = named("Count as typed", f.typed_value(f.pick(COUNT_CELLS, PLACE)), FOES)
FOE_PLACE = named("Foe place", f.search(FOE_NAME, NAMES), FOES)
COUNT = named(
    "Count read",
    f.when(FOE_PLACE > 0, f.when(f.is_blank(_COUNT_TYPED), 1, COUNT_LIMITS.admit(_COUNT_TYPED))),
    FOES,
)
PICKED_COUNT = named("Count in the picked fight", given(IS_PICKED, then=COUNT), FOES)
_FOE_MISTAKE = named("Foe mistake", given(IS_PICKED, FOE_NAME, then=f.when(f.is_blank(COUNT), 1)), FOES)
FOES_KNOWN = named("Foes known", f.when(f.count_numbers(every(_FOE_MISTAKE)).equals(0), f.YES), TOTALS)

# The party is those who are picked or, with nobody picked, those who are In Party. Never the dead.

PICKED_NAME = named("Picked name", f.typed_text(f.pick(PICK_CELLS, PLACE)), PARTY)
_PICKED_PLACE = named("Picked place", f.search(PICKED_NAME, NAMES), PARTY)
_PICKS = named("Picks", f.count_numbers(every(_PICKED_PLACE)), TOTALS)
_FIRST_PICK = (_PICKED_PLACE > 0) & f.search(PICKED_NAME, every(PICKED_NAME)).equals(PLACE)
PICKED_DEAD = named("Picked but dead", f.when(_PICKED_PLACE > 0, f.pick(every(DEAD), _PICKED_PLACE)), PARTY)
MEMBER_PLACE = named(
    "Member place",
    f.when(
        only(_PICKS).equals(0),
        f.when(*_nth(PLAYER_PLACE)),
        f.when(_FIRST_PICK & f.is_blank(PICKED_DEAD), _PICKED_PLACE),
    ),
    PARTY,
)
PICK_MISTAKE = named("Pick mistake", f.when(_PICKED_PLACE.equals(0), 1), PARTY)
_SEATED = f.count_numbers(every(MEMBER_PLACE))
UNSEATED = _PICKS.equals(0) & (f.count_numbers(every(PLAYER_PLACE)) > _SEATED)
PARTY_SIZE = named(
    "Party size",
    f.when(f.count_numbers(every(PICK_MISTAKE)).equals(0) & ~UNSEATED & f.is_blank(UNREAD), _SEATED),
    TOTALS,
)
