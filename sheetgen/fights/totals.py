"""An encounter's figures: the foes' totals and the party's shares."""

from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, rule
from sheetgen.formula.nodes import Column, Constant, Expr, Input, Rule, rules_behind
from sheetgen.rules.schema.fields import NAME, Limits
from sheetgen.rules.tables.persona_tables import TRACKS
from sheetgen.rules.topics import combat_ratio, identity
from sheetgen.rules.wording.ratio import fair_fight, ratio_text

FOES, PARTY, TOTALS = "Foes", "Party", "Totals"
COUNT_LIMITS = Limits(1, 99)
PLACE = Input("Place")  # a row's number in its own list, from 1


@cache
def every(of: Rule) -> Column:
    return Column(of.name, of=of)


def _only(of: Rule) -> Constant:
    return Constant(of.name, every(of), 0)


PLAYER_PLACE = rule("Player persona's place", given(identity.PLAYER, NAME, then=PLACE), "Working")
NAMES, _CRS, _AWARDS, _TRACKS, _PLAYERS = [
    every(each) for each in (NAME, combat_ratio.CR, combat_ratio.EXPS, identity.TRACK, PLAYER_PLACE)
]
_NOT_FOUND = "Not on the Roster."

# Foes

_FOE_NAME = rule("Foe name", f.typed_text(Input("Foe")), FOES)
_COUNT_TYPED = rule("Count as typed", f.typed_value(Input("Count")), FOES)
FOE_PLACE = rule("Foe place", f.search(_FOE_NAME, NAMES), FOES)
COUNT = rule(
    "Count read",
    f.when(FOE_PLACE > 0, f.when(f.is_blank(_COUNT_TYPED), 1, COUNT_LIMITS.admit(_COUNT_TYPED))),
    FOES,
)
_FOE_MISTAKE = rule("Foe mistake", given(_FOE_NAME, then=f.when(f.is_blank(COUNT), 1)), FOES)
FOE_CR = rule("CR each", f.when(FOE_PLACE > 0, f.pick(_CRS, FOE_PLACE)), FOES)
FOE_EXPS = rule("EXPS each", given(FOE_CR, then=f.pick(_AWARDS, FOE_PLACE)), FOES)
FOES_CR = rule("CR", FOE_CR * COUNT, FOES)
FOES_EXPS = rule("EXPS", FOE_EXPS * COUNT, FOES)
FOE_NOTE = rule(
    "Note",
    f.first(
        (FOE_PLACE.equals(0), _NOT_FOUND),
        (f.is_blank(COUNT), f"Count needs {COUNT_LIMITS}."),
        (f.is_blank(FOE_CR), f.join(_FOE_NAME, " has no CR: left out of the totals.")),
    ),
    FOES,
)

# The party: those picked or, with none picked, the player personas.

_PICKED = rule("Picked name", f.typed_text(Input("Pick")), PARTY)
_PICKED_PLACE = rule("Picked place", f.search(_PICKED, NAMES), PARTY)
_NOBODY_PICKED = f.count_numbers(every(_PICKED_PLACE)).equals(0)
MEMBER_PLACE = rule(
    "Member place",
    f.when(
        _NOBODY_PICKED,
        f.when(f.count_numbers(_PLAYERS) >= PLACE, f.nth_lowest(_PLAYERS, PLACE)),
        f.when((_PICKED_PLACE > 0) & f.search(_PICKED, every(_PICKED)).equals(PLACE), _PICKED_PLACE),
    ),
    PARTY,
)
_PICK_MISTAKE = rule("Pick mistake", f.when(_PICKED_PLACE.equals(0), 1), PARTY)
MEMBER = rule("Member", f.pick(NAMES, MEMBER_PLACE), PARTY)
MEMBER_CR = rule("CR", f.pick(_CRS, MEMBER_PLACE), PARTY)
MEMBER_NOTE = rule(
    "Note",
    f.first(
        (f.is_filled(_PICK_MISTAKE), _NOT_FOUND),
        (f.is_filled(_PICKED) & f.is_blank(MEMBER), "Picked twice: counted once."),
        (
            f.is_filled(MEMBER) & f.is_blank(MEMBER_CR),
            f.join(MEMBER, " has no CR: left out of the party's CR."),
        ),
    ),
    PARTY,
)

# Totals


def _sum_unless(mistake: Rule, part: Rule) -> Expr:
    return f.when(f.count_numbers(every(mistake)).equals(0), f.column_sum(every(part)))


TOTAL_CR = rule(
    "Total CR", f.when(f.count_numbers(every(FOES_CR)) > 0, _sum_unless(_FOE_MISTAKE, FOES_CR)), TOTALS
)
TOTAL_CR_TEXT = ratio_text(TOTAL_CR)
FAIR_FIGHT = rule("Fair fight, by the book", fair_fight(TOTAL_CR), TOTALS)
TOTAL_EXPS = rule("Total EXPS", given(TOTAL_CR, then=f.column_sum(every(FOES_EXPS))), TOTALS)
_SEATED = f.count_numbers(every(MEMBER_PLACE))
_UNSEATED = _NOBODY_PICKED & (f.count_numbers(_PLAYERS) > _SEATED)
PARTY_NOTE = rule(
    "Party note", f.when(_UNSEATED, "Too many player personas for this list: pick the party."), TOTALS
)
PARTY_SIZE = rule(
    "Party size",
    f.when(f.count_numbers(every(_PICK_MISTAKE)).equals(0) & f.is_blank(PARTY_NOTE), _SEATED),
    TOTALS,
)
PARTY_CR = rule("Party's CR", f.when(PARTY_SIZE > 0, f.column_sum(every(MEMBER_CR))), TOTALS)
PARTY_CR_TEXT = ratio_text(PARTY_CR)
ODDS = rule("Foes' CR over the party's (a guide)", f.when(PARTY_CR > 0, TOTAL_CR / PARTY_CR), TOTALS)
_EQUAL_SHARE = rule("Equal share, unrounded", f.when(PARTY_SIZE > 0, TOTAL_EXPS / PARTY_SIZE), TOTALS)

# Shares

_HER_SHARE = rule("Share, unrounded", given(MEMBER_PLACE, then=_only(_EQUAL_SHARE)), PARTY)
_HER_TRACK = rule("Track", f.pick(_TRACKS, MEMBER_PLACE), PARTY)
SHARE = rule("Equal share", f.round_up_large(_HER_SHARE), PARTY)
PERCENT = rule("Vocation %", TRACKS.lookup(_HER_TRACK, "Share %"), PARTY)
SCALED_SHARE = rule("Share by vocation", f.round_up_large(_HER_SHARE * PERCENT / 100), PARTY)

FOE_RESULTS = [FOE_CR, FOE_EXPS, FOES_CR, FOES_EXPS, FOE_NOTE]
MEMBER_RESULTS = [MEMBER, MEMBER_CR, SHARE, PERCENT, SCALED_SHARE, MEMBER_NOTE]
TOTAL_RESULTS = [TOTAL_CR, FAIR_FIGHT, PARTY_SIZE, PARTY_CR, ODDS, TOTAL_EXPS]
STEPS = rules_behind([*FOE_RESULTS, *MEMBER_RESULTS, *TOTAL_RESULTS, _FOE_MISTAKE, _EQUAL_SHARE])
