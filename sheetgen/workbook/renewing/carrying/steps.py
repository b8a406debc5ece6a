"""The steps of a renewal, in their order.

A step that carries things from one of sheetgen's tabs may fail: then only those things are lost, and they are
named. An exception in any other step stops the command before a file is written.
"""

from collections.abc import Callable, Sequence

from sheetgen.workbook.renewing.carrying import (
    cells,
    comments,
    drawings,
    links,
    own_tabs,
    properties,
    rules,
    slicers,
    tab_list,
    tables,
)
from sheetgen.workbook.renewing.open_xml.parts import DamagedFile
from sheetgen.workbook.renewing.renewal import Renewal

Step = Callable[[Renewal, str], None]  # it is given an old tab


class StepFailed(Exception):
    def __init__(self, things: str, tab: str, error: Exception) -> None:
        self.things = things
        self.tab = tab
        where = f" on the tab {tab}" if tab else ""
        if isinstance(error, DamagedFile):
            why = "since that part of the file is damaged"
        else:
            why = f"through a fault in sheetgen, not in your file ({type(error).__name__})"
        super().__init__(f"any {things}{where}, {why}")


def carry_over(renewal: Renewal, failures: Sequence[StepFailed]) -> None:
    """Makes the renewal ready to be saved. The steps that have failed before are left out, and named."""
    old = renewal.old
    in_use = [tab for tab in old.tabs_in_use if tab not in old.tabs.own]
    left_out = {(failure.things, failure.tab) for failure in failures}
    for failure in failures:
        renewal.lost.add(str(failure))

    def carry(things: str, step: Step, tabs: Sequence[str]) -> None:
        for tab in tabs:
            if (things, tab) in left_out:
                continue
            try:
                step(renewal, tab)
            except Exception as error:
                raise StepFailed(things, tab, error) from error

    # Tables come first, since each formula must know whether a table that it names is gone.
    renewal.relinker.tables_gone.update(tables.names_on_our_tabs(old))
    carry("tables", tables.carry_tables, old.our_tabs)
    carry("marks, notes and formulas", cells.carry_cells, in_use)
    own_tabs.keep_own_tabs(renewal)
    slicers.drop_slicers_without_a_source(renewal)
    carry("charts and pictures", drawings.carry_drawings, old.our_tabs)
    carry("links", links.carry_links, in_use)
    carry("colour rules and dropdowns", rules.carry_rules, in_use)
    carry("filter buttons", tables.carry_filter, in_use)
    carry("comments on sheetgen's tabs", lambda renewal, _: comments.carry_comments(renewal), [""])
    for tab in renewal.moves.copied_pages:
        renewal.lost.add(f"the tab {tab}, a copy of a persona's page")

    own_tabs.relink_attachments(renewal)
    tab_list.write_tab_list(renewal)
    properties.renew_properties(renewal)
    renewal.styles.finish()
    old.strings.finish()
