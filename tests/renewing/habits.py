"""Saves a workbook with the habits that exports of Google Sheets and Numbers show, and with some of Excel's.

These are imitations: none of the three programs can be run in the tests.
"""

from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from sheetgen.workbook.file.xml_tree import new_element, remove
from tests.renewing.workbooks import parts

_THEME = {"FFFFFF": "0", "000000": "1"}


class _File:
    def __init__(self, path):
        self._parts = parts(path)
        self.trees = {
            name: etree.fromstring(xml) for name, xml in self._parts.items() if name.endswith(".xml")
        }
        self.styles, self.book = self.trees["xl/styles.xml"], self.trees["xl/workbook.xml"]
        self.tabs = [tree for tree in self.trees.values() if etree.QName(tree).localname == "worksheet"]

    def on_tabs(self, tag):
        return [element for tab in self.tabs for element in tab.iter(f"{{*}}{tag}")]

    def colours(self):
        return self.styles.xpath("//*[@rgb][local-name() != 'rgbColor']")

    def save(self, path):
        with ZipFile(path, "w") as archive:
            for name, data in self._parts.items():
                archive.writestr(name, etree.tostring(self.trees[name]) if name in self.trees else data)
        return Path(path)


def _forget_protection_styles_and_time(file):
    remove(*file.on_tabs("sheetProtection"), *file.styles.iter("{*}protection"))
    for name in ("cellStyleXfs", "cellStyles"):
        remove(*file.styles.findall(f"{{*}}{name}/*")[1:])
    for style in file.styles.iterfind("{*}cellXfs/*"):
        style.attrib.pop("xfId", None)
    file.trees["docProps/core.xml"].clear()


def _spell_black_and_white_by_the_theme(file):
    for colour in file.colours():
        if colour.get("rgb")[-6:] in _THEME:
            colour.set("theme", _THEME[colour.attrib.pop("rgb")[-6:]])


def _spell_colours_by_a_palette(file):
    remove(*file.styles.findall("{*}colors"))
    palette = ["ff000000"] * 8 + sorted({"ff" + colour.get("rgb")[-6:].lower() for colour in file.colours()})
    for colour in file.colours():
        colour.set("indexed", str(palette.index("ff" + colour.attrib.pop("rgb")[-6:].lower(), 8)))
    listed, colours = new_element("indexedColors"), new_element("colors")
    listed.extend(new_element("rgbColor", rgb=rgb) for rgb in palette)
    colours.append(listed)
    file.styles.append(colours)


def _spell_numbers_as_floats(file):
    for cell in file.on_tabs("c"):
        if (
            len(cell) == 1
            and cell.get("t", "n") == "n"
            and (cell.findtext("{*}v") or "").lstrip("-").isdigit()
        ):
            cell[0].text += ".0"


def _simplify_checks(file):
    for check in file.on_tabs("dataValidation"):
        for text in ("error", "errorTitle", "promptTitle"):
            check.attrib.pop(text, None)
        if check.get("type") in ("whole", "decimal"):
            check.set("type", "decimal")
            for limit in check:
                limit.text = str(float(limit.text))
        if check.get("type") in (None, "none"):
            remove(check)


def _join_equal_checks(file):
    for checks in file.on_tabs("dataValidations"):
        firsts = {}
        for check in list(checks):
            settings = sorted(setting for setting in check.items() if setting[0] != "sqref")
            first = firsts.setdefault((*settings, *check.itertext()), check)
            if first is not check:
                first.set("sqref", f"{first.get('sqref')} {check.get('sqref')}")
                remove(check)
        checks.set("count", str(len(checks)))
        if not len(checks):
            remove(checks)


def _give_each_tab_a_thousand_rows(file):
    for rows in file.on_tabs("sheetData"):
        last = int(rows[-1].get("r")) if len(rows) else 0
        rows.extend(
            new_element("row", r=number, ht=15.75, customHeight=1) for number in range(last + 1, 1001)
        )


def _show_every_tab(file):
    for entry in file.book.iterfind("{*}sheets/*"):
        entry.attrib.pop("state", None)


def _saved(path, habits):
    file = _File(path)
    for habit in habits:
        habit(file)
    return file.save(path)


def saved_by_google(path):
    """Over itself, as the other two are."""
    habits = [
        _forget_protection_styles_and_time,
        _spell_black_and_white_by_the_theme,
        _spell_numbers_as_floats,
    ]
    return _saved(path, [*habits, _simplify_checks, _join_equal_checks, _give_each_tab_a_thousand_rows])


def saved_by_numbers(path):
    return _saved(path, [_forget_protection_styles_and_time, _spell_colours_by_a_palette, _show_every_tab])


def saved_by_excel(path):
    return _saved(path, [_spell_black_and_white_by_the_theme, _join_equal_checks])


PROGRAMS = [saved_by_google, saved_by_numbers, saved_by_excel]
