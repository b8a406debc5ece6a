"""The `card` variable: what stands on a persona's card, and in what size of print.

Nothing is printed under 7 pt, so a full card leaves things out, in this order:

1. her description, her saves and her armour's name;
2. the effects of her mutations and abilities, of which the first clause stays if it can;
3. the columns of the working, which then runs on as one paragraph;
4. her attack table, if that saves a further card. Each weapon then has its Max.

The lengths here are in millimetres, and follow templates/card.css.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.pdf.views import card_text
from sheetgen.pdf.views.card_text import Factor, Line
from sheetgen.pdf.views.fitting import SMALLEST_POINTS
from sheetgen.pdf.views.measuring import line_count, width, wrapped
from sheetgen.pdf.views.persona import View, speed_texts
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.wording.figures import thousands


@dataclass(frozen=True)
class _Print:
    """One size of print, by its class in card.css."""

    name: str
    points: float
    line_height: float


_LARGE, _MEDIUM, _SMALL = _Print("large", 8.5, 3.35), _Print("medium", 7.5, 2.95), _Print("small", 7, 2.65)
_NAME_PRINTS = (_Print("", 13, 4.8), _Print("longer", 11, 4.1), _Print("long", 9.5, 3.5))

_WIDTH, _HEADER_WIDTH, _COLUMN_WIDTH = 56, 53, 26.5
_CR_WIDTH, _EXPS_WIDTH, _MOVE_WIDTH = 27, 24, 19
_HEIGHT = 79.6
_PANEL_HEIGHT = 23.4  # from under her name to under her DEF
_TABLE_HEADINGS_HEIGHT, _TABLE_ROW_HEIGHT = 3.8, 3.2
_SUM_HEIGHT = 5  # the rule and the heading over the working
_PARAGRAPH_GAP, _FACTOR_GAP = 0.4, 1
_SENTENCE_LINES = 2
_NO_FACTOR = Factor("", "")  # fills the second column


@dataclass(frozen=True)
class _Body:
    """What stands below the panel."""

    table_rows: list[View]
    size: _Print
    lines: list[Line]
    factor_rows: list[list[Factor]]  # none if the working runs on
    fits: bool


def card_view(persona: Persona, view: View, has_house_rules: bool) -> View:
    """`view` is her `persona` variable."""
    ratio = persona.combat_ratio
    who = view["who"] + (" · house rules" if has_house_rules else "")
    name_print = _name_print(persona.name)
    panel, first_lines = _panel(persona, view)
    factors = card_text.factors(persona)

    room = _HEIGHT - _PANEL_HEIGHT - (_SUM_HEIGHT if ratio else 0)
    room -= name_print.line_height * len(wrapped(persona.name, _HEADER_WIDTH, name_print.points, "Black"))
    room -= _MEDIUM.line_height * line_count("", who, _HEADER_WIDTH, _MEDIUM.points)

    table_rows = [row for row in view["table"]["rows"] if row["skilled"]]
    body = _body(persona, table_rows, first_lines, factors, room)
    if not body.fits:
        without_table = _body(persona, [], first_lines, factors, room)
        body = without_table if without_table.fits else body
    return {
        **panel,
        "name_size": name_print.name,
        "who": who,
        "table_rows": body.table_rows,
        "size": body.size.name,
        "lines": [vars(line) for line in body.lines],
        "sum": card_text.sum_of_factors(ratio) if ratio else "",
        "factor_rows": [[vars(factor) for factor in row] for row in body.factor_rows],
        "run_on": "" if body.factor_rows else card_text.run_on(factors),
    }


def _body(
    persona: Persona, table_rows: list[View], first_lines: list[Line], factors: list[Factor], room: float
) -> _Body:
    lines = list(first_lines)
    for attack in persona.attacks:
        table_has_its_max = table_rows and _is_by_main_table(attack, persona) and not attack.expertise
        lines.append(card_text.attack_line(attack, with_max=not table_has_its_max))
    if table_rows:
        room -= _TABLE_HEADINGS_HEIGHT + _TABLE_ROW_HEIGHT * len(table_rows)

    factor_rows = _factor_rows(factors)
    room_for_lines = room - _MEDIUM.line_height * len(factor_rows)
    size, lines = _lines_that_fit(persona, lines, factors, room_for_lines)
    lines_height = _height(lines, size)
    if lines_height <= room_for_lines and all(_fits(factor, _WIDTH) for factor in factors):
        return _Body(table_rows, size, lines, factor_rows, fits=True)

    run_on_height = _SMALL.line_height * line_count("", card_text.run_on(factors), _WIDTH, _SMALL.points)
    return _Body(table_rows, size, lines, [], fits=lines_height + run_on_height <= room)


def _is_by_main_table(attack: Attack, persona: Persona) -> bool:
    return bool(attack.tool == (persona.table_in_use == "Tool"))


def _name_print(name: str) -> _Print:
    """The largest in which it takes one line, or else the smallest."""
    fitting = (each for each in _NAME_PRINTS if width(name, each.points, "Black") <= _HEADER_WIDTH)
    return next(fitting, _NAME_PRINTS[-1])


def _panel(persona: Persona, view: View) -> tuple[View, list[Line]]:
    """The panel's texts, and the lines below it. A text that is too long for the panel is among those."""
    ratio, lines = persona.combat_ratio, []
    cr, worth = (ratio.text, f"{thousands(ratio.exps)} EXPS") if ratio else ("–", "")
    if not ratio:
        lines.append(Line("No CR yet:", f"fill in {persona.cr_needs}."))
    elif not (_fits_a_slot(cr, _CR_WIDTH) and _fits_a_slot(worth, _EXPS_WIDTH)):
        lines.append(Line(f"CR {cr}", f"is worth {worth}"))
        cr, worth = "below", ""

    sentence = card_text.fair_fight_sentence(persona)
    sentence_lines = wrapped(sentence, _WIDTH, _MEDIUM.points)
    if len(sentence_lines) > _SENTENCE_LINES:
        lines.append(Line("", sentence))
        sentence_lines = []

    speeds = speed_texts(view["moves"])
    move = ", ".join(speeds) or "–"
    if width(move, _LARGE.points, "Bold") > _MOVE_WIDTH:
        lines.append(Line("Move", move))
        move = speeds[0]

    sentence_lines += [""] * (_SENTENCE_LINES - len(sentence_lines))
    return {"cr": cr, "worth": worth, "fair_fight": sentence_lines, "move": move}, lines


