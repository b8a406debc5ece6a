"""The texts that her cells share. Those of the old workbook that no cell uses any more are dropped."""

from sheetgen.workbook.file.xml_tree import TRUE, Element
from sheetgen.workbook.renewing.base import OldWorkbook


class Strings:
    """The new tabs have their texts in their cells."""

    def __init__(self, old: OldWorkbook) -> None:
        self._old = old
        self._roots = [old.parts.tree(part) for part in old.parts.of_kind(old.main, "sharedStrings")]
        self._texts = [text for root in self._roots for text in root.iterfind("{*}si")]
        self._used: dict[int, int] = {}

    def value(self, cell: Element | None) -> str:
        """Of an old cell that has not been renumbered, or of a new one."""
        if cell is None:
            return ""
        if (text := self._text(cell)) is not None:
            return "".join(run.text or "" for run in (*text.iterfind("{*}t"), *text.iterfind("{*}r/{*}t")))
        stored = cell.findtext("{*}v") or ""
        return str(stored in TRUE).upper() if stored and cell.get("t") == "b" else stored

    def is_formatted(self, cell: Element) -> bool:
        """Whether parts of its text have looks of their own."""
        return (text := self._text(cell)) is not None and text.find("{*}r") is not None

    def renumber(self, cell: Element) -> None:
        if cell.get("t") == "s" and (stored := cell.find("{*}v")) is not None:
            stored.text = str(self._used.setdefault(int(stored.text), len(self._used)))

    def finish(self) -> None:
        for root in self._roots:
            root[:] = [self._texts[at] for at in self._used]
            root.attrib.clear()

    def _text(self, cell: Element) -> Element | None:
        stored = cell.findtext("{*}v") if cell.get("t") == "s" else None
        return self._texts[int(stored)] if stored else cell.find("{*}is")
