"""Every check and notice on a persona's row, and the one message that the workbook shows for them."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Expr
from sheetgen.rules.all_topics import TOPICS
from sheetgen.rules.schema.fields import Check
from sheetgen.rules.schema.rows import IN_USE, PERSONAS, READY, WORKBOOK_FAULT, rule
from sheetgen.rules.schema.topic import Topic

_LONGEST_HINT = 60


def _checks(topic: Topic, lenient: bool) -> list[Check]:
    checks = [*filter(None, (field.check for field in topic.fields)), *topic.checks]
    return [check for check in checks if check.field.lenient is lenient]


def _sentence(check: Check) -> Expr:
    expected = check.expected if len(check.expected) <= _LONGEST_HINT else "a choice from its list"
    verb = "is not counted: it needs" if check.field.lenient else "needs"
    return f.when(check.fails, f"{check.field.header} {verb} {expected}. ")


CHECKS = [check for topic in TOPICS for check in _checks(topic, lenient=False)]
LENIENT_CHECKS = [check for topic in TOPICS for check in _checks(topic, lenient=True)]
NOTICES = [notice for topic in TOPICS for notice in topic.notices]

# A step for each topic keeps every formula well within Excel's 8,192 characters.
_BY_TOPIC = (
    rule(f"Mistakes: {topic.name}", f.join(*map(_sentence, checks)))
    for topic in TOPICS
    if (checks := _checks(topic, lenient=False))
)
MISTAKES = rule("Mistakes", f.join(*_BY_TOPIC))
NOT_COUNTED = rule("Not counted", f.join(*map(_sentence, LENIENT_CHECKS)))
_REMARKS = f.join(
    NOT_COUNTED, *(f.when(f.is_filled(notice.text), f.join(notice.text, " ")) for notice in NOTICES)
)
MESSAGE = named(
    "Roster Check",
    given(IN_USE, then=f.when(f.is_blank(READY), WORKBOOK_FAULT, f.or_else(MISTAKES, _REMARKS))),
    PERSONAS,
)
