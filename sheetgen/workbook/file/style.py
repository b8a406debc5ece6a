"""The workbook's looks. Cream cells with blue text are typed in; grey ones are worked out."""

from typing import Any

from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Protection, Side

INK, BLUE, RED, MUTED = "1F2933", "1A3E8C", "B42318", "616E7C"
CREAM, GREY, PINK, AMBER, WHITE = "FFFBE8", "EEF1F4", "FDE0DC", "FFE3A3", "FFFFFF"
GOLD, SILVER, GREEN = "E0A800", "CBD2D9", "E3F1E4"
BAND, OTHER_BAND, PICKED = "C9D7F2", "E4ECFA", "DCE8FA"
# A renewal takes any other colour for the user's own mark.
COLOURS = frozenset(
    {INK, BLUE, RED, MUTED, CREAM, GREY, PINK, AMBER, WHITE, GOLD, SILVER, GREEN, BAND, OTHER_BAND, PICKED}
)
PLAIN_FONT = Font(name="Arial", size=10)
HEIGHTS = {
    "title": 28,
    "section": 20,
    "long alert": 28,
}  # of a row with such a cell
# The look of each cream cell where it cannot be typed in.
READ_ONLY = {
    **dict.fromkeys(("number", "entry", "any entry"), "result"),
    **dict.fromkeys(("text", "item"), "grey text"),
    **dict.fromkeys(("prose", "any prose"), "grey prose"),
    "fraction": "grey fraction",
    "big number": "figure",
    "name entry": "grey name",
}
_RATIO = '[=0]0;[<0.01]"<0.01";#,##0.00'
_SIGNED = "+0;-0;+0"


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
    size: int = 10,
    bold: bool = False,
    ground: str | None = None,
    align: str = "left",
    number: str = "General",
    wrap: bool = False,
    vertical: str = "center",
    boxed: bool = True,
    shrink: bool = False,
    **font: Any,
) -> NamedStyle:
    return NamedStyle(
        name=f"EXP {name}",
        font=Font(name="Arial", size=size, bold=bold, color=f"FF{colour}", **font),
        fill=fill(ground) if ground else PatternFill(),
        border=border(SILVER) if ground and boxed else Border(),
        # A result shrinks where it would otherwise show ###.
        alignment=Alignment(
            horizontal=align,
            vertical=vertical,
            wrap_text=wrap,
            shrink_to_fit=shrink or (ground == GREY and not wrap),
        ),
        number_format=number,
        protection=Protection(locked=ground != CREAM),
    )


def named_styles() -> list[NamedStyle]:
    return [
        _style("title", size=16, bold=True),
        _style("section", size=12, bold=True),
        _style("body"),
        _style("paragraph", wrap=True),
        _style("box", size=9, wrap=True, vertical="top"),
        _style("note", MUTED, 9),
        _style("band", size=9, bold=True, ground=BAND, boxed=False),
        _style("other band", size=9, bold=True, ground=OTHER_BAND, boxed=False),
        _style("alert", RED, bold=True),
        _style("long alert", RED, 9, bold=True, wrap=True),
        _style("link", BLUE, underline="single"),
        _style("header", WHITE, bold=True, ground=INK, align="center", wrap=True),
        _style("input header", WHITE, bold=True, ground=BLUE, align="center", wrap=True),
        _style("label", bold=True, ground=GREY),
        _style("result", ground=GREY, align="center"),
        _style("bonus", bold=True, ground=GREY, align="center", number=_SIGNED),
        _style("ratio", bold=True, ground=GREY, align="center", number=_RATIO),
        _style("thousands", ground=GREY, align="center", number="#,##0"),
        _style("clipped", ground=GREY, wrap=True, vertical="top"),
        _style("message", RED, 8, ground=GREY, wrap=True),
        _style("text", BLUE, ground=CREAM, number="@"),
        _style("number", BLUE, ground=CREAM, align="center"),
        # In a fraction format, a typed 1/2 is a half and not a date.
        _style("fraction", BLUE, ground=CREAM, align="center", number="# ??/??"),
        _style("any", BLUE, ground=CREAM),
        # A persona's page. Its rows are all of one height, so a text of one line shrinks to fit.
        _style("label cell", WHITE, 9, True, INK, "center", shrink=True),
        _style("input label", WHITE, 9, True, BLUE, "center", shrink=True),
        _style("left input label", WHITE, 9, True, BLUE),
        _style("wrapped label", WHITE, 9, True, INK, "center", wrap=True),
        _style("top line", ground=GREEN, wrap=True, boxed=False),
        _style("hint", MUTED, 8, shrink=True),
        _style("under", MUTED, 8, align="center", shrink=True),
        _style("name cell", bold=True, ground=GREY, align="center"),
        _style("wrapped name", size=9, ground=GREY, wrap=True),
        _style("figure", size=12, bold=True, ground=GREY, align="center"),
        _style("figure bonus", size=12, bold=True, ground=GREY, align="center", number=_SIGNED),
        _style("big thousands", size=12, bold=True, ground=GREY, align="center", number="#,##0"),
        _style("name entry", BLUE, 16, True, CREAM, number="@", shrink=True),
        _style("big number", BLUE, 12, True, CREAM, "center", shrink=True),
        _style("entry", BLUE, ground=CREAM, align="center", number="@", shrink=True),
        _style("any entry", BLUE, ground=CREAM, align="center", shrink=True),
        _style("item", BLUE, ground=CREAM, number="@", shrink=True),
        _style("prose", BLUE, 9, ground=CREAM, number="@", wrap=True, vertical="top"),
        _style("any prose", BLUE, 9, ground=CREAM, wrap=True, vertical="top"),
        _style("grey name", size=16, bold=True, ground=GREY),
        _style("grey text", ground=GREY),
        _style("grey prose", size=9, ground=GREY, wrap=True, vertical="top"),
        _style("grey fraction", ground=GREY, align="center", number="# ??/??"),
    ]
