"""One list of styles for the new tabs and the user's, with each of hers once, and only while it is used."""

from copy import deepcopy
from functools import cache

from sheetgen.workbook.file import style
from sheetgen.workbook.file.package import order_fonts
from sheetgen.workbook.file.xml_tree import TRUE, Element, child, name_of, remove

_REBUILT = ("fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles")
_ORDER = ("numFmts", *_REBUILT, "dxfs", "tableStyles", "colors", "extLst")
_PARTS = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
_APPLIED = {
    "fontId": "applyFont",
    "fillId": "applyFill",
    "borderId": "applyBorder",
    "numFmtId": "applyNumberFormat",
}
_FONT_MARKS = ("b", "i", "u", "strike")
_FIRST_CUSTOM_FORMAT, _TEXT_FORMAT = 164, "49"
_BLACK = {"000000", "theme 1", "auto 1", "indexed 8"}


class Looks:
    """A workbook's styles as they were read. Our text has a colour of ours, which tells it from hers."""

    def __init__(self, root: Element) -> None:
        self.lists = {name: list(root.iterfind(f"{{*}}{name}/*")) for name in _ORDER}
        self.is_ours, self.is_marked = cache(self._is_ours), cache(self._is_marked)

    def part(self, style_id: int, key: str) -> Element:
        return self.lists[_PARTS[key]][int(self.lists["cellXfs"][style_id].get(key, 0))]

    def is_input(self, style_id: int) -> bool:
        return any(
            lock.get("locked", "1") not in TRUE
            for lock in self.lists["cellXfs"][style_id].iter("{*}protection")
        )

    def is_as_written(self, style_id: int) -> bool:
        """A label or a result of ours, with no mark of hers."""
        return self._is_fixed(style_id) and not self.is_marked(style_id)

    def font_marks(self, style_id: int) -> list[Element]:
        font, names = (
            self.part(style_id, "fontId"),
            ("i", "strike") if self._is_fixed(style_id) else _FONT_MARKS,
        )
        marks = [
            mark for mark in font if name_of(mark) in names and mark.get("val") not in ("0", "false", "none")
        ]
        usual = _BLACK | (style.COLOURS if self._is_fixed(style_id) else {style.BLUE})
        return marks + (font.findall("{*}color") if _colours(font, "color") - usual else [])

    def other_marks(self, style_id: int) -> list[str]:
        """Its fill and its border, if they are hers."""
        tags = {"fillId": "fgColor", "borderId": "color"}
        return [key for key, tag in tags.items() if _colours(self.part(style_id, key), tag) - style.COLOURS]

    def _is_marked(self, style_id: int) -> bool:
        return bool(self.font_marks(style_id) or self.other_marks(style_id))

    def _is_fixed(self, style_id: int) -> bool:
        """Some programs lock every cell, so blue text on a fill also tells an input."""
        is_cream = _colours(self.part(style_id, "fontId"), "color") == {style.BLUE} and _colours(
            self.part(style_id, "fillId"), "fgColor"
        )
        return self.is_ours(style_id) and not (is_cream or self.is_input(style_id))

    def _is_ours(self, style_id: int) -> bool:
        return bool(_colours(self.part(style_id, "fontId"), "color") & style.COLOURS)

    def is_our_rule(self, rule: Element) -> bool:
        """Of a conditional format."""
        looks = self.lists["dxfs"][int(rule.get("dxfId"))] if rule.get("dxfId") else rule
        return bool(colours := _colours(looks, "bgColor")) and colours <= style.COLOURS


