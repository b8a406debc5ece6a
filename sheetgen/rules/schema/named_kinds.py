"""Kinds of input that hold the book's names: vocations, weapons, armour, abilities, mutations and ranks."""

import re
from collections import Counter
from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing import spelling
from sheetgen.problems import did_you_mean, either, quoted
from sheetgen.rules.schema.kinds import Choice, ItemList, Kind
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


def _names_her_family(text: str, header: str, row: Tidying) -> bool:
    """Fills in a blank family on the way."""
    family = spelling.choice(_OTHER_FAMILIES, text)
    return family in _OTHER_FAMILIES and row.cells.setdefault(header, family) == family


class AttackType(Choice):
    """Her weapon checks it, since a blank cell takes the catalogue's type."""

    def __init__(self) -> None:
        super().__init__(ATTACK_TYPES.names)
        self.expected = ""


class WeaponName(Kind):
    accepts = WEAPONS
    enforced = False  # any name will do with its own type and damage

    def __init__(self, type_header: str, damage_header: str) -> None:
        self._type, self._damage = type_header, damage_header

    def settle(self, header: str, row: Tidying) -> None:
        cells, weapons = row.cells, row.catalogues[WEAPONS]
        text, kind = as_text(cells[header]), cells.get(self._type)
        rules_row = row.catalogues[ATTACK_TYPES].rows.get(as_text(kind or BLANK))
        complete = kind is not None and (self._damage in cells or bool(rules_row and rules_row[1] == NONE))
        if name := weapons.exact(text) if complete and row.live else weapons.same_name(text):
            cells[header] = name
        elif not complete:
            fitting = weapons.fitting(text)
            if len(fitting) > 1:
                row.errors.append(Remark(header, _which(fitting)))
            elif fitting and kind is None:
                cells[header] = fitting[0]
                row.warnings.append(Remark(header, f"taken as {quoted(fitting[0])}."))
            elif kind is not None and (hint := self.suggestion(text, row)):
                row.warnings.append(Remark(header, f"not a known weapon, so it has no damage.{hint}"))

    def suggestion(self, text: str, row: Tidying) -> str:
        return did_you_mean(text, row.catalogues[WEAPONS].rows, 3)


class ArmourName(Kind):
    """A suit or a shield. Its value is its place in the catalogue."""

    accepts = ARMOURS
    enforced = False

    def __init__(self, slot: str) -> None:
        self.slot, self._other_slot = slot, SHIELD if slot == SUIT else SUIT
        self.expected = f"a {'suit' if slot == SUIT else 'shield'} from the Armour list"

    def read(self, typed: Rule) -> Expr:
        at = f.search(typed, ARMOURS.keys)
        return f.when(at > 0, f.when(~f.pick(ARMOURS["Slot"], at).holds(self._other_slot), at))

    def settle(self, header: str, row: Tidying) -> None:
        armours, text = row.catalogues[ARMOURS], as_text(row.cells[header])
        row.cells[header] = (armours.exact(text) if row.live else armours.same_name(text)) or text

    def suggestion(self, text: str, row: Tidying) -> str:
        rows = row.catalogues[ARMOURS].rows
        return did_you_mean(text, [name for name in rows if rows[name][1] != self._other_slot], 3)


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
    def settle(self, header: str, row: Tidying) -> None:
        items = spelling.items(as_text(row.cells[header]))
        row.cells[header] = "; ".join(dict.fromkeys(self._name(header, item, row) for item in items))

    def _name(self, header: str, text: str, row: Tidying) -> str:
        mutations = row.catalogues[MUTATIONS]
        # Text in brackets after a known name is her own note.
        bare = text.partition(") (")[0] + ")" if ") (" in text else text.partition(" (")[0]
        for typed in (text, bare):
            if name := mutations.exact(typed) if row.live else mutations.same_name(typed):
                return name + text[len(typed) :]
        variants = mutations.variants(bare)
        meant = mutations.same_name(text) or next(iter(variants), None)
        if len(variants) > 1 and bare == text:
            row.errors.append(Remark(header, _which(variants), text))
        elif meant and bare == text and not row.live:
            return meant
        else:
            hint = did_you_mean(meant or text, mutations.rows)
            row.warnings.append(
                Remark(header, f"not a known mutation: it is printed, but does not count.{hint}", text)
            )
        return text


class RankList(ItemList):
    """Interests or expertise: `Repair-2`, `Repair 2`, or the name twice."""

    def settle(self, header: str, row: Tidying) -> None:
        if row.live:
            return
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
