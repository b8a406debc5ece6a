"""A record's cells in the spelling that the rules and the workbook expect."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sheetgen.formula.functions import trim
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.parsing.numbers import Unclear, read_number, refuse_date
from sheetgen.parsing.text import is_blank_mark
from sheetgen.problems import did_you_mean, either, quoted
from sheetgen.roster.table.columns import BY_HEADER, accepted, without_slot
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.fields import Limits
from sheetgen.rules.tables.catalogues import MUTATIONS, WEAPONS
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, NONE
from sheetgen.rules.topics.weapons import SLOTS

_MOST_NAMED = 12


class Remark(NamedTuple):
    column: str
    message: str
    value: str | None = None  # the part of the cell that it is about, if not all of it


@dataclass
class Tidied:
    cells: dict[str, Value] = field(default_factory=dict)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


class Tidier:
    """Text that it does not recognise is left as typed, for the rules' checks to refuse.

    The cells of a `live` workbook are never read more loosely than its formulas read them, wherever those
    would show a figure.
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self.weapons = Catalogue(rulebook.rows(WEAPONS))
        self.mutations = Catalogue(rulebook.rows(MUTATIONS))
        self._need_no_damage = {row[0] for row in rulebook.rows(ATTACK_TYPES) if row[1] == NONE}

    def tidy(self, typed: Mapping[str, Value], live: bool) -> Tidied:
        result = Tidied()
        for header, value in typed.items():
            try:
                tidy = _cell(header, value)
            except Unclear as error:
                result.errors.append(Remark(header, str(error)))
                tidy = "?"
            if tidy is not BLANK:
                result.cells[header] = tidy
        _settle_family(result.cells, ("Vocation",) if live else ("Vocation", "Genus"))
        for slot in SLOTS:
            if f"Weapon {slot}" in result.cells:
                self._name_weapon(result, slot, live)
        if items := spelling.items(as_text(result.cells.pop("Mutations", BLANK))):
            names = [self._name_mutation(result, item, live) for item in items]
            result.cells["Mutations"] = "; ".join(dict.fromkeys(names))
        return result

    def _name_weapon(self, result: Tidied, slot: int, live: bool) -> None:
        header, cells = f"Weapon {slot}", result.cells
        text, kind = as_text(cells[header]), cells.get(f"Attack Type {slot}")
        complete = kind is not None and (f"Damage {slot}" in cells or kind in self._need_no_damage)
        if name := self.weapons.exact(text) if complete and live else self.weapons.same_name(text):
            cells[header] = name
        elif not complete:
            fitting = self.weapons.fitting(text)
            if len(fitting) > 1:
                result.errors.append(Remark(header, _which(fitting)))
            elif fitting and kind is None:
                cells[header] = fitting[0]
                result.warnings.append(Remark(header, f"taken as {quoted(fitting[0])}."))
            elif kind is not None and (hint := did_you_mean(text, self.weapons.rows, 3)):
                result.warnings.append(Remark(header, f"not a known weapon, so it has no damage.{hint}"))

    def _name_mutation(self, result: Tidied, text: str, live: bool) -> str:
        if name := self.mutations.exact(text):
            return name
        variants = self.mutations.variants(text)
        meant = self.mutations.same_name(text) or next(iter(variants), None)
        if len(variants) > 1:
            result.errors.append(Remark("Mutations", _which(variants), text))
        elif meant and not live:
            return meant
        else:
            hint = did_you_mean(meant or text, self.mutations.rows)
            message = f"not a known mutation: it is printed, but does not count.{hint}"
            result.warnings.append(Remark("Mutations", message, text))
        return text


def _cell(header: str, value: Value) -> Value:
    accepts = accepted(header)
    if isinstance(accepts, Limits) and not isinstance(value, str):
        return value
    text = as_text(value)
    if is_blank_mark(text):
        return BLANK
    if isinstance(accepts, Limits):
        number = read_number(text, header, accepts)
        return text if number is None else number
    if accepts:
        return spelling.choice(accepts, text)
    if without_slot(header) == "Damage":
        refuse_date(text, header)
        return spelling.dice(trim(text))
    if header == "Abilities":
        return "; ".join(spelling.ability_list(text))
    return str(text) if header == "Mutations" or BY_HEADER[header].prose else trim(text)


def _settle_family(cells: dict[str, Value], hiding_in: tuple[str, ...]) -> None:
    """The book's own records put Alien or Robot where the vocation, or the race, goes."""
    others = ("Alien", "Robot")
    for header in hiding_in:
        family = spelling.choice(others, as_text(cells.get(header, BLANK)))
        if family in others and cells.setdefault("Family", family) == family and header == "Vocation":
            del cells[header]
    if cells.get("Family") in others and as_text(cells.get("Vocation", BLANK)).lower() == NONE:
        del cells["Vocation"]


def _which(names: list[str]) -> str:
    shown = [quoted(name) for name in names[:_MOST_NAMED]]
    more = [f"{len(names) - len(shown)} more (see `sheetgen lookup`)"] if len(names) > len(shown) else []
    return f"could be {either(shown + more)}. Type the one that you mean."
