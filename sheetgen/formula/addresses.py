"""Column letters and numbers. openpyxl has these too, but is slow to import."""

from functools import cache


@cache
def letter(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (letter(before) if before else "") + chr(ord("A") + last)


@cache
def column_number(letters: str) -> int:
    return 26 * column_number(letters[:-1]) + int(letters[-1], 36) - 9 if letters else 0
