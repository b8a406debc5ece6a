"""Kinds of input that hold the book's names: vocations, weapons, armour, abilities, mutations and ranks."""

import re
from collections import Counter
from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.parsing.other_names import GENERA
from sheetgen.problems import did_you_mean, either, quoted
from sheetgen.rules.schema.kinds import Choice, ItemList, Kind, Line
from sheetgen.rules.schema.tidying import Remark, Tidying
from sheetgen.rules.tables.catalogues import ARMOURS, MUTATIONS, SHIELD, SUIT, WEAPONS
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, NONE

_MOST_NAMED = 12
_OTHER_FAMILIES = ("Alien", "Robot")


class Vocation(Choice):
    """The book's own records put Alien or Robot where the vocation goes."""

    def __init__(self, choices: Sequence[str], family_header: str) -> None:
        super().__init__(choices)
        self._family = family_header

    def settle(self, header: str, row: Tidying) -> None:
        text = as_text(row.cells[header])
        has_none = row.cells.get(self._family) in _OTHER_FAMILIES and text.lower() == NONE
        if _names_her_family(text, self._family, row) or has_none:
            del row.cells[header]


class Genus(Kind):
    """People put Alien or Robot under Race."""

    def __init__(self, family_header: str) -> None:
        self._family = family_header

    def settle(self, header: str, row: Tidying) -> None:
        if not row.live:
            _names_her_family(as_text(row.cells[header]), self._family, row)


class Species(Line):
    """With no Genus beside it, people put Canine or Robot here."""

    def __init__(self, genus_header: str, family_header: str) -> None:
        self._genus, self._family = genus_header, family_header

    def settle(self, header: str, row: Tidying) -> None:
        if not row.live and self._genus not in row.cells:
            text = as_text(row.cells[header])
            if text.title() in GENERA or _names_her_family(text, self._family, row):
                row.cells[self._genus] = row.cells.pop(header)


def _names_her_family(text: str, header: str, row: Tidying) -> bool:
    """Fills in a blank family on the way."""
    family = spelling.choice(_OTHER_FAMILIES, text)
    return family in _OTHER_FAMILIES and row.cells.setdefault(header, family) == family


class AttackType(Choice):
    """Her weapon checks it, since a blank cell takes the catalogue's type."""

    none_is_blank = True

    def __init__(self) -> None:
        super().__init__(ATTACK_TYPES.names)
        self.expected = ""


class WeaponName(Kind):
    accepts = WEAPONS
    enforced = False  # any name will do with its own type and damage
    none_is_blank = True

    def __init__(self, type_header: str, damage_header: str) -> None:
        self._type, self._damage = type_header, damage_header

    def settle(self, header: str, row: Tidying) -> None:
        cells, weapons = row.cells, row.catalogues[WEAPONS]
        text, kind = as_text(cells[header]), cells.get(self._type)
        rules_row = row.catalogues[ATTACK_TYPES].rows.get(as_text(kind or BLANK))
        complete = kind is not None and (self._damage in cells or bool(rules_row and rules_row[1] == NONE))
        # Given a type, a workbook's formulas show figures for a name that they do not find.
        as_typed = kind is not None and row.live
        if name := weapons.exact(text) if as_typed else weapons.same_name(text):
            cells[header] = name
        elif not complete:
            fitting = [] if as_typed else weapons.fitting(text)
            if len(fitting) > 1:
                row.errors.append(Remark(header, _which(fitting)))
            elif fitting and kind is None:
                cells[header] = fitting[0]
                row.warnings.append(Remark(header, f"taken as {quoted(fitting[0])}."))
            elif kind is not None and row.hints and (hint := self.suggestion(text, row)):
                row.warnings.append(Remark(header, f"not a known weapon, so it has no damage.{hint}"))

    def suggestion(self, text: str, row: Tidying) -> str:
        return row.catalogues[WEAPONS].did_you_mean(text)


class ArmourName(Kind):
    """A suit or a shield. Its value is its place in the catalogue."""

    accepts = ARMOURS
    enforced = False
    none_is_blank = True

    def __init__(self, slot: str) -> None:
        self.slot, self._other_slot = slot, SHIELD if slot == SUIT else SUIT
        self.expected = f"a {'suit' if slot == SUIT else 'shield'} from the Armour list"

    def read(self, typed: Rule) -> Expr:
        at = f.search(typed, ARMOURS.keys)
        return f.when(at > 0, f.when(~f.pick(ARMOURS["Slot"], at).holds(self._other_slot), at))

    def settle(self, header: str, row: Tidying) -> None:
        armours, text = row.catalogues[ARMOURS], as_text(row.cells[header])
        # Leather Armour is Leather, and under Shield, Small is Small Shield.
        bare = re.sub(r"(?i) (armou?r|suit|shield)$", "", text)
        names = map(armours.same_name, (text, bare, f"{bare} {self.slot}", f"{bare} Armour {self.slot}"))
        row.cells[header] = next((name for name in names if name in self._names(row)), text)

    def suggestion(self, text: str, row: Tidying) -> str:
        if text.lstrip("+").isdigit():
            return " A figure goes under DEF, or under Extra DEF to be added."
        return row.catalogues[ARMOURS].did_you_mean(text, self._names(row))

    def _names(self, row: Tidying) -> list[str]:
        return [name for name, cells in row.catalogues[ARMOURS].rows.items() if cells[1] != self._other_slot]


