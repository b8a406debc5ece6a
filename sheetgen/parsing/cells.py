"""Text that says what kind of cell it came from."""

from typing import Self

from sheetgen.formula.values import Number

ERROR_TEXTS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"}


class Uncalculated(str):
    """A formula that was saved without its result."""


class ErrorValue(str):
    """What a failed formula shows, such as #REF!."""

    cell: str

    def __new__(cls, text: str, cell: str = "") -> Self:
        self = super().__new__(cls, text)
        self.cell = cell
        return self


class Formatted(str):
    """A number as its cell shows it. A new workbook gets the number and the format again."""

    number: Number
    number_format: str

    def __new__(cls, text: str, number: Number = 0, number_format: str = "General") -> Self:
        self = super().__new__(cls, text)
        self.number, self.number_format = number, number_format
        return self


class Date(Formatted):
    """A cell that a spreadsheet holds as a date."""
