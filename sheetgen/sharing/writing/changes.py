"""What a sync changes, in words, and whose sheets it outdates."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sheetgen.formula.values import exact
from sheetgen.problems import quoted
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.topics.identity import names_a_player
from sheetgen.rules.topics.levels import EXPS
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.subjects import COLUMNS, EXISTS, HIDDEN, PLANS, PLAYER
from sheetgen.sharing.history.versions import State, text_in
from sheetgen.sharing.writing.drafting import Draft


@dataclass(frozen=True)
class Change:
    """`subject` is a persona's name, or a row of the rules. `column` is blank when it comes or goes."""

    subject: str
    column: str
    before: str
    after: str
    file: Path | None  # where it was made
    words: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.words}{f' (from {self.file})' if self.file else ''}"


Place = tuple[str, str]  # a subject and a column


def differences(before: State, after: State) -> Iterator[Place]:
    """A subject that comes or goes is one difference, at EXISTS. A cell that `after` leaves out is none."""
    for subject in after | before:
        old, new = before.get(subject, {}), after.get(subject, {})
        if text_in(old, EXISTS) != text_in(new, EXISTS):
            yield subject, EXISTS
        elif not subjects.is_deleted(new):
            columns = new | old if subject == COLUMNS else new
            yield from ((subject, each) for each in columns if text_in(old, each) != text_in(new, each))


def list_changes(whole: Draft, pairs: list[tuple[State, State]]) -> list[Change]:
    """`pairs` are what each workbook held and will hold: first the referee's, which is `whole`."""
    personas = dict(zip(whole.roster.ids, whole.roster.personas, strict=True))
    found: dict[Place, Change] = {}
    for before, after in pairs:
        for place in differences(before, after):
            if place not in found and (place[0] != PLANS or after is whole.memory.state):
                found[place] = _change(*place, before, after, whole.memory.state)
                if place[1] == EXPS.header and place[0] in personas:
                    found[place] = _with_level(found[place], personas[place[0]], whole.roster.rulebook)
    order = {subject: at for at, subject in enumerate(whole.memory.state)}
    return [found[place] for place in sorted(found, key=lambda place: order.get(place[0], len(order)))]


def outdated(players: Draft, befores: list[State]) -> list[str]:
    """The ids of the player personas whose cells have changed, or whose figures have by a house rule."""
    personas = dict(zip(players.roster.ids, players.roster.personas, strict=True))
    changed = set()
    for before in befores:
        edited = {subject for subject, _ in differences(before, players.memory.state)}
        changed |= edited
        if any(map(subjects.rule_row, edited)):
            program = _rulebook(before).program
            changed |= {
                each
                for each, persona in personas.items()
                if replace(persona, figures=program.run(persona.cells)).results != persona.results
            }
    return [each for each in personas if each in changed]


def _change(subject: str, column: str, before: State, after: State, whole: State) -> Change:
    old, new = before.get(subject, {}), after.get(subject, {})
    cell = whole.get(subject, {}).get(column)
    file = cell.record.file if cell and cell.record else None
    title = subjects.title(
        subject,
        old if subjects.is_deleted(whole.get(subject, {})) or subject not in whole else whole[subject],
    )
    was, now = text_in(old, column), text_in(new, column)
    heading = subjects.heading(subject, column, whole, before)
    if (column == EXISTS or subject == COLUMNS) and not now and cell and cell.text:
        words, file = "leaves the group's workbook", None
    elif column == EXISTS or subject == COLUMNS:
        words = "deleted" if not now else "added" if after is whole else "joins the group's workbook"
    elif subject == HIDDEN:
        words = "is hidden, and so is the referee's" if now else "is no longer hidden"
    elif subject == PLANS:
        words = f"now {quoted(now)}" if now else "cleared"
    else:
        unfilled = "the book's" if subjects.rule_row(subject) and EXISTS not in new else "blank"
        words = f"{heading} {_shown(was) or unfilled} to {_shown(now) or unfilled}"
    if words == "added" and subjects.is_persona(subject) and not names_a_player(text_in(new, PLAYER)):
        words = "added, as a referee persona"
    if subject in (COLUMNS, HIDDEN):
        title = f"Column {heading}"
    return Change(title, "" if column == EXISTS else heading, was, now, file, words)


def _with_level(change: Change, persona: Persona, rulebook: Rulebook) -> Change:
    before = Tidier(rulebook).tidy({EXPS.header: change.before}, False).cells.get(EXPS.header, "")
    if persona.changed({EXPS.header: before}).level == persona.level:
        return change
    return replace(change, words=f"{change.words}, now level {persona.level}")


def _rulebook(state: State) -> Rulebook:
    rules = {}
    for subject, cells in state.items():
        if found := subjects.rule_row(subject):
            numeric = {heading.label for heading in found[0].headings if heading.numeric}
            rules[subject] = {
                label: exact(float(cell.text)) if label in numeric and cell.text[-1].isdigit() else cell.text
                for label, cell in cells.items()
                if cell.text
            }
    return Rulebook(subjects.house_rules(rules))


def _shown(text: str) -> str:
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) < 16:
        return f"{int(text):,}"
    return text if not text or text.lstrip("-").replace(".", "", 1).isdigit() else quoted(text)
