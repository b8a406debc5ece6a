"""The referee's choices of what the group may see: those remembered, those she names, and those asked for."""

from collections.abc import Collection

from sheetgen.problems import Problem, quoted
from sheetgen.sharing.memory.memory import KEPT_BACK, SHARED, UNDECIDED
from sheetgen.sharing.merge.questions import Answer, Ask, Question

_KEEP_BACK = Answer("no", None, "No, keep it back")
_HAND_OUT = Answer("yes", None, "Yes, hand it to the group")


def ask_about(header: str, ask: Ask | None, what: str = "") -> str:
    """Gives SHARED or KEPT_BACK, or UNDECIDED if nobody answers. `what` it is, if not a plain column."""
    reason = f"may the players see {what or 'this column of yours'}?"
    answer = ask(Question(f"Column {header}", "", reason, (_KEEP_BACK, _HAND_OUT))) if ask else None
    if answer is None:
        return UNDECIDED
    return SHARED if answer == _HAND_OUT else KEPT_BACK


class Choices:
    """Keeps `states`, the referee's memory of each choice, up to date. `named` are the headers of --share."""

    def __init__(self, states: dict[str, str], named: Collection[str], ask: Ask | None) -> None:
        self._states = states
        self._named = {header.casefold() for header in named}
        self._ask = ask
        self.notices: list[Problem] = []
        self.have_changed = False

    def is_named(self, header: str) -> bool:
        """Whether she has just named it with --share."""
        return header.casefold() in self._named

    def is_shared(self, key: str, header: str, is_missed: bool, what: str = "") -> bool:
        """She is asked only about a column that `is_missed`: one that would show the players something."""
        before = self._states.get(key)
        if self.is_named(header):
            self._states[key] = SHARED
        elif is_missed and before not in (SHARED, KEPT_BACK):
            self._states[key] = ask_about(header, self._ask, what)

        state = self._states.get(key)
        if state != before:
            self.have_changed = True
        if is_missed and state != SHARED:
            thing = what or f"your column {quoted(header)}"
            advice = f"To hand it to the group, add --share {quoted(header)}."
            self.notices.append(Problem(f"{thing} is kept back. {advice}"))
        return state == SHARED
