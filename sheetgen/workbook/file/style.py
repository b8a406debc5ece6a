"""The workbook's looks. Cream cells with blue text are typed in; grey ones are worked out."""

from typing import Any

from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Protection, Side

INK, BLUE, RED, MUTED = "1F2933", "1A3E8C", "B42318", "616E7C"
CREAM, GREY, PINK, AMBER, WHITE = "FFFBE8", "EEF1F4", "FDE0DC", "FFE3A3", "FFFFFF"
GOLD, SILVER = "E0A800", "CBD2D9"
PLAIN_FONT = Font(name="Arial", size=10)
HEIGHTS = {
    "title": 28,
    "picker": 30,
    "section": 20,
    "big": 24,
    "big bonus": 24,
    "long alert": 28,
}  # of a row with such a cell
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
    indent: int = 0,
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
            indent=indent,
            wrap_text=wrap,
            shrink_to_fit=ground == GREY and not wrap,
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
        _style("box", size=9, wrap=True, vertical="top", indent=1),
        _style("note", MUTED, 9),
        _style("caption", MUTED, 9, align="center", wrap=True, vertical="top"),
        _style("band", size=9, bold=True, ground="C9D7F2", boxed=False),
        _style("other band", size=9, bold=True, ground="E4ECFA", boxed=False),
        _style("alert", RED, bold=True),
        _style("long alert", RED, 9, bold=True, wrap=True),
        _style("link", BLUE, underline="single"),
        _style("header", WHITE, bold=True, ground=INK, align="center", wrap=True),
        _style("input header", WHITE, bold=True, ground=BLUE, align="center", wrap=True),
        _style("label", bold=True, ground=GREY),
        _style("result", ground=GREY, align="center"),
        _style("bonus", bold=True, ground=GREY, align="center", number=_SIGNED),
        _style("big", size=14, bold=True, ground=GREY, align="center"),
        _style("big bonus", size=14, bold=True, ground=GREY, align="center", number=_SIGNED),
        _style("ratio", bold=True, ground=GREY, align="center", number=_RATIO),
        _style("thousands", ground=GREY, align="center", number="#,##0"),
        _style("message", RED, 8, ground=GREY, wrap=True),
        _style("picker", BLUE, 16, True, CREAM, number="@"),
        _style("text", BLUE, ground=CREAM, number="@"),
        _style("number", BLUE, ground=CREAM, align="center"),
        # In a fraction format, a typed 1/2 is a half and not a date.
        _style("fraction", BLUE, ground=CREAM, align="center", number="# ??/??"),
        _style("any", BLUE, ground=CREAM),
    ]
