"""Kinds of input that hold the book's names: vocations, genera, weapons and armour."""

import re
from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Function, Rule
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.catalogue import which
from sheetgen.parsing.other_names import GENERA
from sheetgen.parsing.referee_words import PLAYER_WORDS, names_a_player, referee_word
from sheetgen.problems import quoted
from sheetgen.rules.schema.kinds import Choice, Kind, Line
from sheetgen.rules.schema.tidying import Remark, Tidying
from sheetgen.rules.tables.catalogues import ARMOURS, SHIELD, SUIT, WEAPONS
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, NONE

_OTHER_FAMILIES = ("Alien", "Robot")
_TRIM = Function(f.trim, "TRIM({0})")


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
                row.errors.append(Remark(header, which(fitting)))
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


class Player(Kind):
    """Formulas look for the referee's words between spaces and the commonest punctuation only."""

    _PUNCTUATION = "()-–—/,:?'"

    @classmethod
    def words(cls, typed: Rule) -> Expr:
        """In lower case, with single spaces between them. Blank if there are none."""
        text = f.replace(f.lower(typed), ".", "")
        for mark in cls._PUNCTUATION:
            text = f.replace(text, mark, " ")
        return f.when(f.is_blank(typed) | typed.holds("n/a"), BLANK, _TRIM(text))

    @staticmethod
    def has_referee_word(words: Rule) -> Expr:
        singular = f.replace(f.join(" ", words, " "), "s ", " ")
        return f.any_of(f.contains(singular, f" {word} ") for word in PLAYER_WORDS)

    def settle(self, header: str, row: Tidying) -> None:
        """Spells out a mark that formulas would miss, such as NPC2."""
        text = as_text(row.cells[header])
        plain = re.sub(f"[ {re.escape(self._PUNCTUATION)}]+", " ", f" {text.lower().replace('.', '')} ")
        word = referee_word(text)
        if word and f" {word} " not in plain.replace("s ", " "):
            row.cells[header] = f"{text} ({word.upper()})"
        elif not word and plain.strip() and not names_a_player(text):
            del row.cells[header]
