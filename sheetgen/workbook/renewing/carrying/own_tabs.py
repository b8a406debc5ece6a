"""The users' own tabs stay in the file. Only their references, and the numbers of their styles, change."""

from sheetgen.workbook.file.xml_tree import name_of, remove
from sheetgen.workbook.renewing.findings import Where
from sheetgen.workbook.renewing.moving.relinking import Site
from sheetgen.workbook.renewing.open_xml.references import Cell, address_of
from sheetgen.workbook.renewing.open_xml.sheet import Sheet, set_formula
from sheetgen.workbook.renewing.renewal import Renewal

# The kinds of part that can refer to cells, and what a message calls each.
_ATTACHMENTS = {
    "chart": "a chart",
    "chartEx": "a chart",
    "drawing": "a shape",
    "table": "a table",
    "ctrlProp": "a button",
    "pivotCacheDefinition": "a pivot table",
}


def keep_own_tabs(renewal: Renewal) -> None:
    for tab in renewal.old.tabs.own:
        sheet = renewal.old.sheet(tab)
        _relink_formulas(renewal, tab, sheet)
        _relink_settings(renewal, tab, sheet)
        _drop_results(sheet, renewal.stale[tab])
        renewal.styles.renumber_own_tab(sheet.root)
        for cell in sheet.cells.values():
            renewal.old.strings.keep(cell)


def relink_attachments(renewal: Renewal) -> None:
    """The charts, tables and pivot tables of every tab that the new workbook has."""
    old, parts = renewal.old, renewal.parts
    tab_parts = [old.part_of(tab) for tab in old.tabs.own] + [tab.part for tab in renewal.new_tabs.values()]
    kinds = parts.reachable(*tab_parts)
    kinds |= dict.fromkeys(parts.of_kind(old.main, "pivotCacheDefinition"), "pivotCacheDefinition")
    for part, kind in kinds.items():
        if kind not in _ATTACHMENTS:
            continue
        site = Site(Where(_ATTACHMENTS[kind]))
        renewal.relinker.inside(parts.tree(part), site)
        for link in parts.links(part):
            if link.get("Target").startswith("#"):  # a shape that leads to a cell
                link.set("Target", "#" + renewal.relinker.formula(link.get("Target")[1:], site))


def _relink_formulas(renewal: Renewal, tab: str, sheet: Sheet) -> None:
    """If one cell of a shared formula changes, each of its cells gets a formula of its own."""
    title = renewal.moves.title(tab)
    new_formulas, groups, changed_groups = {}, {}, set()
    for place, formula in sheet.formulas.items():
        site = Site(Where("a formula", tab, address_of(place)), tab, title)
        new_formulas[place] = renewal.relinker.formula(formula, site)
        groups[place] = sheet.cells[place].find("{*}f").get("si", place)
        if new_formulas[place] != formula:
            changed_groups.add(groups[place])
    for place, group in groups.items():
        if group in changed_groups:
            set_formula(sheet.cells[place], new_formulas[place])


def _relink_settings(renewal: Renewal, tab: str, sheet: Sheet) -> None:
    site = Site(Where("a link, dropdown or colour rule", tab), tab, renewal.moves.title(tab))
    for setting in sheet.root:
        if name_of(setting) != "sheetData":
            renewal.relinker.inside(setting, site)


def _drop_results(sheet: Sheet, stale: set[Cell]) -> None:
    """LibreOffice would go on showing a stored result, however old."""
    for place in stale & sheet.formulas.keys():
        cell = sheet.cells[place]
        remove(*cell.findall("{*}v"))
        cell.attrib.pop("t", None)
