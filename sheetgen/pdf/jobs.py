"""What goes to a layout worker, and what comes back."""

from dataclasses import dataclass
from pathlib import Path

# How the ids in a job's HTML begin: where a part starts, on a form's own page, and where a form is used.
PART, FORM, FORM_USE = "sheetgen-part-", "sheetgen-form-", "sheetgen-use-"
SLOT = "data-sheetgen-slot"  # the attribute that numbers the slots of a form


def room_for(form: int) -> str:
    """Stands in a tag for the form's height, which is not known until the form is laid out."""
    return f'data-sheetgen-room="{form}"'


@dataclass(frozen=True)
class FormUse:
    form: int
    texts: list[str]  # for its slots


@dataclass(frozen=True)
class Job:
    html: str
    forms_html: str  # a page for each form; empty when there are none
    form_uses: dict[str, FormUse]  # by id
    templates: Path | None
    images: dict[str, bytes]  # by their address in the page


@dataclass(frozen=True)
class JobResult:
    pdf: bytes
    first_pages: list[int]  # of each part
    missing_characters: set[str]
    warnings: list[str]