def _fits_a_slot(text: str, millimetres: float) -> bool:
    """A slot makes its text smaller until it fits."""
    return width(text, SMALLEST_POINTS, "Black") <= millimetres


def _factor_rows(factors: Sequence[Factor]) -> list[list[Factor]]:
    """They read down two columns. One that is too long for a column has a row to itself."""
    narrow = [factor for factor in factors if _fits(factor, _COLUMN_WIDTH)]
    wide = [factor for factor in factors if factor not in narrow]
    if len(narrow) % 2:
        narrow.append(_NO_FACTOR)
    half = len(narrow) // 2
    return [[narrow[at], narrow[half + at]] for at in range(half)] + [[factor] for factor in wide]


def _fits(factor: Factor, millimetres: float) -> bool:
    return width(factor.name + factor.change, _MEDIUM.points) + _FACTOR_GAP <= millimetres


def _lines_that_fit(
    persona: Persona, needed: list[Line], factors: Sequence[Factor], room: float
) -> tuple[_Print, list[Line]]:
    """The largest print that holds all, or else the smallest, with as much as there is room for."""
    powers, armour, extras = card_text.powers(persona), card_text.armour(persona), card_text.extras(persona)
    choices = [(_LARGE, extras), (_MEDIUM, extras), (_MEDIUM, extras[:1]), (_MEDIUM, []), (_SMALL, [])]
    for size, kept_extras in choices:
        lines = needed + powers + armour + kept_extras
        if _height(lines, size) <= room:
            return size, lines

    lines = needed + _powers_that_fit(powers, factors, room - _height(needed, _SMALL))
    has_room_for_armour = _height(lines + armour, _SMALL) <= room
    return _SMALL, lines + armour if has_room_for_armour else lines


def _powers_that_fit(powers: list[Line], factors: Sequence[Factor], room: float) -> list[Line]:
    """As many effects as there is room for. The others are only named, here or in the working."""
    in_the_working = {factor.name for factor in factors}

    def with_the_others(explained: list[Line]) -> list[Line]:
        named = in_the_working | {line.name for line in explained}
        others = [power.name for power in powers if power.name not in named]
        return [*explained, Line(", ".join(others))] if others else explained

    explained: list[Line] = []
    those_in_her_cr_first = sorted(powers, key=lambda power: power.name not in in_the_working)
    for power in those_in_her_cr_first:
        for wording in (power, card_text.first_clause(power)):
            if _height(with_the_others([*explained, wording]), _SMALL) <= room:
                explained.append(wording)
                break
    return with_the_others(explained)


def _height(lines: Sequence[Line], size: _Print) -> float:
    count = sum(line_count(f"{line.name} {line.figures}", line.text, _WIDTH, size.points) for line in lines)
    return count * size.line_height + len(lines) * _PARAGRAPH_GAP
