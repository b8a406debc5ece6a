"""Personas from one or more files, with the rules that they play under."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetgen.fights.choosing import Chooser
from sheetgen.fights.encounter import Encounter
from sheetgen.fights.plans import Plans
from sheetgen.formula.values import Value
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.parsing.text import clean
from sheetgen.problems import Problem, SheetgenError, did_you_mean
from sheetgen.roster.file_names import name_ending
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.tables.catalogues import MUTATIONS, WEAPONS


@dataclass(frozen=True)
class Roster:
    personas: Sequence[Persona]
    files: Sequence[Path]
    stem: str
    rulebook: Rulebook
    part: str = ""  # ends the names of the files of a roster that `only` has cut down
    warnings: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()
    own_columns: Sequence[str] = ()
    hidden_columns: Sequence[str] = ()  # among the own columns
    own_tabs: Sequence[tuple[Path, str]] = ()
    plans: Plans = field(default_factory=Plans)
    plans_file: str = ""
    ids: Sequence[str] = ()  # what a workbook knows each persona by
    memory: str = ""  # what a workbook is to remember
    rules_from_option: bool = False  # the first-level house rule was asked for, and no input has it

    @property
    def house_rules(self) -> list[str]:
        """Each difference from the book, in words."""
        return self.rulebook.house_rules

    def players(self) -> Roster:
        """The player personas, with no trace of the referee's."""
        personas = [persona for persona in self.personas if persona.player]
        if not personas:
            raise SheetgenError(
                Problem("no persona has a Player, so there are no player personas.", str(self.files[0]))
            )
        used = {header for persona in personas for header in persona.own}
        secret = {header for persona in self.personas for header in persona.own} - used
        own_columns = [header for header in self.own_columns if header not in secret]
        return replace(
            self._with(personas),
            stem=f"{self.stem}-players",
            own_columns=own_columns,
            plans=Plans(),
        )

    def only(self, name: str, *more: str) -> Roster:
        """The named personas, in roster order."""
        wanted = self._find([name, *more])
        personas = [persona for persona in self.personas if persona in wanted]
        return replace(self._with(personas), part=name_ending(*(persona.name for persona in personas)))

    def encounter(
        self, foes: Iterable[tuple[str, int]] = (), party: Iterable[str] = (), name: str = ""
    ) -> Encounter:
        """A fight against (name, count) foes. Without foes, it is the workbook's fight of that name.

        With no name either, it is the one picked there. With no party given or picked, the party is the
        player personas.
        """
        return self._fights.one(foes, party, name)

    def encounters(self, party: Iterable[str] = ()) -> list[Encounter]:
        """Every fight on the workbook's Encounter tab."""
        return self._fights.all(party)

    @property
    def _fights(self) -> Chooser:
        return Chooser(self.personas, self.rulebook, self.plans, self.plans_file)

    def _find(self, names: Sequence[str]) -> list[Persona]:
        by_name = {persona.name.lower(): persona for persona in self.personas}
        keys = [" ".join(clean(name).lower().split()) for name in names]
        missing = [name for name, key in zip(names, keys, strict=True) if key not in by_name]
        if missing:
            known = [persona.name for persona in self.personas]
            raise SheetgenError(
                *(
                    Problem(f"no persona has this name.{did_you_mean(name, known)}", value=name)
                    for name in missing
                )
            )
        return [by_name[key] for key in keys]

    def _with(self, personas: list[Persona]) -> Roster:
        """Warnings about those left out go with them."""
        gone = {(str(persona.file), persona.row) for persona in set(self.personas) - set(personas)}
        return replace(
            self,
            personas=personas,
            warnings=[each for each in self.warnings if (each.file, each.row) not in gone],
            notices=[each for each in self.notices if (each.file, each.row) not in gone],
        )


def lookup(text: str, rulebook: Rulebook | None = None) -> dict[str, list[dict[str, Value]]]:
    """The rows of "Weapons" and of "Mutations" whose names match the text."""
    found = {}
    for table in (WEAPONS, MUTATIONS):
        catalogue = Catalogue((rulebook or Rulebook()).rows(table))
        found[table.title] = [
            dict(zip(table.columns, catalogue.rows[name], strict=True)) for name in catalogue.containing(text)
        ]
    return found
