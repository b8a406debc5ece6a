"""Kinds of input that hold a list: abilities, mutations, ranks and gear."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.catalogue import Catalogue, which
from sheetgen.parsing.items import HIGHEST_RANK, has_roman_rank, rank_text, read_item, read_rank
from sheetgen.parsing.lists import as_name, cut_at, split_as_formulas, split_list
from sheetgen.parsing.numbers import Unclear
from sheetgen.parsing.text import narrow
from sheetgen.problems import did_you_mean, quoted
from sheetgen.rules.schema.kinds import Kind, ProseList
from sheetgen.rules.schema.tidying import Remark, Tidying
from sheetgen.rules.tables.catalogues import MUTATIONS


class ItemList(Kind):
    """Items with ; between them. Formulas pad the text to cut an item out, so its length is limited."""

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
        return text if split_as_formulas(text) else BLANK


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
        text = re.sub(r"(?i)\bcombot *, *(?=any\b|heavy)", "Combot ", as_text(super().tidy(value)))
        names = (part for item in split_list(text, names=True) for part in _known_parts(item, self._is_known))
        return "; ".join(dict.fromkeys(spelling.choice(self._names, name) for name in names))

    def _is_known(self, text: str) -> bool:
        return spelling.choice(self._names, text) in self._names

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
        text, mutations = as_text(row.cells[header]), row.catalogues[MUTATIONS]
        items = split_as_formulas(text) if row.live else split_list(text, names=True)
        if len(items := list(dict.fromkeys(items))) > 2 * self.most:
            return
        if not row.live:
            items = [
                part.replace(";", " /")  # formulas cut at every semicolon, even in a note
                for item in items
                for part in _known_parts(item, lambda name: mutations.same_name(name.partition("(")[0]))
            ]
        row.cells[header] = "; ".join(dict.fromkeys(self._name(header, item, row) for item in items))

    def _name(self, header: str, text: str, row: Tidying) -> str:
        mutations = row.catalogues[MUTATIONS]
        if not row.live and not mutations.exact(text):
            text = _bracketed(text, mutations)
        bare = text.partition(") (")[0] + ")" if ") (" in text else text.partition(" (")[0]
        if ") " in text.replace(") (", ""):  # what follows a note may be another mutation
            bare = text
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


def _known_parts(item: str, is_known: Callable[[str], object]) -> list[str]:
    """`Sonar and Wings` is two items, if either is a known name and the whole is not."""
    parts = cut_at(r" and |[&+/]|\. ", item)
    return parts if len(parts) > 1 and not is_known(item) and any(map(is_known, parts)) else [item]


def _bracketed(text: str, mutations: Catalogue) -> str:
    """`Wings: feathered` and `Wings(feathered)` are `Wings (feathered)`."""
    parts = re.fullmatch(r"([^(:\[]+?)(?:: | - |[(\[])([^()\[\]]+)[)\]]?", narrow(text))
    known = parts and (mutations.same_name(parts[1].strip()) or mutations.variants(parts[1]))
    return f"{parts[1].strip()} ({parts[2]})" if parts and known else text


class RankList(ItemList):
    """Interests or expertise. Formulas read `Repair-2`, `Repair 2`, or the name twice."""

    def appended(self, items: str, cell: str) -> str:
        return super().appended(items, cell if ";" in cell else as_name(cell))

    def settle(self, header: str, row: Tidying) -> None:
        items = split_list(as_text(row.cells[header]), names=True)
        for item in filter(has_roman_rank, items):
            name, rank = read_rank(item)
            row.notes.append(Remark(header, f"read as {name} at rank {rank}.{_as_a_name(item)}", item))
        row.cells[header] = _ranks_text(map(read_rank, items))

    def report_uncounted(self, header: str, row: Tidying) -> None:
        text = as_text(row.cells[header])
        items = split_list(text, names=True)
        meant = [read_rank(item) for item in items]
        counted = [_rank_in_formulas(item) for item in split_as_formulas(text)]
        cut_in_brackets = any(re.search("[,;]", item) for item in split_as_formulas(text))
        if row.live and (cut_in_brackets or [rank for _, rank in meant] != counted):
            message = f"the workbook's formulas misread this. Type {quoted(_ranks_text(meant))}."
            as_names = "".join(_as_a_name(item) for item in items if has_roman_rank(item))
            row.warnings.append(Remark(header, message + as_names))
        for name, _ in meant:
            if re.search(r"[0-9]\b", narrow(name)):
                message = f"the number is part of the name. A rank is 1 to {HIGHEST_RANK}, as in Repair-2."
                row.notes.append(Remark(header, message, name))


def _as_a_name(item: str) -> str:
    return f" If the numeral is part of the name, type {quoted(rank_text(item, 1))}."


def _rank_in_formulas(item: str) -> int:
    ranked = re.search(r"[ -]([1-9][0-9]?)$", item)
    return int(ranked[1]) if ranked and int(ranked[1]) <= HIGHEST_RANK else 1


def _ranks_text(ranked: Iterable[tuple[str, int]]) -> str:
    """Each name once, in its first spelling, unless its ranks add up to more than one item can give."""
    ranks: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for name, rank in ranked:
        ranks[spellings.setdefault(name.lower(), as_name(name))] += rank
    return "; ".join(
        rank_text(name, min(left, HIGHEST_RANK))
        for name, rank in ranks.items()
        for left in range(rank, 0, -HIGHEST_RANK)
    )


class GearList(ProseList):
    """It stays as she typed it."""

    def report_uncounted(self, header: str, row: Tidying) -> None:
        for item in map(read_item, split_list(as_text(row.cells[header]))):
            if item.may_weigh_more:
                message = "a figure here is not counted. Type one count and one wate, as in Torch x3 (1 kg)."
                row.warnings.append(Remark(header, message, item.name))
            elif item.mentions_wate:
                row.notes.append(Remark(header, "a total or a capacity is not carried.", item.name))
