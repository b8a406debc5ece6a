"""What a merge must give, for a model that is told who each row is and that keeps no secrets."""

from collections import defaultdict
from dataclasses import dataclass, field

ALIVE = "alive"
SECRET_COLUMNS = ("Referee Notes", "Debt")


@dataclass
class Past:
    """An edit is (who, column, the edit before it, the value)."""

    edits: dict = field(default_factory=dict)  # the last one of each (who, column)
    overruled: set = field(default_factory=set)

    def knows(self, edit):
        return edit in self.overruled or self.edits.get(edit[:2]) == edit

    def value(self, who, column):
        return self.edits.get((who, column), [""])[-1]

    def personas(self):
        alive = {who: {} for who, column in self.edits if column == ALIVE and self.value(who, ALIVE)}
        for who, column in self.edits:
            if who in alive and column != ALIVE and self.value(who, column) != "":
                alive[who][column] = self.value(who, column)
        return alive

    def edited_to(self, personas):
        now = {(who, column): value for who, cells in personas.items() for column, value in cells.items()}
        now |= {(who, ALIVE): True for who in personas}
        later = Past(dict(self.edits), set(self.overruled))
        for who, column in now | self.edits:
            value = now.get((who, column), "")
            if (who in personas or column == ALIVE) and value != self.value(who, column):
                before = self.edits.get((who, column))
                later.edits[who, column] = (who, column, before, value)
                later.overruled.add(before)
        return later

    def for_the_group(self):
        foes = {who for who, _ in self.edits if not self.value(who, "Player")}
        edits = {
            (who, column): edit
            for (who, column), edit in self.edits.items()
            if who not in foes and column not in SECRET_COLUMNS
        }
        return Past(edits, {each for each in self.overruled if each and each[:2] in edits})


def merge(pasts, fresh, prefer=None):
    """`pasts` are by file. None when two files are at odds and `prefer` is not one of them."""
    overruled = set().union(*(past.overruled for past in pasts.values()))
    merged = Past(overruled=set(overruled))
    rivals = defaultdict(dict)
    for name, past in pasts.items():
        for place, edit in past.edits.items():
            if edit not in overruled:
                rivals[place][name] = edit
    for place, edits in rivals.items():
        if len({edit[-1] for edit in edits.values()}) > 1 and prefer not in edits:
            alive = rivals[place[0], ALIVE].values()
            if all(edit[-1] for edit in alive):
                return None
        merged.edits[place] = edits.get(prefer) or next(iter(edits.values()))
        merged.overruled |= set(edits.values()) - {merged.edits[place]}

    for who in {who for who, _ in merged.edits if not merged.value(who, ALIVE)}:
        deleters = [
            name for name, past in pasts.items() if (who, ALIVE) in past.edits and not past.value(who, ALIVE)
        ]
        unseen = [
            name
            for name, past in pasts.items()
            for (whose, column), edit in past.edits.items()
            if whose == who and name not in deleters and column != ALIVE and edit not in overruled
            if (column not in SECRET_COLUMNS or edit in fresh)
            and not any(pasts[each].knows(edit) for each in deleters)
        ]
        if unseen and prefer not in deleters:
            return None
    return merged
