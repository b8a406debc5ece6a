"""The workbook's looks. Cream cells with blue text are typed in; grey ones are worked out."""

from functools import partial
from typing import Any

from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Protection, Side

TEAL = "0F5C63"  # the one accent, which the printed handouts share
INK, BLUE, RED, ORANGE, MUTED = "1F2933", "1A3E8C", "B42318", "C26A00", "5B6B70"
CREAM, GREY, PINK, AMBER, WHITE = "FFFBE8", "EFF4F4", "FDE0DC", "FFE3A3", "FFFFFF"
GOLD, SILVER, SAND = "E0A800", "CBD2D9", "EAE1C4"
TINT, PALE, PICKED = "D3E5E6", "E4F0F0", "DCE8FA"
PLAIN_FONT = Font(name="Arial", size=10)
HEIGHTS = {
    "title": 28,
    "section": 20,
    "long alert": 28,
}  # of a row with such a cell
# The look of each cream cell where it cannot be typed in.
READ_ONLY = {
    "number": "result",
    "text": "grey text",
    "wrapped text": "grey wrapped text",
    **dict.fromkeys(("entry", "number entry"), "grey entry"),
    "small entry": "grey small entry",
    "fraction entry": "grey fraction",
    "item": "grey item",
    "weapon": "grey weapon",
    "short item": "grey short item",
    "prose": "grey prose",
    "name entry": "grey name",
}
RUNS_ON = (
    "heading",
    "row name",
    "label cell",
    "left hint",
)  # a text in these may run on over the empty cells beside it
_RATIO = '[=0]0;[<0.01]"<0.01";#,##0.00'
_SIGNED, _FRACTION = "+0;-0;+0", "# ??/??"


def fill(colour: str) -> PatternFill:
    return PatternFill("solid", start_color=f"FF{colour}", end_color=f"FF{colour}")


def border(colour: str) -> Border:
    line = Side(style="thin", color=f"FF{colour}")
    return Border(left=line, right=line, top=line, bottom=line)


