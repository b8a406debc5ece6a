"""The guide can be followed, and prints what it says."""

import re
import shlex

from tests.sharing.editing import edit
from tests.support.pages import texts
from tests.support.rosters import ROOT, run


def test_every_command_runs_without_a_warning():
    printed = []
    for language, block in re.findall(
        r"```(\w+)\n(.*?)```", (ROOT / "docs/guide.md").read_text("utf-8"), re.DOTALL
    ):
        if language == "text":
            assert block in printed[-1]
            continue
        for _, *arguments in map(shlex.split, block.splitlines()):
            if arguments[0] == "sync":
                edit("handouts/roster-players.xlsx", "Tamsin Rook", EXPS=6200)
                edit("handouts/roster-players.xlsx", "Brakka", HPS=31)
            result = run(*arguments)
            assert (result.stderr, "Not carried" in result.stdout) == ("", False)
            printed.append(result.stdout.replace("\\", "/"))
    assert "Gutter Maw" in texts("handouts/roster-encounter-Sewer.pdf")[0]
