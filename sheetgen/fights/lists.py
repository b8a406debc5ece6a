"""Rules that look across rows: the roster as a list, and the lists that stand beside it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, guarded, named
from sheetgen.formula.evaluate import Figures, Program
from sheetgen.formula.functions import Values
from sheetgen.formula.nodes import Call, Column, Constant, Expr, Given, If, Input, Rule, nodes_behind
from sheetgen.formula.values import BLANK, Value
from sheetgen.rules.columns import RULES
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.rows import NAME, PERSONAS
from sheetgen.rules.topics import party

# The scope of a rule says which list's rows it runs over. Any other scope runs over the roster.
FOES, PARTY, TOTALS = "Foes", "Party", "Totals"
PLACE = Input("Place")  # a row's number in its own list, from 1
PLAYER_PLACE = named("Place if in the party", given(party.IN_PARTY, NAME, then=PLACE), "Working")

Typed = Mapping[str, Sequence[Mapping[str, Value]]]  # each list's rows, by scope


@cache
def every(of: Rule) -> Column:
    return Column(of.name, of=of)


@cache
def only(of: Rule) -> Constant:
    """A total, as a row of another list sees it."""
    return Constant(of.name, every(of), 0)


NAMES = every(NAME)
_HER_OWN = frozenset(RULES)


def steps_behind(roots: Iterable[Expr]) -> list[Rule]:
    """The rules of the lists beside the roster that the roots need, in their own row or in a column."""
    return [node for node in nodes_behind(roots, _uses) if isinstance(node, Rule) and _is_listed(node)]


def _is_listed(rule: Rule) -> bool:
    return rule.scope in (FOES, PARTY, TOTALS)


def _uses(node: Expr) -> Sequence[Expr]:
    if isinstance(node, Constant):
        return [node.column]
    if isinstance(node, Column):
        return [] if node.of is None else [node.of]
    return [] if isinstance(node, Rule) and not _is_listed(node) else node.children


def at_place(expr: Expr, place: Rule) -> Expr:
    """An expression about a persona, for the one at this place on the roster."""

    def moved(node: Expr) -> Expr:
        match node:
            case Rule() if node.scope == PERSONAS:
                return f.pick(every(node), place)
            case Given(needs, body):
                return f.when(f.any_of(f.is_blank(moved(need)) for need in needs), BLANK, moved(body))
            case If():
                return If(*map(moved, node.children))
            case Call(function, arguments):
                return Call(function, tuple(map(moved, arguments)))
        return node

    return given(place, then=moved(guarded(expr)))


class Lists(dict[Column, Values]):
    """A column of results is worked out when a rule asks for it."""

    def __init__(self, personas: Sequence[Persona], rulebook: Rulebook, typed: Typed | None = None) -> None:
        super().__init__(rulebook.columns)
        self._personas = personas
        self._typed = typed or {}
        self._program = Program(self)
        self._rows: dict[str, list[Figures]] = {}

    def rows(self, scope: str) -> list[Figures]:
        if scope not in self._rows:
            rows = (
                self._typed[scope] if scope in self._typed else [persona.cells for persona in self._personas]
            )
            run = self._program.run
            self._rows[scope] = [run({**cells, PLACE.name: place}) for place, cells in enumerate(rows, 1)]
        return self._rows[scope]

    def __missing__(self, column: Column) -> Values:
        if (of := column.of) is None:
            raise KeyError(column)
        rows = [persona.figures for persona in self._personas] if of in _HER_OWN else self.rows(of.scope)
        self[column] = Values(row[of] for row in rows)
        return self[column]
