"""The only files that a template can reach."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the templates inside the package; a checkout has them beside it.
BUILT_IN = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def find(name: str, *folders: Path | None) -> Path | None:
    """The first file of this name that is really inside one of the folders, links followed."""
    for folder in filter(None, folders):
        path = (folder / name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return path
    return None
