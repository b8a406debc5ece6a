"""Everything that reaches the terminal."""

from __future__ import annotations

import io
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from sheetgen.problems import Problem, report

if TYPE_CHECKING:
    from sheetgen import Report

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BAR = 30


def pipe_in_utf8() -> None:
    """Windows gives a pipe or a file the machine's old code page, which lacks most of the world's letters."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def say(text: str, err: bool = False) -> None:
    """File names and users' text cannot steer the terminal, or fail in one that lacks a character."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(_CONTROL.sub("?", text).encode(encoding, "backslashreplace").decode(encoding), err=err)


def say_utf8(text: str) -> None:
    """For data that goes on to a file, whatever the terminal's encoding."""
    click.echo(text.encode())


def complain(label: str, problems: Sequence[Problem]) -> None:
    for line in report(problems):
        say(f"{label}: {line}", err=True)


def summarise(result: Report, err: bool = False) -> None:
    complain("Warning", result.warnings)
    for line in [*(f"Wrote {path}" for path in result.files), *result.notes]:
        say(line, err)


def table(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Columns lined up, the first `left` of them to the left."""
    widths = [min(max(map(_width, column)), 44) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell + " " * (width - _width(cell)) if at < left else " " * (width - _width(cell)) + cell
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
    return "\n".join(lines)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return

    share = 0.0

    def draw(done: int, total: int) -> None:
        nonlocal share
        share = max(share, done / total)  # the total grows as more work is found
        click.echo(f"\rWorking [{'#' * int(_BAR * share):{_BAR}}] {share:4.0%}", err=True, nl=False)

    try:
        yield draw
    finally:
        click.echo("\r" + " " * (_BAR + 16) + "\r", err=True, nl=False)


def _width(text: str) -> int:
    return (
        len(text)
        if text.isascii()
        else sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
    )
