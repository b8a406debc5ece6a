"""The manual covers the product, and its examples run."""

import json
import re
import shlex
from pathlib import Path

import click
import pytest

import sheetgen
from sheetgen.cli import main
from sheetgen.pdf.views.blank import reminders
from sheetgen.pdf.views.card import card_view
from sheetgen.pdf.views.encounter import encounter_view
from sheetgen.pdf.views.persona import persona_view, summary_rows
from sheetgen.pdf.views.sheet import sheet_view
from sheetgen.roster.table.columns import RESULTS
from sheetgen.rules.all_topics import FIELDS
from tests.support.pages import texts
from tests.support.rosters import CAMPAIGN, ROOT, run, shown


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def undocumented(names, doc):
    return [name for name in names if not re.search(rf"`{re.escape(name)}(`|[ (\[])", page(doc))]


def blocks(doc, language):
    return re.findall(rf"```{language}\n(.*?)```", page(doc), re.DOTALL)


def keys(value):
    if isinstance(value, dict):
        return set(value) | keys(list(value.values()))
    return set().union(*map(keys, value)) if isinstance(value, list) else set()


def test_every_command_and_option():
    parameters = [each for command in (main, *main.commands.values()) for each in command.params]
    options = {name for each in parameters if isinstance(each, click.Option) for name in each.opts}
    assert undocumented([*options, *(f"sheetgen {name}" for name in main.commands)], "commands.md") == []


def test_every_json_key():
    assert undocumented(keys(shown(CAMPAIGN)), "commands.md") == []


def test_every_column():
    assert undocumented([*FIELDS, *RESULTS], "roster.md") == []


def test_every_template_and_variable():
    roster = sheetgen.load(CAMPAIGN)
    views = [*map(sheet_view, roster.personas), summary_rows(roster.personas), reminders(roster.rulebook)]
    views.append(encounter_view(roster.encounter([("Gutter Maw", 1)])))
    views += [card_view(each, persona_view(each), has_house_rules=False) for each in roster.personas]
    assert undocumented(keys(views) - keys(shown(CAMPAIGN)), "template-variables.md") == []
    assert undocumented([path.name for path in (ROOT / "templates").iterdir()], "templates.md") == []


def test_every_python_name_and_the_example():
    assert undocumented([name for name in sheetgen.__all__ if name[0] != "_"], "python.md") == []
    assert all(getattr(sheetgen, name) for name in sheetgen.__all__)
    exec(blocks("python.md", "python")[0], {})
    assert len(list(Path("handouts").iterdir())) == 7


def test_the_readme_can_be_followed():
    Path("party.csv").write_text(blocks("../README.md", "csv")[0])
    results = [run(*shlex.split(line)[1:]) for line in "".join(blocks("../README.md", "sh")).splitlines()]
    assert [result.stderr for result in results] == [""] * 4
    assert "Toll Raider × 2" in texts("handouts/party-encounter.pdf")[0]
    [example] = json.loads(blocks("commands.md", "json")[0])
    assert example.items() <= shown("party.csv")[0].items()


def test_every_link_leads_somewhere():
    def anchors(path):
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    broken = []
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            if name.endswith("../releases/latest"):  # a page that GitHub adds to the repository
                continue
            target = path.parent / name if name else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((path.name, name, anchor))
    assert broken == []


@pytest.mark.parametrize("doc", ["../README.md", "windows.md"])
def test_the_files_to_install_are_this_versions(doc):
    assert set(re.findall(r"sheetgen-([\d.]+)-", page(doc))) == {sheetgen.__version__}


def test_the_example_template():
    Path("mine").mkdir()
    Path("mine/sheet.html").write_text(blocks("templates.md", "html")[0])
    run("sheets", CAMPAIGN, "--only", "Brakka", "--templates", "mine")
    assert texts("handouts/campaign-sheets-Brakka.pdf") == ["Brakka Strike 284 Fling 246 Shoot 284"]


@pytest.mark.parametrize("example", sorted((ROOT / "examples").iterdir()), ids=lambda path: path.name)
def test_examples_read_without_a_warning(example):
    assert "Warning" not in run("show", example).stderr
