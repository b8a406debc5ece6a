"""The picked fight by the book: the foes' totals and the party's shares, with a note on each mistake."""

from sheetgen.fights import sides
from sheetgen.fights.lists import FOES, NAMES, PARTY, TOTALS, at_place, every, only
from sheetgen.fights.plans import COUNT_LIMITS
from sheetgen.fights.sides import FOE_NAME, FOE_PLACE, MEMBER_PLACE, PARTY_SIZE, PICKED_COUNT
from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.rules.topics import combat_ratio, party
from sheetgen.rules.wording.ratio import fair_fight, ratio_text

_CRS, _AWARDS = every(combat_ratio.CR), every(combat_ratio.EXPS)
_NOT_FOUND = "Not on the Roster."

# Foes

FOE_CR = named("CR each", f.when(FOE_PLACE > 0, f.pick(_CRS, FOE_PLACE)), FOES)
FOE_EXPS = named("EXPS each", given(FOE_CR, then=f.pick(_AWARDS, FOE_PLACE)), FOES)
_FOES_CR = named("CR in the picked fight", FOE_CR * PICKED_COUNT, FOES)
_FOES_EXPS = named("EXPS in the picked fight", FOE_EXPS * PICKED_COUNT, FOES)
FOE_NOTE = named(
    "Note",
    f.first(
        (FOE_PLACE.equals(0), _NOT_FOUND),
        (f.is_blank(sides.COUNT), f"Count needs {COUNT_LIMITS}."),
        (f.is_blank(FOE_CR), f.join(FOE_NAME, " has no CR: left out of the totals.")),
    ),
    FOES,
)

TOTAL_CR = named(
    "Total CR",
    given(sides.FOES_KNOWN, then=f.when(f.count_numbers(every(_FOES_CR)) > 0, f.column_sum(every(_FOES_CR)))),
    TOTALS,
)
TOTAL_CR_TEXT = ratio_text(TOTAL_CR)
FAIR_FIGHT = named("Fair fight, by the book", fair_fight(TOTAL_CR), TOTALS)
TOTAL_EXPS = named("Total EXPS", given(TOTAL_CR, then=f.column_sum(every(_FOES_EXPS))), TOTALS)

# The party

MEMBER = named("Member", f.pick(NAMES, MEMBER_PLACE), PARTY)
MEMBER_NOTE = named(
    "Note",
    f.first(
        (f.is_filled(sides.PICK_MISTAKE), _NOT_FOUND),
        (f.is_filled(sides.PICKED_DEAD), "Dead: not in the party."),
        (f.is_filled(sides.PICKED_NAME) & f.is_blank(MEMBER), "Picked twice: counted once."),
    ),
    PARTY,
)
MEMBER_CR = named("CR", f.pick(_CRS, MEMBER_PLACE), PARTY)
PARTY_CR = named("Party's CR", f.when(PARTY_SIZE > 0, f.column_sum(every(MEMBER_CR))), TOTALS)
PARTY_CR_TEXT = ratio_text(PARTY_CR)

_EQUAL_SHARE = named("Equal share, unrounded", f.when(PARTY_SIZE > 0, TOTAL_EXPS / PARTY_SIZE), TOTALS)
_HER_SHARE = named("Share, unrounded", given(MEMBER_PLACE, then=only(_EQUAL_SHARE)), PARTY)
SHARE = named("Equal share", f.round_up_large(_HER_SHARE), PARTY)
PERCENT = named("Vocation %", at_place(party.SHARE_PERCENT, MEMBER_PLACE), PARTY)
SCALED_SHARE = named("Share by vocation", f.round_up_large(_HER_SHARE * PERCENT / 100), PARTY)

# Why the totals are blank

PROBLEM = named(
    "Problem",
    f.first(
        (
            f.is_filled(sides.UNREAD),
            "A row was inserted, or typed below the cream cells, and has no formulas. Delete that row.",
        ),
        (f.is_filled(sides.PICKED_TYPED) & f.is_blank(sides.PICKED), "No fight below has the name picked."),
        (sides.UNSEATED, "The party is too long for the list: pick its members, or renew the workbook."),
        (f.is_blank(sides.FOES_KNOWN) | f.is_blank(PARTY_SIZE), "Put right the row that has a note."),
    ),
    TOTALS,
)
