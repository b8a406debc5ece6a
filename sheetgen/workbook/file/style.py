"""The workbook's looks. Cream cells with blue text are typed in; grey ones are worked out."""

from typing import Any

from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Protection, Side

INK, BLUE, RED, MUTED = "1F2933", "1A3E8C", "B42318", "616E7C"
CREAM, GREY, PINK = "FFFBE8", "EEF1F4", "FDE0DC"
PLAIN_FONT = Font(name="Arial", size=10)
HEIGHTS = {"title": 28, "picker": 30, "section": 20, "big": 24, "long alert": 28}  # of a row with such a cell
_LINE = Side(style="thin", color="CBD2D9")
_BOX = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
_RATIO = '[=0]0;[<0.01]"<0.01";#,##0.00'


def fill(colour: str) -> PatternFill:
    return PatternFill("solid", start_color=f"FF{colour}", end_color=f"FF{colour}")


def _style(
    name: str,
    colour: str = INK,
    size: int = 10,
    bold: bool = False,
    ground: str | None = None,
    align: str = "left",
    number: str = "General",
    wrap: bool = False,
    **font: Any,
) -> NamedStyle:
    return NamedStyle(
        name=f"EXP {name}",
        font=Font(name="Arial", size=size, bold=bold, color=f"FF{colour}", **font),
        fill=fill(ground) if ground else PatternFill(),
        border=_BOX if ground else Border(),
        # A result shrinks where it would otherwise show ###.
        alignment=Alignment(
            horizontal=align, vertical="center", wrap_text=wrap, shrink_to_fit=ground == GREY and not wrap
        ),
        number_format=number,
        protection=Protection(locked=ground != CREAM),
    )


def named_styles() -> list[NamedStyle]:
    return [
        _style("title", size=16, bold=True),
        _style("section", size=12, bold=True),
        _style("body"),
        _style("figure", align="center"),
        _style("paragraph", wrap=True),
        _style("note", MUTED, 9),
        _style("alert", RED, bold=True),
        _style("long alert", RED, bold=True, wrap=True),
        _style("link", BLUE, underline="single"),
        _style("header", "FFFFFF", bold=True, ground=INK, align="center", wrap=True),
        _style("input header", "FFFFFF", bold=True, ground=BLUE, align="center", wrap=True),
        _style("label", bold=True, ground=GREY),
        _style("result", ground=GREY, align="center"),
        _style("result text", ground=GREY),
        _style("big", size=14, bold=True, ground=GREY, align="center"),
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
