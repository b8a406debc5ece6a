"""What kind of file a roster is, and a plain message for each kind that cannot be read."""

from pathlib import Path

from sheetgen.problems import CLOSE_IT, refusal
from sheetgen.roster.limits import FILE_BYTES, WORKBOOK_BYTES, too_large

SAVE_AS = "Save it as .xlsx or .csv."
DAMAGED = (
    "this workbook is damaged, or is not an .xlsx file. Open it in a spreadsheet program and save it again."
)
_ZIP = b"PK\x03\x04"
_BY_SUFFIX = {
    ".xls": f"this is an old Excel file (.xls). {SAVE_AS}",
    ".xlsb": f"this is a binary Excel file (.xlsb). {SAVE_AS}",
    ".ods": f"this is an OpenDocument spreadsheet (.ods). {SAVE_AS}",
    ".numbers": "this is a Numbers file. In Numbers, choose File > Export To > Excel or CSV.",
}
_BY_START = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "this is a picture, not a roster.",
    (b"%PDF",): "this is a PDF, not a roster. Give the .csv or .xlsx file that it was made from.",
    (
        b"\xd0\xcf\x11\xe0",
    ): f"this workbook is password-protected, or is an old .xls file. Remove the password. {SAVE_AS}",
}


def read_bytes(path: Path) -> bytes:
    if message := _BY_SUFFIX.get(path.suffix.lower()):
        raise refusal(path, message)
    try:
        with path.open("rb") as file:
            most = WORKBOOK_BYTES if file.peek().startswith(_ZIP) else FILE_BYTES
            data = file.read(most + 1)
    except OSError as error:
        advice = f" {CLOSE_IT}" if isinstance(error, PermissionError) else ""
        raise refusal(path, f"cannot read this file: {error.strerror}.{advice}") from error
    if len(data) > most:
        raise too_large(path, most)
    if not data:
        raise refusal(path, "this file is empty.")
    for starts, message in _BY_START.items():
        if data.startswith(starts):
            raise refusal(path, message)
    return data


def is_workbook(path: Path, data: bytes) -> bool:
    return data.startswith(_ZIP) or path.suffix.lower() in (".xlsx", ".xlsm")
