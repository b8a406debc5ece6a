"""Tidies each record, then lets the rules' own checks judge it."""

from collections.abc import Iterator
from functools import cache

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.functions import trim
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.problems import Problem, did_you_mean, either, quoted
from sheetgen.roster import spelling
from sheetgen.roster.catalogue import Catalogue
from sheetgen.roster.columns import BY_HEADER, REQUIRED
from sheetgen.roster.grid import NO_STORED_RESULT, Uncalculated
from sheetgen.roster.numbers import Unclear, read_number, refuse_date
from sheetgen.roster.records import Record, RosterTable
from sheetgen.roster.text import is_blank_mark
from sheetgen.rules import abilities, mutations
from sheetgen.rules.catalogues import MUTATIONS, WEAPONS
from sheetgen.rules.fields import READY, Check, Limits
from sheetgen.rules.messages import CHECKS, FIELDS, MISTAKES
from sheetgen.rules.persona import Persona, persona_program
from sheetgen.rules.persona_tables import ATTACK_TYPES, NONE
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.weapons import SLOTS

_MOST_NAMED = 12


class PersonaReader:
    """Reads tables under one rulebook, and gathers every problem."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.program = persona_program(rulebook)
        self.weapons = Catalogue(rulebook.rows(WEAPONS))
        self.mutations = Catalogue(rulebook.rows(MUTATIONS))
        self.rowless = {row[0] for row in rulebook.rows(ATTACK_TYPES) if row[1] == NONE}
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.suggest = cache(self._suggest)

    def read(self, table: RosterTable) -> Iterator[Persona]:
        self.warnings += table.warnings
        errors = list(table.errors)
        for record in table.records:
            row = _RowReader(self, table, record)
            errors += row.errors.values()
            self.warnings += row.warnings
            yield Persona(row.cells, row.figures, record.own, table.path, record.row)
        self.errors += sorted(errors, key=lambda problem: problem.row or 0)

    def _suggest(self, kind: str, text: str) -> str:
        if kind == "Weapon":
            return did_you_mean(text, self.weapons.rows, 3)
        if kind == "Mutations":
            return did_you_mean(text, self.mutations.rows)
        if kind == "Abilities":
            unknown = [item for item in text.split("; ") if item not in abilities.NAMES]
            listing = f" The abilities are {', '.join(abilities.NAMES)}."
            return "".join(
                f" {quoted(item)} is not one.{did_you_mean(item, abilities.NAMES) or listing}"
                for item in unknown[:3]
            )
        accepts = (
            ATTACK_TYPES.names if kind == "Attack Type" else FIELDS[kind].accepts if kind in FIELDS else ()
        )
        return "" if isinstance(accepts, Limits) or text in accepts else did_you_mean(text, accepts)


def _kind(header: str) -> str:
    return header.rstrip(" 1234")


class _RowReader:
    def __init__(self, reader: PersonaReader, table: RosterTable, record: Record) -> None:
        self._reader, self._table, self._record = reader, table, record
        self.errors: dict[str, Problem] = {}  # the first for each column
        self.warnings: list[Problem] = []
        self.cells: dict[str, Value] = {}
        for header, value in (record.cells | record.own).items():
            if isinstance(value, Uncalculated):
                self._error(header, NO_STORED_RESULT)
        for header, value in record.cells.items():
            try:
                tidy = self._tidy(header, value)
            except Unclear as error:
                self._error(header, str(error))
                tidy = "?"
            if tidy is not BLANK:
                self.cells[header] = tidy
        self._settle_family()
        for slot in SLOTS:
            if f"Weapon {slot}" in self.cells:
                self._name_weapon(slot)
        self.figures: Figures = reader.program.run(self.cells)
        self._judge()

    def _tidy(self, header: str, value: Value) -> Value:
        accepts = FIELDS[header].accepts if header in FIELDS else None
        if isinstance(accepts, Limits) and not isinstance(value, str):
            return value
        text = as_text(value)
        if is_blank_mark(text):
            return BLANK
        if isinstance(accepts, Limits):
            number = read_number(text, header, accepts)
            return text if number is None else number
        if accepts:
            return spelling.choice(header, text)
        match _kind(header):
            case "Attack Type":
                return spelling.attack_type(text)
            case "Damage":
                refuse_date(text, header)
                return spelling.dice(trim(text))
            case "Abilities":
                return "; ".join(spelling.ability_list(text))
            case "Mutations":
                return "; ".join(dict.fromkeys(map(self._mutation, spelling.items(text))))
        return str(text) if BY_HEADER[header].prose else trim(text)

    def _settle_family(self) -> None:
        """The book's own records put Alien or Robot where the vocation, or the race, goes."""
        cells = self.cells
        for header in ("Vocation",) if self._table.live else ("Vocation", "Genus"):
            family = spelling.choice("Family", as_text(cells[header])) if header in cells else BLANK
            if (
                family in ("Alien", "Robot")
                and cells.setdefault("Family", family) == family
                and header == "Vocation"
            ):
                del cells[header]
        if (
            cells.get("Family") in ("Alien", "Robot")
            and as_text(cells.get("Vocation", BLANK)).lower() == NONE
        ):
            del cells["Vocation"]

    def _name_weapon(self, slot: int) -> None:
        header, weapons = f"Weapon {slot}", self._reader.weapons
        text, kind = as_text(self.cells[header]), self.cells.get(f"Attack Type {slot}")
        complete = kind is not None and (f"Damage {slot}" in self.cells or kind in self._reader.rowless)
        # A workbook's formulas take a complete attack under any other name as her own, so we must too.
        if name := weapons.exact(text) if complete and self._table.live else weapons.same_name(text):
            self.cells[header] = name
        elif not complete:
            fitting = weapons.fitting(text)
            if len(fitting) > 1:
                self._error(header, _which(fitting))
            elif fitting and kind is None:
                self.cells[header] = fitting[0]
                self._warn(header, f"taken as {quoted(fitting[0])}.")
            elif kind is not None and (hint := self._reader.suggest("Weapon", text)):
                self._warn(header, f"not a known weapon, so it has no damage.{hint}")

    def _mutation(self, text: str) -> str:
        catalogue = self._reader.mutations
        if name := catalogue.exact(text):
            return name
        variants = catalogue.variants(text)
        if len(variants) > 1:
            self._error("Mutations", _which(variants), text)
        # A workbook's formulas count exact names only.
        return text if self._table.live else catalogue.same_name(text) or next(iter(variants), text)

    def _judge(self) -> None:
        figures = self.figures
        if figures[MISTAKES] or not figures[READY]:
            for check in CHECKS:
                if self._fails(check):
                    typed = as_text(self.cells.get(check.column, BLANK))
                    hint = self._reader.suggest(_kind(check.column), typed) if typed else ""
                    self._error(
                        check.column, f"{'' if typed else 'is blank; '}expected {check.expected}.{hint}"
                    )
            return
        if not_hers := figures[abilities.NOT_HERS]:
            self._warn("Abilities", "belongs to another family, and does not count.", not_hers)
        if figures[mutations.UNKNOWN]:
            for item in spelling.items(as_text(self.cells["Mutations"])):
                if not self._reader.mutations.exact(item):
                    hint = self._reader.suggest("Mutations", item)
                    self._warn(
                        "Mutations", f"not a known mutation: it is printed, but does not count.{hint}", item
                    )

    def _fails(self, check: Check) -> bool:
        if self.figures[READY]:
            return self.figures[check.fails] is True
        # Formulas pass over a row that looks spare, or like a header. A required cell is then at fault.
        value = self.cells.get(check.column, BLANK)
        return check.column in REQUIRED and (
            value is BLANK if check.column == "Name" else isinstance(value, str)
        )

    def _problem(self, header: str, message: str, value: str | None) -> Problem:
        typed = self._record.cells.get(header, self._record.own.get(header, BLANK))
        place = str(self._table.path), self._record.row, self._table.header_of(header)
        return Problem(message, *place, as_text(typed) if value is None else value)

    def _error(self, header: str, message: str, value: str | None = None) -> None:
        self.errors.setdefault(header, self._problem(header, message, value))

    def _warn(self, header: str, message: str, value: str | None = None) -> None:
        self.warnings.append(self._problem(header, message, value))


def _which(names: list[str]) -> str:
    shown = [quoted(name) for name in names[:_MOST_NAMED]]
    more = [f"{len(names) - len(shown)} more (see `sheetgen lookup`)"] if len(names) > len(shown) else []
    return f"could be {either(shown + more)}. Type the one that you mean."
