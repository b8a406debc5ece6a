"""The stated limits on input."""

from pathlib import Path

from sheetgen.problems import SheetgenError, refusal

MB = 1_000_000
PERSONAS = 5_000
COLUMNS = 200
LINES = 1_100_000  # a spreadsheet can save a million empty rows
EMPTY_CELLS = 2_500_000  # formatted ones among the filled rows of a tab
RECORD_LINES = 100_000
CELL_CHARACTERS = 32_767
NAME_CHARACTERS = 500
FILE_BYTES = 50 * MB
WORKBOOK_BYTES = 150 * MB
UNPACKED_BYTES = 2_000 * MB
TAB_BYTES = 400 * MB
SETTINGS_BYTES = 12 * MB  # a workbook's styles, and its lists of tabs and names
PICTURE_BYTES = 100 * MB
PHOTO_MEGAPIXELS = 250  # a JPEG as cameras save it
PICTURE_MEGAPIXELS = 50  # any other picture, since it must be read whole
ROW_BYTES = COLUMNS * CELL_CHARACTERS

TOO_MANY_PERSONAS = f"more than {PERSONAS:,} personas, which is the limit. Split the roster."
TOO_MANY_LINES = f"more than {LINES:,} lines, which is the limit."
TOO_MANY_RECORD_LINES = f"more than {RECORD_LINES:,} lines of records, which is the limit."
TOO_MANY_EMPTY_CELLS = (
    f"more than {EMPTY_CELLS:,} cells are formatted but empty, which is the limit. "
    "Delete the spare rows and columns, or save the tab as a CSV."
)
TOO_MANY_COLUMNS = f"more than {COLUMNS} columns, which is the limit."
CELL_TOO_LONG = f"a cell has more than {CELL_CHARACTERS:,} characters, which is the limit."


def too_large(path: Path, most: int) -> SheetgenError:
    return refusal(path, f"larger than {most // MB} MB, which is the limit.")
