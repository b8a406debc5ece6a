"""The texts that the old workbook's cells share. The new tabs have their texts in their cells."""

from sheetgen.roster.file_types.xlsx import unescaped
from sheetgen.workbook.file.xml_tree import TRUE, Element
from sheetgen.workbook.renewing.open_xml.parts import DamagedFile


class Strings:
    """`roots` has the workbook's list of texts, or is empty if it has none."""

    def __init__(self, roots: list[Element]) -> None:
        self._roots = roots
        self._texts = [text for root in roots for text in root.iterfind("{*}si")]
        self._plain_texts: dict[int, str] = {}  # by number, since every page repeats the same labels
        self._new_numbers: dict[int, int] = {}  # by old number, of the texts that are still used

    def value(self, cell: Element | None) -> str:
        """What a cell shows, as text. The cell must not have been given to `keep`."""
        if cell is None or not len(cell):
            return ""
        stored: str = cell.findtext("{*}v") or ""
        if stored and cell.get("t") == "s":
            number = self._number(cell)
            if number not in self._plain_texts:
                self._plain_texts[number] = _plain(self._texts[number])
            return self._plain_texts[number]
        text = self._text(cell)
        if text is not None:
            return _plain(text)
        if stored and cell.get("t") == "b":
            return "TRUE" if stored in TRUE else "FALSE"
        return unescaped(stored) if cell.get("t") == "str" else stored

    def is_formatted(self, cell: Element) -> bool:
        """Whether parts of its text have looks of their own."""
        text = self._text(cell)
        return text is not None and text.find("{*}r") is not None

    def keep(self, cell: Element) -> None:
        """Keeps the text of an old cell that goes into the new workbook, and renumbers it in the cell."""
        if cell.get("t") == "s" and cell.findtext("{*}v"):
            new_number = self._new_numbers.setdefault(self._number(cell), len(self._new_numbers))
            cell.find("{*}v").text = str(new_number)

    def finish(self) -> None:
        """Drops the texts that were not kept, since one could be a secret that has been deleted."""
        for root in self._roots:
            root[:] = [self._texts[number] for number in self._new_numbers]
            root.attrib.clear()

    def _text(self, cell: Element) -> Element | None:
        if cell.get("t") != "s":
            return cell.find("{*}is")
        return self._texts[self._number(cell)] if cell.findtext("{*}v") else None

    def _number(self, cell: Element) -> int:
        stored = cell.findtext("{*}v").strip()
        if not stored.isdecimal() or int(stored) >= len(self._texts):
            raise DamagedFile
        return int(stored)


def _plain(text: Element) -> str:
    """Without its looks and its phonetic guides."""
    runs = [run for run in text.iter("{*}t") if not run.getparent().tag.endswith("}rPh")]
    return unescaped("".join(run.text or "" for run in runs))
