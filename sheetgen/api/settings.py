"""The paper and the templates to print with: those given, or else those that a workbook remembers."""

from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.roster.file_names import Location

DEFAULT_PAPER = "letter"
_GONE = "your templates are gone from here, so the built-in ones are used. Name them with --templates."


def templates_to_use(given: Location | None, remembered: str, warnings: list[Problem]) -> Location | None:
    """None stands for the built-in ones. It adds to `warnings` if the remembered folder is gone."""
    if given is not None or not remembered:
        return given
    if not Path(remembered).is_dir():
        warnings.append(Problem(_GONE, remembered))
        return None
    return remembered
