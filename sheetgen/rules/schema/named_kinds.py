"""Kinds of input that hold the book's names: vocations, genera, weapons and armour."""

import re
from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.catalogue import which
from sheetgen.parsing.lists import cut_at
from sheetgen.parsing.other_names import GENERA
from sheetgen.parsing.referee_words import PLAYER_WORDS, names_a_player, referee_word
from sheetgen.parsing.text import squash, words
from sheetgen.problems import quoted
from sheetgen.rules.schema.kinds import Choice, Kind, Line
from sheetgen.rules.schema.tidying import Remark, Tidying
from sheetgen.rules.tables.catalogues import ARMOURS, SHIELD, SUIT, WEAPONS
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, NONE

_OTHER_FAMILIES = ("Alien", "Robot")
_DICE = re.compile(r"(?i)(?<![a-z])d[0-9%]")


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
    """Whether the text is Alien or Robot and agrees with her Family, which it fills in if blank."""
    family = spelling.choice(_OTHER_FAMILIES, text)
    return family in _OTHER_FAMILIES and row.cells.setdefault(header, family) == family


class AttackType(Choice):
    """Her weapon checks it, since a blank cell takes the catalogue's type."""

    none_is_blank = True

    def __init__(self) -> None:
        super().__init__(ATTACK_TYPES.names)
        self.expected = ""


class WeaponName(Kind):
    """Her note on a known weapon is kept in square brackets, which no name in the catalogue has."""

    accepts = WEAPONS
    enforced = False  # any name will do with its own type and damage
    none_is_blank = True
    NOTE_OPENS = " ["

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
        elif not complete and not (row.live and weapons.exact(text.partition(self.NOTE_OPENS)[0])):
            bare, remarks = (text, []) if as_typed else weapons.without_remarks(text)
            fitting = (
                [] if as_typed else [name] if (name := weapons.same_name(bare)) else weapons.fitting(bare)
            )
            if len(fitting) > 1:
                row.errors.append(Remark(header, which(fitting)))
            elif name or (fitting and kind is None):
                notes = [remark for remark in remarks if not self._taken_as_damage(remark, row)]
                cells[header] = f"{fitting[0]}{self.NOTE_OPENS}{', '.join(notes)}]" if notes else fitting[0]
                row.warnings += [] if name else [Remark(header, f"taken as {quoted(fitting[0])}.")]
            elif kind is not None and row.hints and (hint := self.suggestion(text, row)):
                row.warnings.append(Remark(header, f"not a known weapon, so it has no damage.{hint}"))

    def _taken_as_damage(self, remark: str, row: Tidying) -> bool:
        dice = spelling.dice(remark) if _DICE.search(remark) else ""
        return bool(re.fullmatch("[0-9][0-9d+-]*", dice)) and row.cells.setdefault(self._damage, dice) == dice

    def report_uncounted(self, header: str, row: Tidying) -> None:
        name, _, note = as_text(row.cells[header]).partition(self.NOTE_OPENS)
        if not row.catalogues[WEAPONS].exact(name):
            return
        if _DICE.search(note) or re.search(r"(?<![^\W0-9])[+−-] ?[0-9]", note):
            message = "this figure is printed, but does not count. Type it under Accuracy or Damage."
            row.warnings.append(Remark(header, message))
        elif re.search("[0-9]", note):
            row.notes.append(Remark(header, "her note is printed, and changes no figure."))

    def suggestion(self, text: str, row: Tidying) -> str:
        weapons = row.catalogues[WEAPONS]
        return weapons.did_you_mean(text) or weapons.did_you_mean(weapons.without_remarks(text)[0])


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
        text = as_text(row.cells[header])
        if self.slot == SUIT and not (text := self._without_shield(text, row)):
            del row.cells[header]
            return
        row.cells[header] = name = self._name(text, row) or text
        if name != text and row.catalogues[ARMOURS].without_remarks(text)[1]:
            row.notes.append(Remark(header, f"taken as {quoted(name)}."))

    def _without_shield(self, text: str, row: Tidying) -> str:
        """A shield that is typed with her suit, or in its place, moves to its own column if that is free."""
        parts = cut_at(r"(?:[,;+&]| /|\b(?:and|with|plus)\b)(?: an? )?", text)
        parts = [part for part in parts if not self.means_blank(part)]
        shields = [part for part in parts if "shield" in words(part.partition("(")[0])]
        suit = " ".join(part for part in parts if part not in shields)
        if len(shields) > 1 or self._name(text, row) or (suit and not self._name(suit, row)):
            return text
        return suit if all(row.cells.setdefault(SHIELD, shield) == shield for shield in shields) else text

    def means_blank(self, text: str) -> bool:
        bare = re.fullmatch(r"no(?:armou?r|shield)?(?:worn)?|unarmou?red|unshielded|nothing", squash(text))
        return bool(bare) or super().means_blank(text)

    def suggestion(self, text: str, row: Tidying) -> str:
        if re.search(r"^[0-9]+$|\+ ?[0-9]", text):
            return " A figure goes under DEF, or under Extra DEF to be added."
        if self.slot == SUIT and "shield" in words(text):
            return " A shield goes in the Shield column."
        if squash(text) == SHIELD.lower():
            return " In the Shield column, type which: Small Shield, Medium Shield or Large Shield."
        return row.catalogues[ARMOURS].did_you_mean(text, self._names(row))

    def _name(self, text: str, row: Tidying) -> str | None:
        """Leather Armour and Leather (worn) are Leather, and under Shield, Small is Small Shield."""
        armours = row.catalogues[ARMOURS]
        text, remarks = (text, []) if armours.same_name(text) else armours.without_remarks(text)
        if re.search(r"(?i)[0-9]|shield|\bnot\b", " ".join(remarks)):
            return None
        bare = re.sub(f"(?i) (armou?r|suit|{self.slot})$", "", text)
        names = map(armours.same_name, (text, bare, f"{bare} {self.slot}", f"{bare} Armour {self.slot}"))
        return next((name for name in names if name in self._names(row)), None)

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
        return f.when(f.is_blank(typed) | typed.holds("n/a"), BLANK, f.trimmed(text))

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