def lines(text: str, width: float) -> int:
    """About how many lines a text takes, at this many characters a line."""
    return sum(int(len(line) // width) + 1 for line in text.split("\n"))


def _style(
    name: str,
    colour: str = INK,
    size: float = 10,
    bold: bool = False,
    ground: str | None = None,
    align: str = "left",
    number: str = "General",
    wrap: bool = False,
    vertical: str = "center",
    edge: str | None = None,
    shrink: bool = False,
    indent: int = 0,
    typed_in: bool = False,
    **font: Any,
) -> NamedStyle:
    """`edge` is the colour of its lines. A cream cell is `typed_in` without saying so."""
    return NamedStyle(
        name=f"EXP {name}",
        font=Font(name="Arial", size=size, bold=bold, color=f"FF{colour}", **font),
        fill=fill(ground) if ground else PatternFill(),
        border=border(edge) if edge else Border(),
        alignment=Alignment(
            horizontal=align, vertical=vertical, wrap_text=wrap, shrink_to_fit=shrink, indent=indent
        ),
        number_format=number,
        protection=Protection(locked=not (typed_in or ground == CREAM)),
    )


def named_styles() -> list[NamedStyle]:
    """Every look that a cell can have."""
    return [*_of_the_tabs(), *_of_a_pages_labels(), *_of_a_pages_results(), *_of_a_pages_inputs()]


def _of_the_tabs() -> list[NamedStyle]:
    grey = partial(_style, ground=GREY, edge=SILVER)
    figure = partial(grey, align="center", shrink=True)  # it shrinks where it would otherwise show ###
    cream = partial(_style, colour=BLUE, ground=CREAM, edge=SILVER)
    header = partial(_style, colour=WHITE, bold=True, align="center", wrap=True, edge=SILVER)
    return [
        _style("title", TEAL, 16, bold=True),
        _style("section", TEAL, 12, bold=True),
        _style("body"),
        _style("paragraph", wrap=True),
        _style("note", MUTED, 9),
        _style("band", TEAL, 9, bold=True, ground=TINT),
        _style("other band", TEAL, 9, bold=True, ground=PALE),
        _style("private band", RED, 9, bold=True, ground=PINK),
        _style("alert", RED, bold=True),
        _style("long alert", RED, 9, bold=True, wrap=True),
        _style("link", TEAL, underline="single"),
        header("header", ground=INK),
        header("input header", ground=TEAL),
        header("private header", ground=RED),
        grey("label", bold=True, shrink=True),
        figure("result"),
        figure("ratio", bold=True, number=_RATIO),
        figure("thousands", number="#,##0"),
        grey("grey text"),
        grey("grey wrapped text", wrap=True),
        grey("clipped", wrap=True, vertical="top"),
        grey("message", RED, 8, wrap=True),
        cream("text", number="@"),
        cream("wrapped text", number="@", wrap=True),
        cream("number", align="center"),
        # In a fraction format, a typed 1/2 is a half and not a date.
        cream("fraction", align="center", number=_FRACTION),
        cream("any"),
    ]


def _of_a_pages_labels() -> list[NamedStyle]:
    band = partial(_style, colour=TEAL, size=9, bold=True, ground=TINT, shrink=True)
    return [
        _style("banner", WHITE, 11, ground=TEAL, shrink=True),
        _style("banner label", TINT, 8, ground=TEAL, align="center"),
        _style("banner mark", TINT, 14, bold=True, ground=TEAL, align="right", indent=1),
        band("heading", indent=1, shrink=False),
        band("band label", size=8, align="center"),
        band("strong heading", colour=WHITE, ground=TEAL, indent=1),
        band("strong label", colour=WHITE, ground=TEAL, align="center"),
        _style("label cell", MUTED, 8, vertical="bottom"),
        _style("row name", size=9, bold=True, ground=GREY, indent=1),
        _style("own name", size=9, ground=GREY, wrap=True, edge=WHITE, indent=1),
        _style("hint", MUTED, 8, align="center", shrink=True),
        _style("left hint", MUTED, 8),
        _style("strut", size=11.5),
        _style("tall strut", size=17),
    ]


def _of_a_pages_results() -> list[NamedStyle]:
    figure = partial(_style, bold=True, ground=GREY, align="center", shrink=True)
    return [
        _style("top line", size=9, ground=PALE, wrap=True, indent=1),
        _style("aside", MUTED, 8, ground=PALE, wrap=True),
        _style("aside link", TEAL, 9, ground=PALE, underline="single"),
        figure("hit points", size=34),
        figure("vital", size=16),
        figure("vital bonus", size=16, number=_SIGNED),
        figure("bar", TEAL, 6, bold=False, vertical="top"),
        figure("caption", MUTED, 8, bold=False),
        figure("figure"),
        figure("figure bonus", number=_SIGNED),
        figure("figure thousands", number="#,##0"),
        figure("table figure", bold=False),
        figure("level", size=8, number='"Level "0'),
        figure("exps", size=9, number='#,##0" EXPS"'),
        _style("unlisted name", size=9, align="right", indent=1),
        figure("unlisted bonus", ground=None, number=_SIGNED),
        figure("unlisted max", ground=None, bold=False),
        _style("fact", size=8, ground=GREY, wrap=True, edge=WHITE),
        _style("box", size=9, wrap=True, vertical="top", indent=1),
        # These have no ground of their own, since they are often blank.
        _style("grid label", TEAL, 8, bold=True, align="center", wrap=True),
        _style("grid name", size=9, wrap=True, indent=1),
        figure("grid figure", ground=None),
        figure("grid bonus", ground=None, number=_SIGNED),
    ]


def _of_a_pages_inputs() -> list[NamedStyle]:
    """Each has a grey twin, for a page that is only read."""
    cream = partial(_style, colour=BLUE, ground=CREAM, edge=SAND)
    grey = partial(_style, ground=GREY, edge=WHITE)
    one_line: dict[str, Any] = {"align": "center", "shrink": True}
    return [
        _style("name entry", WHITE, 16, True, TEAL, number="@", shrink=True, typed_in=True),
        cream("new name", colour=TEAL, size=16, bold=True, number="@", shrink=True),
        cream("entry", number="@", **one_line),
        cream("number entry", **one_line),
        cream("fraction entry", number=_FRACTION, **one_line),
        cream("small entry", size=8, number="@", align="center", wrap=True),
        cream("item", size=9, number="@", wrap=True, indent=1),
        cream("weapon", size=9, number="@", align="center", wrap=True),
        cream("short item", size=9, number="@", shrink=True, indent=1),
        cream("prose", size=9, number="@", wrap=True, vertical="top", indent=1),
        _style("stop", BLUE, align="center", typed_in=True),
        _style("grey name", WHITE, 16, True, TEAL, shrink=True),
        grey("grey entry", **one_line),
        grey("grey fraction", number=_FRACTION, **one_line),
        grey("grey small entry", size=8, align="center", wrap=True),
        grey("grey item", size=9, wrap=True, indent=1),
        grey("grey weapon", size=9, align="center", wrap=True),
        grey("grey short item", size=9, shrink=True, indent=1),
        grey("grey prose", size=9, wrap=True, vertical="top", indent=1),
    ]
