"""Portraits: only pictures inside the roster's own folder are ever read."""

import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.roster.joining import about
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.description import PORTRAIT

_OUTSIDE = "it is outside the roster's folder"


@dataclass(frozen=True)
class Portrait:
    file: Path
    relative: Path  # to the roster's folder
    for_print: bytes


def find_portraits(personas: Iterable[Persona], problems: list[Problem]) -> dict[Persona, Portrait]:
    found = {}
    portrait = cache(_portrait)
    for persona in personas:
        if typed := persona.text(PORTRAIT.header):
            match portrait(persona.file.parent, typed.replace("\\", "/")):
                case str(reason):
                    problems.append(
                        about(persona, f"{persona.name} gets no portrait: {reason}.", PORTRAIT.header)
                    )
                case hers:
                    found[persona] = hers
    return found


def _portrait(folder: Path, typed: str) -> Portrait | str:
    """The portrait, or why there is none."""
    from sheetgen.roster.file_types import pictures  # Pillow is slow to import, and most rosters have none

    # Merely resolving a path can make Windows sign in to another machine, so its spelling is judged first.
    if typed.startswith("//"):
        return "it is a network path. Put the picture in the roster's folder"
    home = folder.resolve()
    spelt = Path(os.path.normpath(home / typed))
    if not spelt.is_relative_to(home) and not spelt.is_relative_to(folder.absolute()):
        return _OUTSIDE
    try:
        file = spelt.resolve()
        if not file.is_relative_to(home):
            return _OUTSIDE
        if file.is_file():
            return Portrait(file, file.relative_to(home), pictures.for_print(file))
    except pictures.Unusable as error:
        return str(error)
    except (OSError, RuntimeError):  # a name that is too long, or links in a loop
        pass
    return "there is no such file in the roster's folder"


def copies_beside(
    personas: Sequence[Persona], portraits: Mapping[Persona, Portrait], folder: Path
) -> tuple[list[Persona], dict[Path, bytes]]:
    """The files that a workbook in `folder` needs, and the personas with their Portrait cells naming them.

    A workbook is for sharing, so a copy does not say where or when its picture was taken.
    """
    copies: dict[Path, bytes] = {}

    @cache
    def placed(portrait: Portrait) -> str:
        from sheetgen.roster.file_types import pictures

        name, target = portrait.relative, folder / portrait.relative
        if target.resolve() != portrait.file:
            data = pictures.for_sharing(portrait.file)
            there = copies.get(target, target.read_bytes() if target.is_file() else data)
            if there != data:  # never over another picture
                name = name.with_stem(f"{name.stem}-{hashlib.sha256(data).hexdigest()[:8]}")
            if not (folder / name).is_file():
                copies[folder / name] = data
        return name.as_posix()

    return [
        replace(persona, cells={**persona.cells, PORTRAIT.header: placed(portraits[persona])})
        if persona in portraits
        else persona
        for persona in personas
    ], copies
