"""Portraits: only JPEG and PNG images inside the roster's own folder are ever read."""

import hashlib
import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.roster.joining import about
from sheetgen.rules.persona import Persona

_PRINT_PIXELS = (450, 540)  # over 300 dpi at the size of a sheet's portrait


@dataclass(frozen=True)
class Portrait:
    file: Path
    relative: Path  # to the roster's folder
    for_print: bytes


def find_portraits(personas: Iterable[Persona], problems: list[Problem]) -> dict[Persona, Portrait]:
    found = {}
    printable: dict[Path, bytes] = {}
    for persona in personas:
        if not (typed := persona.text("Portrait")):
            continue
        folder = persona.file.parent.resolve()
        try:
            file = (folder / typed.replace("\\", "/")).resolve()
            if not file.is_relative_to(folder):
                reason = "it is outside the roster's folder"
            elif not file.is_file():
                reason = "there is no such file in the roster's folder"
            else:
                printable[file] = printable.get(file) or _for_print(file)
                found[persona] = Portrait(file, file.relative_to(folder), printable[file])
                continue
        except Exception:  # Pillow has no one error for a bad image
            reason = "it is not a JPEG or PNG image that can be read"
        problems.append(about(persona, f"{persona.name} gets no portrait: {reason}.", "Portrait"))
    return found


def copies_beside(
    personas: Sequence[Persona], portraits: Mapping[Persona, Portrait], folder: Path
) -> tuple[list[Persona], dict[Path, bytes]]:
    """The files that a workbook in `folder` needs, and the personas with their Portrait cells naming them."""
    copies: dict[Path, bytes] = {}

    def relocated(persona: Persona) -> Persona:
        data, name = portraits[persona].file.read_bytes(), portraits[persona].relative
        target = folder / name
        if (
            copies.get(target, target.read_bytes() if target.is_file() else data) != data
        ):  # never over another picture
            name = name.with_stem(f"{name.stem}-{hashlib.sha256(data).hexdigest()[:8]}")
        if not (folder / name).is_file():
            copies[folder / name] = data
        return replace(persona, cells={**persona.cells, "Portrait": name.as_posix()})

    return [relocated(persona) if persona in portraits else persona for persona in personas], copies


def _for_print(file: Path) -> bytes:
    """Upright, small, on white, and without the camera's metadata."""
    from PIL import Image, ImageOps  # slow to import, and most rosters have no portraits

    with warnings.catch_warnings(action="ignore"), Image.open(file, formats=["JPEG", "PNG"]) as image:
        image.draft("RGB", (2 * max(_PRINT_PIXELS),) * 2)
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail(_PRINT_PIXELS)
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    output = io.BytesIO()
    paper.save(output, "JPEG", quality=88)
    return output.getvalue()
