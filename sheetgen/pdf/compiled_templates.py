"""Keeps the built-in templates compiled beside Python's own byte code. That saves a tenth of a second."""

from contextlib import suppress
from pathlib import Path

from jinja2.bccache import Bucket, FileSystemBytecodeCache

from sheetgen.version import __version__


class CompiledTemplates(FileSystemBytecodeCache):
    def __init__(self) -> None:
        super().__init__(str(Path(__file__).with_name("__pycache__")), f"template-{__version__}-%s.pyc")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # the folder may be read-only
            super().dump_bytecode(bucket)
