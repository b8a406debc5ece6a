"""A roster column: its header, its help, and how its cell becomes a value that rules can trust."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property

from sheetgen.formula import functions as f
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.formula.values import BLANK, as_text
from sheetgen.rules.schema.kinds import Kind
from sheetgen.rules.schema.rows import REQUIRED, as_typed, rule


@dataclass(frozen=True, eq=False)
class Field:
    header: str
    kind: Kind
    help: str
    _: KW_ONLY
    also: Sequence[str] = ()  # other headers that mean this column
    default: Operand = BLANK  # for an empty cell
    since: int = 1  # the workbook format that brought it
    width: int = 7
    rare: bool = False  # folded away on the Roster while nobody uses it
    nightly: bool = False  # changes in play, so it stands first on the Roster
    secret: bool = False  # for the referee's eyes only

    @property
    def required(self) -> bool:
        return self.header in REQUIRED

    @property
    def lenient(self) -> bool:
        """Older rosters may use a newer header for text of their own, so a misfit there is no error."""
        return self.since > 1

    @cached_property
    def typed(self) -> Rule:
        return as_typed(self.header, self.kind.cleaner)

    @cached_property
    def value(self) -> Rule:
        """What was typed, or the default. After a typo it is blank, or in a lenient field the default."""
        if self.lenient and self.default is not BLANK:
            return rule(f"{self.header} or its default", f.or_else(self._read, self.default))
        return self._read

    @cached_property
    def mistyped(self) -> Expr:
        return f.is_filled(self.typed) & f.is_blank(self._read)

    def text(self, figures: Figures) -> str | None:
        """Her cell as it stands, for results that only repeat it or are on paper alone."""
        return as_text(figures.input(self.header)) or None

    @cached_property
    def _read(self) -> Rule:
        default = BLANK if self.lenient else self.default
        return rule(self.header, f.when(f.is_blank(self.typed), default, self.kind.read(self.typed)))

    @cached_property
    def check(self) -> Check | None:
        if not self.kind.expected:
            return None
        return Check(self, f.is_blank(self.value) if self.required else self.mistyped, self.kind.expected)


@dataclass(frozen=True)
class Check:
    """When `fails` is true, the field should hold what `expected` says."""

    field: Field
    fails: Expr
    expected: str


class Grade(Enum):
    NOTE = auto()
    OVERRIDE = auto()  # a note that a typed value hides what a named item gives; her sheet shows it too
    WARNING = auto()
    WORKBOOK_ONLY = auto()  # sheetgen itself warns of it in fuller words


@dataclass(frozen=True)
class Notice:
    """Something to know about a field that is no mistake. `text` is a sentence, or blank."""

    field: Field
    text: Rule
    grade: Grade = Grade.NOTE
