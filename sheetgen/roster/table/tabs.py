"""A workbook's tab as a roster table, with its merged cells and hidden columns."""

from collections.abc import Iterator

from sheetgen.formula.addresses import letter
from sheetgen.problems import Problem
from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.file_types.xlsx import Merge, Xlsx
from sheetgen.roster.table.header import Live
from sheetgen.roster.table.records import RosterTable
from sheetgen.roster.table.rows import within_limits

_MERGED = (
    "these cells are merged, and the workbook's formulas see the value in the first row only. "
    "Unmerge them, and type it in each row."
)


def table_of(xlsx: Xlsx, tab: str, live: Live | None = None) -> RosterTable:
    rows = list(within_limits(xlsx.path, xlsx.rows(tab), live is not None))
    merges = list(_fill_down(rows, xlsx.merged(tab)))
    table = RosterTable(xlsx.path, rows, live, xlsx.hidden_columns(tab))
    for merge in dict.fromkeys(merges) if live else ():
        first, at = merge.rows[0], merge.columns[0]
        if first > table.header.number and at in table.header.known:
            cells = f"cells {letter(at)}{first}:{letter(merge.columns[-1])}{merge.rows[-1]}"
            table.errors.append(Problem(_MERGED, str(xlsx.path), first, cells))
    return table


def _fill_down(rows: list[Row], merges: list[Merge]) -> Iterator[Merge]:
    """Gives a merged cell's value to every row that it covers, and yields each merge as it is used."""
    starts = {(merge.rows.start, merge.columns.start): merge for merge in merges if len(merge.rows) > 1}
    covering: dict[int, tuple[Merge, Row]] = {}
    for row in rows if starts else ():
        covering = {at: (merge, top) for at, (merge, top) in covering.items() if row.number in merge.rows}
        for at, (merge, top) in covering.items():
            row.cells[at] = top.cells[at]
            row.formats[at] = top.formats.get(at, "")
            yield merge
        covering |= {at: (starts[row.number, at], row) for at in row.cells if (row.number, at) in starts}
