"""One list of styles for the new tabs and the users', with each of theirs once, and only while it is used."""

from copy import deepcopy
from functools import cache

from sheetgen.workbook.file.package import order_fonts
from sheetgen.workbook.file.xml_tree import Element, child, name_of, remove
from sheetgen.workbook.renewing.open_xml.looks import EFFECTS, LIST_OF, LISTS, Looks

# The ways to mark a cell: these three, and each of EFFECTS.
TEXT_COLOUR, FILL, BORDER = "color", "fillId", "borderId"
Marks = frozenset[str]

_REBUILT = ("fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles")
_SWITCH_OF = {
    "fontId": "applyFont",
    "fillId": "applyFill",
    "borderId": "applyBorder",
    "numFmtId": "applyNumberFormat",
}
_FIRST_CUSTOM_FORMAT = 164
_GENERAL_FORMAT, _TEXT_FORMAT = "0", "49"
_OUR_PRIORITY = 1000  # of colour rules, so that the users' come first


class Styles:
    """Rebuilds `root`, the old workbook's styles. The new tabs' cell styles keep their numbers."""

    def __init__(self, root: Element, old: Looks, new: Looks) -> None:
        self._root = root
        self._old = old
        self.new = new
        self._lists = {name: child(root, name, LISTS) for name in ("numFmts", *_REBUILT, "dxfs")}
        self._numbers: dict[tuple[str, object], int] = {}  # by a list's name and an entry's content
        self._named_styles: dict[str, int] = {}
        self.users = cache(self._users)
        self.marked = cache(self._marked)

        for name in _REBUILT:
            self._lists[name].clear()
        self._index("dxfs")  # tables name these by number, so they all stay
        self._add_first_entries()
        self._lists["cellXfs"].append(self._renumbered(old, old.entry("cellXfs", 0)))
        self._lists["cellXfs"].extend(self._renumbered(new, style) for style in new.lists["cellXfs"][1:])
        self._index("cellXfs")

    def renumber_own_tab(self, sheet: Element) -> None:
        """Gives the cells, rows and columns of a user's tab the new numbers of their styles."""
        for element in sheet.iter("{*}c", "{*}row", "{*}col"):
            key = "style" if name_of(element) == "col" else "s"
            if element.get(key):
                element.set(key, str(self.users(int(element.get(key)))))
        for guide in sheet.iter("{*}phoneticPr"):
            guide.set("fontId", "0")

    def renumber_our_rules(self, sheet: Element) -> None:
        """Gives the colour rules of a new tab the new numbers of their styles."""
        for rule in sheet.iterfind("{*}conditionalFormatting/{*}cfRule"):
            rule.set("priority", str(int(rule.get("priority")) + _OUR_PRIORITY))
            if rule.get("dxfId"):
                rule.set("dxfId", str(self._add("dxfs", self.new.entry("dxfs", rule.get("dxfId")))))

    def finish(self) -> None:
        order_fonts(self._root)
        for entries in self._lists.values():
            entries.set("count", str(len(entries)))
        remove(*(entries for entries in self._lists.values() if not len(entries)))

    def _users(self, old_id: int, new_id: int | None = None) -> int:
        """The new number of a user's style. A new value, in the style `new_id`, keeps a date's format."""
        style = self._renumbered(self._old, self._old.entry("cellXfs", old_id))
        if new_id is not None:
            new_format = self._lists["cellXfs"][new_id].get("numFmtId")
            is_needed = new_format != _GENERAL_FORMAT and not self._is_text_format(
                new_format
            )  # as a date's is
            if is_needed or self._is_text_format(style.get("numFmtId")):
                _set(style, "numFmtId", new_format)
        return self._add("cellXfs", style)

    def _marked(self, new_id: int, old_id: int, marks: Marks, keeps_format: bool = False) -> int:
        """The number of a new cell's style with the old cell's marks, and perhaps with its number format."""
        unmarked, old = self._lists["cellXfs"][new_id], self._old.entry("cellXfs", old_id)
        style = deepcopy(unmarked)
        font = self._marked_font(int(style.get("fontId")), old_id, marks)
        _set(style, "fontId", self._add("fonts", font))
        for key in (FILL, BORDER):
            if key in marks:
                _set(style, key, self._add(LIST_OF[key], self._old.part(old_id, key)))
        if keeps_format:
            _set(style, "numFmtId", old.get("numFmtId", _GENERAL_FORMAT))
            style.extend(map(deepcopy, old.findall("{*}extLst")))  # which makes a tick box
        return new_id if _content(style) == _content(unmarked) else self._add("cellXfs", style)

    def _marked_font(self, font_id: int, old_id: int, marks: Marks) -> Element:
        font = deepcopy(self._lists["fonts"][font_id])
        old_font = self._old.part(old_id, "fontId")
        for mark in (*EFFECTS, TEXT_COLOUR):
            if mark in marks:
                remove(*font.findall(f"{{*}}{mark}"))
                font.extend(map(deepcopy, old_font.findall(f"{{*}}{mark}")))
        return font

    def _is_text_format(self, number: str) -> bool:
        return number in (_TEXT_FORMAT, self._format_numbers().get("@"))

    def _add_first_entries(self) -> None:
        """The first font sets the columns' widths. The first two fills are fixed, and Normal is first."""
        self._add("fonts", self._old.entry("fonts", 0))
        for fill in self.new.lists["fills"][:2]:
            self._add("fills", fill)
        normal = [entry for entry in self._old.lists["cellStyles"] if entry.get("xfId") == "0"]
        for entry in normal[:1]:
            self._add_named_style(self._old, entry)
        for looks in (self.new, self._old):
            for entry in looks.lists["cellStyles"]:
                self._add_named_style(looks, entry)

    def _add_named_style(self, looks: Looks, entry: Element) -> None:
        if entry.get("name") in self._named_styles:
            return
        number = self._named_styles[entry.get("name")] = len(self._named_styles)
        style = self._renumbered(looks, looks.entry("cellStyleXfs", entry.get("xfId", 0)))
        del style.attrib["xfId"]
        self._lists["cellStyleXfs"].append(style)
        entry = deepcopy(entry)
        entry.set("xfId", str(number))
        self._lists["cellStyles"].append(entry)

    def _renumbered(self, looks: Looks, source: Element) -> Element:
        """A copy that names its font, fill, border, number format and named style by their new numbers."""
        style = deepcopy(source)
        for key, list_name in LIST_OF.items():
            style.set(key, str(self._add(list_name, looks.entry(list_name, source.get(key, 0)))))
        style.set("xfId", str(self._named_styles.get(looks.style_names.get(source.get("xfId"), ""), 0)))
        # The users' number formats keep their numbers, which their pivot tables and colour rules name.
        if looks is self.new:
            for number_format in looks.lists["numFmts"]:
                if number_format.get("numFmtId") == source.get("numFmtId"):
                    style.set("numFmtId", self._add_number_format(number_format))
        return style

    def _format_numbers(self) -> dict[str, str]:
        return {entry.get("formatCode"): entry.get("numFmtId") for entry in self._lists["numFmts"]}

    def _add_number_format(self, number_format: Element) -> str:
        code = number_format.get("formatCode")
        if code not in self._format_numbers():
            taken = [int(other.get("numFmtId")) for other in self._root.iter("{*}numFmt")]
            entry = deepcopy(number_format)
            entry.set("numFmtId", str(max([_FIRST_CUSTOM_FORMAT - 1, *taken]) + 1))
            self._lists["numFmts"].append(entry)
        return self._format_numbers()[code]

    def _index(self, list_name: str) -> None:
        """Lets `_add` find the entries that the list has already."""
        for number, entry in enumerate(self._lists[list_name]):
            self._numbers.setdefault((list_name, _content(entry)), number)

    def _add(self, list_name: str, entry: Element) -> int:
        """Gives the entry's number in the list. It is added unless an equal one is there."""
        key = list_name, _content(entry)
        if key not in self._numbers:
            self._numbers[key] = len(self._lists[list_name])
            self._lists[list_name].append(deepcopy(entry))
        return self._numbers[key]


def _set(style: Element, key: str, number: int | str) -> None:
    """Excel heeds a style's font, fill, border or format only if its switch is on."""
    if style.get(key) != str(number):
        style.set(key, str(number))
        style.set(_SWITCH_OF[key], "1")


def _content(element: Element) -> object:
    """Equal for elements that say the same, in any order."""
    return element.tag, frozenset(element.items()), frozenset(map(_content, element))
