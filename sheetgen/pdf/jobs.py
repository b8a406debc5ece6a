"""What goes to a layout worker, and what comes back."""

from dataclasses import dataclass
from pathlib import Path

# How the ids in a job's HTML begin: where a part starts, a form's own page, and where a form is stamped.
PART, FORM, FORM_USE = "sheetgen-part-", "sheetgen-form-", "sheetgen-use-"
Box = tuple[float, float, float, float]  # left, top, right, bottom in points, from the page's top left


@dataclass(frozen=True)
class Job:
    html: str
    templates: Path | None
    images: dict[str, bytes]  # by their address in the page


@dataclass(frozen=True)
class JobResult:
    pdf: bytes
    anchors: list[dict[str, Box]]  # for each page, by id
    missing_characters: set[str]
    warnings: list[str]