class AbilityList(ItemList):
    """Its value is a text such as <packs><notools>, in which plain search finds whole names."""

    def __init__(self, most: int, names: Sequence[str]) -> None:
        super().__init__(most, "known abilities")
        self._names = tuple(names)

    @staticmethod
    def tag(name: str) -> str:
        return f"<{name.lower().replace(' ', '')}>"

    def read(self, typed: Rule) -> Expr:
        tags = left = f.join("<", f.replace(f.lower(f.replace(typed, " ", "")), ";", "><"), ">")
        for name in (*self._names, ""):
            left = f.replace(left, self.tag(name), "")
        return f.when(self.short_enough(typed), f.when(f.length(left).equals(0), tags))

    def tidy(self, value: Value) -> Value:
        return "; ".join(spelling.ability_list(self._names, as_text(value)))

    def suggestion(self, text: str, row: Tidying) -> str:
        listing = f" The abilities are {', '.join(self._names)}."
        unknown = (item for item in text.split("; ") if item not in self._names)
        return next(
            (f" {quoted(item)} is not one.{did_you_mean(item, self._names) or listing}" for item in unknown),
            "",
        )


class MutationList(ItemList):
    """Text in brackets after a known name is her own note."""

    def settle(self, header: str, row: Tidying) -> None:
        text = as_text(row.cells[header])
        if not row.live:  # formulas cut at every semicolon
            text = re.sub(r";(?=[^()]{0,80}\))", " /", text)
        if len(items := dict.fromkeys(spelling.items(text))) <= 2 * self.most:
            row.cells[header] = "; ".join(dict.fromkeys(self._name(header, item, row) for item in items))

    def _name(self, header: str, text: str, row: Tidying) -> str:
        mutations = row.catalogues[MUTATIONS]
        if not row.live and not mutations.exact(text):
            text = _bracketed(text, mutations)
        bare = text.partition(") (")[0] + ")" if ") (" in text else text.partition(" (")[0]
        for typed in (text, bare):
            if name := mutations.exact(typed) if row.live else mutations.same_name(typed):
                return name + text[len(typed) :]
        variants = mutations.variants(bare)
        if len(variants) > 1 and bare == text:
            row.errors.append(Remark(header, _which(variants), text))
        elif len(variants) == 1 and not row.live:
            return variants[0] + text[len(bare) :]
        else:
            hint = row.hints and (mutations.did_you_mean(text) or mutations.did_you_mean(bare))
            message = f"not a known mutation: it is printed, but does not count.{hint or ''}"
            row.warnings.append(Remark(header, message, text))
        return text


def _bracketed(text: str, mutations: Catalogue) -> str:
    """`Wings: feathered` and `Wings(feathered)` are `Wings (feathered)`."""
    parts = re.fullmatch(r"([^(:]+?)(?:: | - |\()([^()]+)\)?", text)
    known = parts and (mutations.same_name(parts[1].strip()) or mutations.variants(parts[1]))
    return f"{parts[1].strip()} ({parts[2]})" if parts and known else text


class RankList(ItemList):
    """Interests or expertise: `Repair-2`, `Repair 2`, or the name twice."""

    def appended(self, items: str, cell: str) -> str:
        return super().appended(items, cell if ";" in cell else spelling.as_item(cell))

    def settle(self, header: str, row: Tidying) -> None:
        ranks: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for item in spelling.items(as_text(row.cells[header])):
            ranked = re.fullmatch(r"(.*?\S) ?[- ] ?([1-9][0-9]?)", item)
            name, rank = (ranked[1], int(ranked[2])) if ranked else (item, 1)
            ranks[spellings.setdefault(name.lower(), name)] += rank
        row.cells[header] = "; ".join(name if rank == 1 else f"{name}-{rank}" for name, rank in ranks.items())


def _which(names: list[str]) -> str:
    shown = [quoted(name) for name in names[:_MOST_NAMED]]
    more = [f"{len(names) - len(shown)} more (see `sheetgen lookup`)"] if len(names) > len(shown) else []
    return f"could be {either(shown + more)}. Type the one that you mean."
