"""Tells an untouched workbook from any other.

The seal is a hash of the file, kept as its zip comment. Any program that saves the file drops or breaks it.
"""

import hashlib

_LABEL = b"sheetgen sha256 "
_LENGTH = len(_LABEL) + 64


def seal(archive: bytes) -> bytes:
    """A zip file without a comment ends in the comment's length, 0."""
    body = archive[:-2] + _LENGTH.to_bytes(2, "little")
    return body + _digest(body)


def is_untouched(data: bytes) -> bool:
    return data[-_LENGTH:] == _digest(data[:-_LENGTH])


def _digest(body: bytes) -> bytes:
    return _LABEL + hashlib.sha256(body).hexdigest().encode()