class Styles:
    """Rebuilds `root`, the old workbook's styles. The new tabs' cell styles keep their numbers."""

    def __init__(self, root: Element, old: Looks, new_root: Element) -> None:
        self._root, self.old, self.new = root, old, Looks(new_root)
        self._lists = {name: child(root, name, _ORDER) for name in ("numFmts", *_REBUILT, "dxfs")}
        for name in _REBUILT:
            self._lists[name].clear()
        self._known: dict[tuple[str, object], int] = {}
        for at, looks in enumerate(self._lists["dxfs"]):  # tables name these by number, so they all stay
            self._known["dxfs", _content(looks)] = at
        self._named: dict[str, int] = {}
        self.hers, self.marked = cache(self._hers), cache(self._marked)

        # The first font sets the width of every column, and the first two fills are fixed.
        self._add("fonts", self.old.lists["fonts"][0])
        for fill in self.new.lists["fills"][:2]:
            self._add("fills", fill)
        normal = [entry for entry in self.old.lists["cellStyles"] if entry.get("xfId") == "0"][:1]
        for looks, entries in (
            (self.old, normal),
            *((looks, looks.lists["cellStyles"]) for looks in (self.new, self.old)),
        ):
            for entry in entries:
                self._add_named(looks, entry)
        self._lists["cellXfs"].append(self._style(self.old, self.old.lists["cellXfs"][0]))
        self._lists["cellXfs"].extend(self._style(self.new, xf) for xf in self.new.lists["cellXfs"][1:])
        for at, xf in enumerate(self._lists["cellXfs"]):
            self._known.setdefault(("cellXfs", _content(xf)), at)

    def renumber_hers(self, sheet: Element) -> None:
        for element in sheet.iter("{*}c", "{*}row", "{*}col"):
            if number := element.get(key := "style" if name_of(element) == "col" else "s"):
                element.set(key, str(self.hers(int(number))))
        for guide in sheet.iter("{*}phoneticPr"):
            guide.set("fontId", "0")

    def renumber_our_rules(self, sheet: Element) -> None:
        for rule in sheet.iterfind("{*}conditionalFormatting/*[@dxfId]"):
            rule.set("dxfId", str(self._add("dxfs", self.new.lists["dxfs"][int(rule.get("dxfId"))])))
            rule.set("priority", str(int(rule.get("priority")) + 1000))  # hers come first

    def finish(self) -> None:
        order_fonts(self._root)
        for entries in self._lists.values():
            entries.set("count", str(len(entries)))
        remove(*(entries for entries in self._lists.values() if not len(entries)))

    def _hers(self, old_id: int, new_id: int | None = None) -> int:
        """A new value keeps the number format that it needs, which is that of `new_id`, such as a date's."""
        xf = self._style(self.old, self.old.lists["cellXfs"][old_id])
        if new_id is not None:
            needed = self._lists["cellXfs"][new_id].get("numFmtId")
            texts = [
                _TEXT_FORMAT,
                *(
                    entry.get("numFmtId")
                    for entry in self._lists["numFmts"]
                    if entry.get("formatCode") == "@"
                ),
            ]
            if needed not in ("0", *texts) or xf.get("numFmtId") in texts:
                xf.attrib.update({"numFmtId": needed, "applyNumberFormat": "1"})
        return self._add("cellXfs", xf)

    def _marked(self, new_id: int, old_id: int, keeps_format: bool) -> int:
        """A new cell's style, with what she did to the old cell."""
        xf, old = deepcopy(self._lists["cellXfs"][new_id]), self.old.lists["cellXfs"][old_id]
        font = deepcopy(self._lists["fonts"][int(xf.get("fontId"))])
        for mark in self.old.font_marks(old_id):
            if name_of(mark) == "color" or font.find(mark.tag) is None:
                remove(*font.findall(mark.tag))
                font.append(deepcopy(mark))
        marks = {key: self.old.part(old_id, key) for key in self.old.other_marks(old_id)} | {"fontId": font}
        changes = {key: str(self._add(_PARTS[key], mark)) for key, mark in marks.items()}
        for key, number in (
            changes | ({"numFmtId": old.get("numFmtId", "0")} if keeps_format else {})
        ).items():
            if number != xf.get(key):
                xf.attrib.update({key: number, _APPLIED[key]: "1"})
        xf.extend(map(deepcopy, old.findall("{*}extLst") if keeps_format else ()))  # which makes a tick box
        return (
            new_id if _content(xf) == _content(self._lists["cellXfs"][new_id]) else self._add("cellXfs", xf)
        )

    def _add_named(self, looks: Looks, entry: Element) -> None:
        if entry.get("name") not in self._named:
            self._named[entry.get("name")] = len(self._named)
            xf = self._style(looks, looks.lists["cellStyleXfs"][int(entry.get("xfId"))])
            xf.attrib.pop("xfId", None)
            self._lists["cellStyleXfs"].append(xf)
            self._lists["cellStyles"].append(entry := deepcopy(entry))
            entry.set("xfId", str(len(self._named) - 1))

    def _style(self, looks: Looks, source: Element) -> Element:
        """A copy that names its font, fill, border, number format and named style by their new numbers."""
        xf = deepcopy(source)
        for key, name in _PARTS.items():
            xf.set(key, str(self._add(name, looks.lists[name][int(source.get(key, 0))])))
        names = (
            entry.get("name")
            for entry in looks.lists["cellStyles"]
            if entry.get("xfId") == source.get("xfId")
        )
        xf.set("xfId", str(self._named.get(next(names, ""), 0)))
        for entry in looks.lists["numFmts"] if looks is self.new else ():
            if entry.get("numFmtId") == source.get("numFmtId"):
                xf.set("numFmtId", self._number_format(entry))
        return xf

    def _number_format(self, entry: Element) -> str:
        """Hers keep their numbers, which her pivot tables and conditional formats name."""
        known = {other.get("formatCode"): other.get("numFmtId") for other in self._lists["numFmts"]}
        if number := known.get(entry.get("formatCode")):
            return str(number)
        taken = [int(other.get("numFmtId")) for other in self._root.iter("{*}numFmt")]
        self._lists["numFmts"].append(entry := deepcopy(entry))
        entry.set("numFmtId", number := str(max([_FIRST_CUSTOM_FORMAT - 1, *taken]) + 1))
        return number

    def _add(self, name: str, entry: Element) -> int:
        if (key := (name, _content(entry))) not in self._known:
            self._known[key] = len(self._lists[name])
            self._lists[name].append(deepcopy(entry))
        return self._known[key]


def _content(element: Element) -> object:
    return element.tag, frozenset(element.items()), frozenset(map(_content, element))


def _colours(element: Element, tag: str) -> set[str]:
    """Each as six hex digits, or as words such as "theme 1"."""
    return {
        colour.get("rgb", "")[-6:].upper() or " ".join(colour.items()[0]).replace("true", "1")
        for colour in element.iter(f"{{*}}{tag}")
        if colour.attrib
    }
