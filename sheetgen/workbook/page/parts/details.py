"""What seldom changes: who she is, the boxes of text, and the cells that few need."""

from collections.abc import Sequence

from sheetgen.formula.nodes import Rule
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.topics import identity, levels
from sheetgen.rules.topics.attributes import SOC
from sheetgen.rules.topics.description import AGE, HITE, WATE
from sheetgen.workbook.page.cells import Cell, Page, Panel
from sheetgen.workbook.page.parts.subject import Subject

_FIELD_SPAN = 2
_WHO_SHE_IS = (
    *(identity.PLAYER_FIELD, identity.FAMILY, identity.GENUS, identity.VOCATION),
    *(identity.SPECIES, AGE, HITE, WATE),
    *(levels.LEVEL_FIELD, identity.IN_PARTY_FIELD, SOC, levels.EXPS),
)


def unplaced_fields(page: Page) -> list[Field]:
    """Those that have no cell yet. The referee's secrets never get one."""
    return [field for header, field in FIELDS.items() if header not in page.inputs and not field.secret]


def add_who_she_is(panel: Panel, subject: Subject) -> None:
    """Her player, her kind, her looks and her standing."""
    panel.add_heading("Who she is")
    _add_fields(panel, _WHO_SHE_IS, subject)
    panel.add()


def add_the_rest(panel: Panel, subject: Subject) -> None:
    """Every field that has no other place."""
    panel.add_heading("Seldom needed")
    _add_fields(panel, unplaced_fields(panel.page), subject)
    panel.add(Cell("A blank one is worked out, except an alien's DEF and Move.", "left hint", panel.span))


def _add_fields(panel: Panel, fields: Sequence[Field], subject: Subject) -> None:
    in_a_row = panel.span // _FIELD_SPAN
    for start in range(0, len(fields), in_a_row):
        panel.add_labelled(
            *(subject.labelled(field, _FIELD_SPAN) for field in fields[start : start + in_a_row])
        )


def add_prose(panel: Panel, field: Field, subject: Subject, spare_lines: int) -> None:
    """A box to write in."""
    panel.start(field.header)
    rows = panel.rows_for(subject.texts(field.header), spare_lines)
    panel.add_labelled(subject.labelled(field, panel.span, "prose", "heading"), rows=rows)
    panel.add()


def add_box(panel: Panel, title: str, text: Rule, subject: Subject, spare_lines: int) -> None:
    """A box of text that is worked out."""
    panel.add_heading(title)
    panel.add(Cell(text, "box", panel.span), rows=panel.rows_for(subject.results(text), spare_lines))
    panel.add()
