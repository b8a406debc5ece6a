"""Compares the totals and shares that an edited Encounter tab has stored with sheetgen's own."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from sheetgen.fights import sides, totals
from sheetgen.fights.lists import PARTY, TOTALS
from sheetgen.fights.plans import Plans
from sheetgen.formula.values import Value
from sheetgen.problems import Problem, quoted
from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import PERSONAS
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.wording.figures import figure
from sheetgen.workbook.tabs.encounter_layout import LABEL_SPAN, LABELLED

_SHARES = (totals.SHARE, totals.PERCENT, totals.SCALED_SHARE)


def changed_totals(
    xlsx: Xlsx, tab: str, personas: Sequence[Persona], rulebook: Rulebook, plans: Plans
) -> list[Problem]:
    """One wrong result makes others wrong, so only the first is told."""
    rows = list(islice(xlsx.rows(tab), PERSONAS)) if plans.fights else []
    for row, at, ours in _expected(rows, personas, rulebook, plans):
        stored = row.cells.get(at, "")
        is_figure = at in row.formulas and not isinstance(stored, str)
        if is_figure and (isinstance(ours, str) or not math.isclose(float(stored), ours, rel_tol=1e-9)):
            message = (
                "this result, or one that it comes from, has been changed. sheetgen works out "
                f"{quoted(figure(ours)) if ours != '' else 'nothing'}. Change the cream cells instead."
            )
            return [xlsx.problem(tab, row, at, message)]
    return []


def _expected(
    rows: Sequence[Row], personas: Sequence[Persona], rulebook: Rulebook, plans: Plans
) -> Iterator[tuple[Row, int, Value]]:
    lists = sides.lists_of(personas, rulebook, plans, 1, sum(persona.in_party for persona in personas))
    [total] = lists.rows(TOTALS)
    rest = iter(rows)
    for row in rest:
        header = row.columns
        if totals.MEMBER.name in header:
            members = {member[totals.MEMBER]: member for member in lists.rows(PARTY)}
            shown = [(header[rule.name], rule) for rule in _SHARES if rule.name in header]
            for below in rest:
                if hers := members.get(below.texts.get(header[totals.MEMBER.name])):
                    yield from ((below, at, hers[rule]) for at, rule in shown)
        else:
            yield from (
                (row, header[rule.name] + LABEL_SPAN, total[rule]) for rule in LABELLED if rule.name in header
            )
