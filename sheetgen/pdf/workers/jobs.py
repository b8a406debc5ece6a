"""What goes to a layout worker, and what comes back."""

from dataclasses import dataclass
from pathlib import Path

# Marks in a job's HTML. They are not ids or inline styles: WeasyPrint would then work out the style of
# everything inside them afresh on every page. Each is one word, since its parser is slow at hyphens.
PART = "sheetgenpart"  # the attribute that numbers the parts
USE = "sheetgenuse"  # numbers the uses of reused pieces
SLOT = "sheetgenslot"  # numbers the slots within a piece
STYLES = f"""
[{PART}] {{ break-before: page }}
[{USE}] {{ display: flow-root }}
"""


@dataclass(frozen=True)
class Use:
    """One use of a reused piece."""

    source: int  # the number of the piece's first use in the job, which alone has its HTML
    texts: list[str]  # for its slots


@dataclass(frozen=True)
class Job:
    html: str
    uses: list[Use]
    templates: Path | None
    images: dict[str, bytes]  # by their address in the page


@dataclass(frozen=True, eq=False)
class PdfObject:
    """An object of a PDF, free of any file's numbering: its bytes, and the objects that they refer to."""

    chunks: "list[bytes | PdfObject]"


@dataclass(frozen=True)
class Page:
    content: PdfObject  # a form XObject, which can be drawn anywhere on the paper
    size: tuple[float, float]


@dataclass(frozen=True)
class JobResult:
    parts: list[list[Page]]
    missing_characters: set[str]
    warnings: list[str]
