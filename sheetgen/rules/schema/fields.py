"""How a typed cell becomes a value that rules can trust. The workbook and the reader share these checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, rule
from sheetgen.formula.nodes import Expr, Input, Operand, Rule
from sheetgen.formula.values import BLANK, Number
from sheetgen.problems import either
from sheetgen.rules.rulebook import TABLES_USABLE

INPUTS = "Inputs"


@dataclass(frozen=True)
class Check:
    """When `fails` is true, `column` should hold what `expected` says."""

    column: str
    fails: Expr
    expected: str


@dataclass(frozen=True)
class Limits:
    low: Number
    high: Number
    whole: bool = True
    above: bool = False  # `low` itself is not allowed

    def __str__(self) -> str:
        span = f"above {self.low}, up to" if self.above else f"from {self.low:,} to"
        return f"a {'whole ' if self.whole else ''}number {span} {self.high:,}"

    def admit(self, typed: Expr) -> Expr:
        """The typed value if it is within the limits, else blank."""
        within = (typed > self.low if self.above else typed >= self.low) & (typed <= self.high)
        return f.when(f.is_number(typed), f.when(within & f.is_whole(typed) if self.whole else within, typed))


@dataclass(frozen=True)
class Field:
    """`value` is what was typed, or the default for an empty cell. It is blank after a typo."""

    header: str
    typed: Rule
    value: Rule
    check: Check
    accepts: Limits | tuple[str, ...]

    @property
    def mistyped(self) -> Expr:
        return f.is_filled(self.typed) & f.is_blank(self.value)


def typed_value(header: str) -> Rule:
    return rule(f"{header} as typed", f.typed_value(Input(header)), INPUTS)


def typed_text(header: str) -> Rule:
    return rule(f"{header} as typed", f.typed_text(Input(header)), INPUTS)


NAME = rule("Name", f.typed_text(Input("Name")), INPUTS)
_TELLTALES = {header: typed_value(header) for header in ("AWE", "DEX", "INT", "STR")}
IN_USE = rule(
    "Row in use",
    f.when(f.is_filled(f.join(NAME, *_TELLTALES.values())) & ~_TELLTALES["AWE"].holds("AWE"), f.YES),
    INPUTS,
)
READY = rule("Ready", given(IN_USE, then=f.when(TABLES_USABLE.equals(f.YES), f.YES)), INPUTS)


def topic(name: str) -> Callable[[str, Operand], Rule]:
    """Makes a persona's rules on one subject. They are all blank in a spare row."""
    return lambda title, expr: rule(title, given(READY, then=expr), name)


def number_field(header: str, limits: Limits, default: Operand = BLANK, half: bool = False) -> Field:
    typed = _TELLTALES[header] if header in _TELLTALES else typed_value(header)
    reading = f.when(typed.holds("1/2"), 0.5, limits.admit(typed)) if half else limits.admit(typed)
    return _field(header, typed, reading, default, limits, required=header in _TELLTALES)


def choice_field(header: str, choices: Sequence[str], default: Operand = BLANK) -> Field:
    typed = typed_text(header)
    reading = f.first(*((typed.equals(choice), choice) for choice in choices))
    return _field(header, typed, reading, default, tuple(choices), required=False)


def _field(
    header: str,
    typed: Rule,
    reading: Expr,
    default: Operand,
    accepts: Limits | tuple[str, ...],
    required: bool,
) -> Field:
    value = topic(INPUTS)(header, f.when(f.is_blank(typed), default, reading))
    fails = f.is_blank(value) if required else f.is_filled(typed) & f.is_blank(value)
    expected = str(accepts) if isinstance(accepts, Limits) else either(accepts)
    return Field(header, typed, value, Check(header, fails, expected), accepts)
