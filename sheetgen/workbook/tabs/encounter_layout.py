"""Where everything stands on the Encounter tab: the fights beside the party, under the totals."""

from sheetgen.fights import guide, sides, totals
from sheetgen.fights.lists import FOES, PARTY, TOTALS, steps_behind

PROBLEM_ROW, PICKER_ROW, HEADER_ROW = 3, 4, 11
FIRST_ROW = HEADER_ROW + 1
WIDTHS = (15, 21, 7, 7, 8, 10, 17, 15, 18, 8, 9, 9, 15)  # together they fit a laptop's screen
STARTS = {FOES: 1, PARTY: 8}  # each list's first column
LABEL_SPAN, FIGURE_SPAN = 2, 4  # the columns that a total's label and its figure take
PICKER_COLUMN = STARTS[FOES] + LABEL_SPAN

# The rules that are shown, each with its style.
_LISTED = {
    FOES: {totals.FOE_CR: "ratio", totals.FOE_EXPS: "thousands", totals.FOE_NOTE: "message"},
    PARTY: {
        totals.MEMBER: "label",
        totals.SHARE: "thousands",
        totals.PERCENT: "result",
        totals.SCALED_SHARE: "thousands",
        totals.MEMBER_NOTE: "message",
    },
}
_OVER_FOES = {sides.PICKED: "result", guide.GUIDE: "ratio", guide.FAVOURS: "result"}
_OVER_PARTY = {
    totals.TOTAL_CR: "ratio",
    totals.FAIR_FIGHT: "result",
    totals.TOTAL_EXPS: "thousands",
    sides.PARTY_SIZE: "result",
}
LABELLED = _OVER_FOES | _OVER_PARTY
SHOWN = {**_LISTED[FOES], **_LISTED[PARTY], **LABELLED, totals.PROBLEM: "alert"}
HIDDEN = [rule for rule in steps_behind(SHOWN) if rule not in SHOWN]

# The row and column of each rule's first cell.
HOMES = {
    totals.PROBLEM: (PROBLEM_ROW, 1),
    **{rule: (row, PICKER_COLUMN) for row, rule in enumerate(_OVER_FOES, PICKER_ROW + 1)},
    **{rule: (row, STARTS[PARTY] + LABEL_SPAN) for row, rule in enumerate(_OVER_PARTY, PICKER_ROW)},
    **{
        rule: (FIRST_ROW, at)
        for scope, rules in _LISTED.items()
        for at, rule in enumerate(rules, STARTS[scope] + len(sides.TYPED[scope]))
    },
    **{
        rule: (PICKER_ROW if rule.scope == TOTALS else FIRST_ROW, at)
        for at, rule in enumerate(HIDDEN, len(WIDTHS) + 2)
    },
}
