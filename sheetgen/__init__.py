"""Workbooks, character sheets and CR cards for the role-playing game EXP. docs/python.md is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sheetgen.garbage import collecting_seldom
from sheetgen.version import __version__

if TYPE_CHECKING:
    from sheetgen.api.build import Report, build
    from sheetgen.api.encounter import build_encounter
    from sheetgen.api.load import load
    from sheetgen.api.starters import build_blank, copy_templates, init
    from sheetgen.api.sync import SyncReport, sync
    from sheetgen.fights.encounter import Encounter
    from sheetgen.problems import Problem, SheetgenError
    from sheetgen.roster.roster import Roster, lookup
    from sheetgen.rules.persona import Persona
    from sheetgen.sharing.merge.questions import Answer, Question
    from sheetgen.sharing.plan.changes import Change

__all__ = [
    "Answer",
    "Change",
    "Encounter",
    "Persona",
    "Problem",
    "Question",
    "Report",
    "Roster",
    "SheetgenError",
    "SyncReport",
    "__version__",
    "build",
    "build_blank",
    "build_encounter",
    "copy_templates",
    "init",
    "load",
    "lookup",
    "sync",
]
_HOMES = (
    "problems",
    "rules.persona",
    "roster.roster",
    "api.load",
    "api.build",
    "api.starters",
    "fights.encounter",
    "api.encounter",
    "sharing.merge.questions",
    "sharing.plan.changes",
    "api.sync",
)


@collecting_seldom()
def __getattr__(name: str) -> Any:
    """Imports on first use, so that `--help` and the PDF workers do not pay for what they never call."""
    if name not in __all__:
        raise AttributeError(f"module 'sheetgen' has no attribute {name!r}")
    modules = (import_module(f"sheetgen.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
