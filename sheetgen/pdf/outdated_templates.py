"""Refuses a copy of an old template that would print a wrong figure without a word."""

from pathlib import Path

from sheetgen.problems import refusal

# Only the sheet.html of 0.2.0 says this. It captions her AWE, CON and MND rolls as her saves, which a genus
# or a mutation may change.
_ROLLS_AS_SAVES = "panel.saves"


def refuse_if_outdated(path: Path, source: str) -> None:
    """`source` is the text of the template at `path`."""
    if path.name == "sheet.html" and _ROLLS_AS_SAVES in source:
        raise refusal(
            path,
            "this template is from sheetgen 0.2.0, and would print wrong saves. Run `sheetgen templates NEW` "
            "for a folder of new ones, copy your custom.css and your other changes into it, and use "
            "`--templates NEW`.",
        )
