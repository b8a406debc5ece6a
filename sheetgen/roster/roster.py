"""Personas from one or more files, with the rules that they play under."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.fights.plans import Plans
from sheetgen.formula.values import Value
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.parsing.text import one_line
from sheetgen.problems import Problem, SheetgenError, did_you_mean, refusal, some_of
from sheetgen.roster.file_names import PLAYERS, is_for_players, name_ending
from sheetgen.roster.secrets import Notes, check_shareable, is_secret, open_rules, with_notes, without_secrets
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import CATALOGUES, Rulebook

if TYPE_CHECKING:
    from sheetgen.fights.choosing import Chooser
    from sheetgen.fights.encounter import Encounter


@dataclass(frozen=True)
class Waiting:
    """A page, or a row of the group's Roster, that has an error, and goes back to its player as she typed it.

    `record` is as it was read, so its EXPS include its `gained`, and its HPS its `hits`.
    """

    record: Record
    advice: str  # what to mend, for the page's top line


@dataclass(frozen=True)
class Roster:
    """The personas of one or more files. `sheetgen.load` makes one."""

    personas: Sequence[Persona]
    files: Sequence[Path]
    stem: str
    rulebook: Rulebook
    part: str = ""  # ends the names of the files of a roster that `only` has cut down
    warnings: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()
    own_columns: Sequence[str] = ()
    hidden_columns: Sequence[str] = ()  # among the own columns
    private_columns: Sequence[str] = ()  # own columns that are not secret, but are kept from the group
    group_columns: Collection[str] = ()  # own columns that are the group's, whatever they are called
    columns_were_chosen: bool = False  # the referee has said which own columns the group may see
    shared_rows: Collection[tuple[str, str]] = ()  # added catalogue rows that the group has already
    shared_notes: Notes | None = None  # the only catalogue notes that the group may have, if not all
    own_tabs: Sequence[tuple[Path, str]] = ()
    plans: Plans = field(default_factory=Plans)
    plans_file: str = ""
    kept_back: Sequence[str] = ()  # in words, what `players` has left out
    snapshots: Sequence[Snapshot] = ()  # the files as they were read, for a new workbook's history
    prefer: Path | None = None
    ids: Sequence[str] = ()  # what a workbook knows each persona by
    waiting: Mapping[int, Waiting] = field(default_factory=dict)  # by the persona's place in `personas`
    memory: str = ""  # what a workbook is to remember
    paper: str = ""  # what its workbook remembers printing on; blank if it has none
    templates: str = ""  # the same for the folder of the referee's templates
    rules_from_option: bool = False  # the first-level house rule was asked for, and no input has it

    @property
    def house_rules(self) -> list[str]:
        """Each difference from the book, in words."""
        return self.rulebook.house_rules

    @property
    def shareable_columns(self) -> list[str]:
        """The own columns that the referee may hand to the group by naming them."""
        return [header for header in self.own_columns if header not in self.hidden_columns]

    def is_secret(self, header: str) -> bool:
        """Whether this column is hidden, or sounds like the referee's and is not known to be the group's."""
        if header in self.group_columns:
            return header in self.hidden_columns
        return is_secret(header, self.hidden_columns)

    def players(self, share: Collection[str] = ()) -> Roster:
        """The player personas, with nothing of the referee's but the own columns that `share` names."""
        if not any(persona.player for persona in self.personas):
            raise refusal(self.files[0], "no persona has a Player, so there are no player personas.")
        check_shareable(share, self.shareable_columns)
        named = [header for header in self.own_columns if header.casefold() in map(str.casefold, share)]
        private = [header for header in (*self._secret_columns, *self.private_columns) if header not in named]

        part = self._with([persona for persona in self.personas if persona.player])
        personas = [without_secrets(persona, private) for persona in part.personas]
        rulebook = open_rules(self.rulebook, personas, self.shared_rows)
        open_rulebook = rulebook if self.shared_notes is None else with_notes(rulebook, self.shared_notes)
        if open_rulebook != rulebook:  # a weapon's note is among her figures
            rulebook = open_rulebook
            personas = [replace(persona, figures=rulebook.program.run(persona.cells)) for persona in personas]

        filled = {header for persona in personas for header in persona.own}
        return replace(
            part,
            personas=personas,
            stem=self.stem if is_for_players(self.stem) else self.stem + PLAYERS,
            rulebook=rulebook,
            own_columns=[header for header in self.own_columns if header in filled],
            hidden_columns=(),
            private_columns=(),
            group_columns=[*self.group_columns, *named],
            own_tabs=(),
            plans=Plans(),
            kept_back=self._left_out(filled),
        )

    def for_print(self) -> Roster:
        """With no secret on any player persona, since her sheet and her card are handed to her player."""
        secret_columns = self._secret_columns
        return replace(self, personas=[without_secrets(persona, secret_columns) for persona in self.personas])

    @property
    def _secret_columns(self) -> list[str]:
        return [header for header in self.own_columns if self.is_secret(header)]

    def _left_out(self, handed_out: Collection[str]) -> list[str]:
        """The foes, and the columns that are not among those `handed_out`, in words."""
        foes = [persona.name for persona in self.personas if not persona.player]
        typed = dict.fromkeys(header for persona in self.personas for header in persona.cells)
        columns = [
            *filter(is_secret, typed),
            *(header for header in self.own_columns if header not in handed_out),
        ]
        words = [f"the column {header}" for header in columns]
        return [some_of(foes, 40), *words] if foes else words

    def only(self, name: str, *more: str) -> Roster:
        """The named personas, in roster order."""
        wanted = self._find([name, *more])
        personas = [persona for persona in self.personas if persona in wanted]
        return replace(self._with(personas), part=name_ending(*(persona.name for persona in personas)))

    def encounter(
        self,
        foes: Iterable[tuple[str, int]] = (),
        party: Iterable[str] = (),
        name: str = "",
        apart: int | None = None,
    ) -> Encounter:
        """A fight against (name, count) foes. Without foes, it is the workbook's fight of that name.

        With no name either, it is the one picked there. With no party given or picked, the party is those
        who are In Party. `apart` is the hexes between the sides at the start, in place of the workbook's.
        """
        return self._fights.one(foes, party, name, apart)

    def encounters(self, party: Iterable[str] = (), apart: int | None = None) -> list[Encounter]:
        """Every fight on the workbook's Encounter tab."""
        return self._fights.all(party, apart)

    @property
    def _fights(self) -> Chooser:
        from sheetgen.fights.choosing import Chooser  # slow to import

        return Chooser(self.personas, self.rulebook, self.plans, self.plans_file)

    def _find(self, names: Sequence[str]) -> list[Persona]:
        by_name = {persona.name.lower(): persona for persona in self.personas}
        keys = [one_line(name).lower() for name in names]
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
        kept = set(personas)
        gone = {(str(persona.file), persona.row) for persona in set(self.personas) - kept}
        return replace(
            self,
            personas=personas,
            ids=[id for id, persona in zip(self.ids, self.personas, strict=False) if persona in kept],
            warnings=[warning for warning in self.warnings if (warning.file, warning.row) not in gone],
            notices=[notice for notice in self.notices if (notice.file, notice.row) not in gone],
        )


def lookup(text: str, rulebook: Rulebook | None = None) -> dict[str, list[dict[str, Value]]]:
    """The rows of each catalogue, such as "Weapons", whose names match the text."""
    found = {}
    for table in CATALOGUES:
        catalogue = Catalogue((rulebook or Rulebook()).rows(table), list(table.columns))
        found[table.title] = [
            dict(zip(table.columns, catalogue.rows[name], strict=True)) for name in catalogue.containing(text)
        ]
    return found
