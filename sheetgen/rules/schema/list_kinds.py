"""Kinds of input that hold a list: abilities, mutations and ranks."""

import re
from collections import Counter
from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import Value, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.catalogue import Catalogue, which
from sheetgen.parsing.numbers import Unclear
from sheetgen.problems import did_you_mean, quoted
from sheetgen.rules.schema.kinds import Kind
from sheetgen.rules.schema.tidying import Remark, Tidying
from sheetgen.rules.tables.catalogues import MUTATIONS


class ItemList(Kind):
    """Items with ; between them. Cutting one out multiplies the text, so its length is limited too."""

    cleaner = f.typed_list
    is_list = none_is_blank = True
    _LONGEST = 2000
    _MOST_SEPARATORS = 100  # repeats and notes have them too

    def __init__(self, most: int, items: str) -> None:
        self.most = most
        self.expected = f"up to {most} {items}, with ; between them"

    def read(self, typed: Rule) -> Expr:
        return f.when(self.short_enough(typed), typed)

    def short_enough(self, typed: Rule) -> Expr:
        return (f.occurrences(typed, ";") < self.most) & (f.length(typed) <= self._LONGEST)

    def tidy(self, value: Value) -> Value:
        text = as_text(value)
        if len(text) > self._LONGEST or sum(map(text.count, ",;\n")) > self._MOST_SEPARATORS:
            raise Unclear(f"expected {self.expected}, in at most {self._LONGEST:,} characters.")
        return "; ".join(self._items(text))

    def _items(self, text: str) -> list[str]:
        return spelling.items(text)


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

    def _items(self, text: str) -> list[str]:
        return spelling.ability_list(self._names, text)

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
            row.errors.append(Remark(header, which(variants), text))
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
    """Interests or expertise: `Repair-2`, `Repair 2`, `Repair (2)`, `Repair x2`, or the name twice."""

    def appended(self, items: str, cell: str) -> str:
        return super().appended(items, cell if ";" in cell else spelling.as_item(cell))

    def settle(self, header: str, row: Tidying) -> None:
        ranks: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for item in spelling.items(as_text(row.cells[header])):
            ranked = re.fullmatch(r"(.*?\S) ?(?:[- :+×]| x|(\()) ?([1-9][0-9]?)(?(2)\))", item)
            name, rank = (ranked[1], int(ranked[3])) if ranked else (item, 1)
            ranks[spellings.setdefault(name.lower(), name)] += rank
        row.cells[header] = "; ".join(name if rank == 1 else f"{name}-{rank}" for name, rank in ranks.items())
