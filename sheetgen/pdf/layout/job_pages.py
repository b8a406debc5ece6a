"""Takes the PDF that WeasyPrint makes of a job apart, into pages that can go into any document."""

import re
from typing import Any

import pydyf

from sheetgen.pdf.workers.jobs import Page, PdfObject

_REFERENCE = re.compile(rb"\b(\d+) 0 R\b")
_NAME = re.compile(rb"/([^\s/]+)")


def separate_pages(pdf: Any) -> list[Page]:
    """Pages share the objects that they both use, such as fonts."""
    copies: dict[int, PdfObject] = {}

    def copy(original: Any) -> PdfObject:
        dictionary, keyword, stream = original.data.partition(b"\nstream\n")
        chunks = _REFERENCE.split(dictionary)
        chunks[1::2] = (shared(int(number)) for number in chunks[1::2])
        return PdfObject([*chunks, keyword + stream])

    def shared(number: int) -> PdfObject:
        if number not in copies:
            copies[number] = copy(pdf.objects[number])
        return copies[number]

    pages = (pdf.objects[number] for number in pdf.pages["Kids"][::3])
    return [Page(copy(_as_form(pdf, page)), tuple(page["MediaBox"][2:])) for page in pages]


def _as_form(pdf: Any, page: Any) -> Any:
    """The page as a form XObject, with only its own resources: a sheet must hold nobody else's portrait."""
    content, resources = (pdf.objects[int(page[key].split()[0])] for key in ("Contents", "Resources"))
    operators = pydyf.Array(content.stream).data[1:-1]
    names = {name.decode() for name in set(_NAME.findall(operators))}
    own = pydyf.Dictionary(resources)
    for kind in ("ExtGState", "Pattern", "Shading", "XObject"):
        own[kind] = pydyf.Dictionary({name: value for name, value in own[kind].items() if name in names})
    form = {"Type": "/XObject", "Subtype": "/Form", "BBox": page["MediaBox"], "Resources": own}
    return pydyf.Stream([operators], form, compress=True)
