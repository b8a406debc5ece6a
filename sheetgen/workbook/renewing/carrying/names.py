"""The defined names of the new workbook: ours, the users', and those that filter buttons need."""

from collections.abc import Iterator

from sheetgen.workbook.file import fingerprints
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.file.xml_tree import Element, new_element, parse
from sheetgen.workbook.renewing.findings import Where
from sheetgen.workbook.renewing.moving.relinking import Site
from sheetgen.workbook.renewing.old.released import FORMAT_1_NAMES
from sheetgen.workbook.renewing.open_xml.formulas import found_in
from sheetgen.workbook.renewing.open_xml.references import Reference, absolute
from sheetgen.workbook.renewing.renewal import Renewal

_SCOPE = "localSheetId"  # the position of the tab that a name belongs to, if it is not the whole workbook's
_BUILT_IN = "_xlnm."  # as for a print area


def defined_names(renewal: Renewal, old_tabs: list[str], titles: list[str]) -> list[Element]:
    """`old_tabs` and `titles` are all the tabs of the old workbook and of the new, in their order."""
    ours = parse(renewal.new_parts["xl/workbook.xml"]).findall("{*}definedNames/*")
    our_titles = list(renewal.book.tabs)
    for name in ours:
        if name.get(_SCOPE):
            name.set(_SCOPE, str(titles.index(our_titles[int(name.get(_SCOPE))])))
    our_labels = {name.get("name").lower() for name in ours}
    return [*ours, *_filter_names(renewal, titles), *_users_names(renewal, old_tabs, titles, our_labels)]


def _filter_names(renewal: Renewal, titles: list[str]) -> Iterator[Element]:
    """Without one, older versions of Excel crash when the filter sorts."""
    for title, cells in renewal.filters.items():
        name = new_element("definedName", name="_xlnm._FilterDatabase", hidden=1)
        name.set(_SCOPE, str(titles.index(title)))
        name.text = tab_prefix(title) + absolute(cells)
        yield name


def _users_names(
    renewal: Renewal, old_tabs: list[str], titles: list[str], our_labels: set[str]
) -> Iterator[Element]:
    old = renewal.old
    names = old.parts.tree(old.main).findall("{*}definedNames/*")
    # Those that were ours come last, since a user's name may use one.
    for name in sorted(names, key=lambda name: _was_ours(renewal, name)):
        label = name.get("name")
        tab = old_tabs[int(name.get(_SCOPE))] if name.get(_SCOPE) else ""
        if tab not in old.tabs.own and not _is_wanted(renewal, name, our_labels):
            continue
        if tab and not renewal.moves.title(tab):
            renewal.lost.add(f"the name {label}", tab)
            continue
        if tab:
            name.set(_SCOPE, str(titles.index(renewal.moves.title(tab))))
        name.text = renewal.relinker.formula(name.text or "", Site(Where(f"the name {label}")))
        yield name


def _is_wanted(renewal: Renewal, name: Element, our_labels: set[str]) -> bool:
    """One that we no longer write stays if a user's formula uses it."""
    label = name.get("name").lower()
    if label in our_labels or label.startswith(_BUILT_IN):
        return False
    return label in renewal.relinker.names_used or not _was_ours(renewal, name)


def _was_ours(renewal: Renewal, name: Element) -> bool:
    old = renewal.old
    if old.blueprint:
        return fingerprints.of_name(name.get("name")) in old.blueprint.names
    # Ours led to a table after which they were named, to a tab of steps, or to a tab that is gone.
    references = [target for target in found_in(name.text or "") if isinstance(target, Reference)]
    tabs = [old.tab_named(reference.tab) for reference in references]
    our_tabs = [tab for tab in tabs if tab in old.titles]
    our_starts = (*(f"{table.name}_" for table in old.format.tables), *FORMAT_1_NAMES)
    if name.get("name").startswith(our_starts):
        return bool(our_tabs)
    return any(tab not in old.tabs_in_use or not renewal.moves.title(tab) for tab in our_tabs)
