"""From the names that a referee gives, or her workbook's plans, to encounters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetgen.fights.encounter import Encounter, work_out
from sheetgen.fights.plans import APART_LIMITS, COUNT_LIMITS, COUNTS, DISTANCES, FightPlan, Plans
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.text import one_line
from sheetgen.problems import Problem, SheetgenError, did_you_mean, quoted
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook

_NO_FOES = "Name them with --foe NAME:COUNT, or list them on the workbook's Encounter tab."
_DISTANCE = f"Apart must be {APART_LIMITS}."


@dataclass(frozen=True)
class Chooser:
    personas: Sequence[Persona]
    rulebook: Rulebook
    plans: Plans
    plans_file: str

    def one(
        self, foes: Iterable[tuple[str, int]], party: Iterable[str], name: str, apart: int | None = None
    ) -> Encounter:
        name = one_line(name)
        if given := tuple(foes):
            return self._encounters([FightPlan(name, given)], party, apart, "", own_file=bool(name))[0]
        plan = self._named(name, "") if name else self._picked()
        own_file = bool(name) or len(self._ready()) > 1
        return self._encounters([plan], party, apart, self._tab, own_file)[0]

    def all(self, party: Iterable[str], apart: int | None = None) -> list[Encounter]:
        plans = self._ready()
        return self._encounters(plans, party, apart, self._tab, own_file=len(plans) > 1)

    @property
    def _tab(self) -> str:
        return f"{self.plans_file}, Encounter tab"

    def _ready(self) -> list[FightPlan]:
        if plans := [plan for plan in self.plans.fights if plan.foes]:
            return plans
        raise SheetgenError(Problem(f"no foes. {_NO_FOES}"))

    def _picked(self) -> FightPlan:
        first = self._ready()[0]
        return self._named(self.plans.picked, self._tab) if self.plans.picked else first

    def _named(self, name: str, place: str) -> FightPlan:
        plan = next((plan for plan in self.plans.fights if plan.name.lower() == name.lower()), None)
        if plan and plan.foes:
            return plan
        if plan or not self.plans.fights:
            raise SheetgenError(Problem(f"this fight has no foes. {_NO_FOES}", place, value=name))
        known = ", ".join(quoted(fight.name) for fight in self.plans.fights)
        raise SheetgenError(Problem(f"no fight has this name. The workbook has {known}.", place, value=name))

    def _encounters(
        self, plans: Sequence[FightPlan], party: Iterable[str], apart: int | None, place: str, own_file: bool
    ) -> list[Encounter]:
        """Raises every problem in any of the plans at once."""
        by_key = {persona.name.lower(): persona.name for persona in self.personas}
        problems = [] if apart in (None, *DISTANCES) else [Problem(_DISTANCE, value=str(apart))]

        def spelt(name: str, place: str) -> str:
            if (key := one_line(name).lower()) not in by_key:
                advice = did_you_mean(name, by_key.values())
                problems.append(Problem(f"no persona has this name.{advice}", place, value=name))
            return by_key.get(key, name)

        sound = []
        for plan in plans:
            where = place and f"{place}, {plan.name}"
            foes = tuple((spelt(foe, where), count) for foe, count in plan.foes)
            sound.append(replace(plan, foes=foes, apart=apart or plan.apart))
            if not apart and plan.apart is not BLANK and plan.apart not in DISTANCES:
                problems.append(
                    Problem(f"{_DISTANCE} A fight has only one.", where, value=as_text(plan.apart))
                )
            problems += [
                Problem(f"the count of {foe} must be {COUNT_LIMITS}.", where, value=as_text(count))
                for foe, count in plan.foes
                if count is not BLANK and count not in COUNTS
            ]
        members = [spelt(name, "") for name in party] or [spelt(name, self._tab) for name in self.plans.party]
        if problems:
            raise SheetgenError(*problems)
        return [work_out(self.personas, self.rulebook, plan, members, own_file) for plan in sound]
