"""The guide can be followed, and prints what it says."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner, _NamedTextIOWrapper

from sheetgen.cli import main
from tests.pages.typing_on import type_on_page
from tests.support.pages import texts
from tests.support.rosters import ROOT, edited, roster_cell

GROUPS = "Shared/roster-players.xlsx"


def first_night():
    type_on_page(GROUPS, "Tamsin Rook", {"Gained": [3400]})
    type_on_page(GROUPS, "Brakka", {"Hits": [14, 7]})


def second_night():
    def wound(book):
        roster_cell(book, 4, "HPS").value = 12

    type_on_page(GROUPS, "Brakka", {"Hits": [-9]})
    edited("handouts/roster.xlsx", wound, "handouts/roster.xlsx")


def test_every_command_runs_without_a_warning(monkeypatch):
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda _: True)  # so that sync asks
    Path("Shared").mkdir()
    printed, nights = [], [first_night, second_night]
    guide = (ROOT / "docs/guide.md").read_text("utf-8")
    for language, block in re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL):
        if language == "text":
            assert block in printed[-1], printed[-1]
            continue
        for _, *arguments in map(shlex.split, block.splitlines()):
            if arguments == ["sync", "handouts/roster.xlsx"]:
                nights.pop(0)()
            result = CliRunner().invoke(main, arguments, input="2\n", catch_exceptions=False)
            assert result.exit_code == 0
            assert re.findall("(?m)^(?:Warning|Note):.*", result.stderr) == []
            output = re.sub(r"\r.*\r", "", result.output).replace("\\", "/")
            printed.append(output.replace(f"{Path.cwd().as_posix()}/", ""))
    assert nights == []
    assert "Gutter Maw" in texts("handouts/roster-encounter-Sewer.pdf")[0]
