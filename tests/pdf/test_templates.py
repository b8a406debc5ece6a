import socket
from pathlib import Path

import pikepdf
import pytest

from sheetgen.rules.all_topics import RESULTS
from sheetgen.rules.topics.levels import LEVEL
from tests.support.links import link
from tests.support.pages import MM, ink, overlaps, pages, text, texts
from tests.support.rosters import CAMPAIGN, ROOT, row, run, write


def with_templates(command="sheets", code=0, **files):
    Path("mine").mkdir(exist_ok=True)
    for name, source in files.items():
        Path("mine", name.replace("_", ".")).write_text(source, "utf-8")
    return run(command, write([row(Name="<i>Ada</i>")]), "--templates", "mine", code=code)


def test_copied_templates_print_the_same_and_are_never_overwritten():
    run("templates", "mine")
    for kind in ("sheets", "cards"):
        run(kind, write([row(Name="<i>Ada</i>")]), "-o", "plain")
        with_templates(kind)
        assert (
            Path(f"handouts/roster-{kind}.pdf").read_bytes() == Path(f"plain/roster-{kind}.pdf").read_bytes()
        )
    Path("mine/card.css").write_text("mine")
    assert "already exists" in run("templates", "mine", code=1).stderr
    assert Path("mine/card.css").read_text() == "mine"


def test_a_page_can_be_replaced_with_ordinary_html():
    cells = "<td>{{ persona.name }}<td>{{ persona.table.rows[0].skilled }}"
    with_templates(sheet_html=f"<html><body><table><tr>{cells}</table></body></html>")
    assert texts("handouts/roster-sheets.pdf") == ["<i>Ada</i> 130"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ persona.nmae }}", "nmae"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ persona.__class__.__mro__ }}", "unsafe"),
        ("{{ slot.__globals__ }}", "unsafe"),
        ("{% include '../roster.csv' %}", "no template"),
    ],
)
def test_an_error_names_the_file_and_the_line(source, message):
    error = with_templates(sheet_html=f"<p>\n{source}", code=1).stderr
    assert ("sheet.html, line 2: " in error, message in error) == (True, True), error
    assert not Path("handouts").exists()


def test_a_link_does_not_lead_out_of_the_template_folder():
    Path("mine").mkdir()
    link("mine/link.html", "../roster.csv")
    assert "no template" in with_templates(sheet_html="{% include 'link.html' %}", code=1).stderr


def test_a_template_that_swallows_pages_is_an_error():
    assert "lose whole pages" in with_templates(page_html="<p>No body</p>", code=1).stderr


def test_a_page_reads_no_other_file_and_no_network():
    secret = Path("secret.css").resolve()
    secret.write_text("p::after { content: 'SECRET' }")
    with socket.create_server(("127.0.0.1", 0)) as server:
        addresses = [
            secret.as_uri(),
            "../secret.css",
            "%2e%2e/secret.css",
            str(secret),
            f"http://127.0.0.1:{server.getsockname()[1]}/a",
        ]
        links = "".join(
            f'<link rel="stylesheet" href="{each}"><link rel="attachment" href="{each}"><a '
            f'rel="attachment" href="{each}">x</a><img src="{each}">'
            for each in addresses
        )
        result = with_templates(sheet_html=f"{links}<p>Hello</p>")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "only the files in its template folder" in result.stderr
    with pikepdf.open("handouts/roster-sheets.pdf") as pdf:
        assert not [
            each
            for each in pdf.objects
            if isinstance(each, pikepdf.Stream) and each.get("/Type") == "/EmbeddedFile"
        ]
    assert "SECRET" not in texts("handouts/roster-sheets.pdf")[0]


def test_a_restyled_page_is_not_hidden_or_repeated_by_its_reused_pieces():
    extra = (
        "body { background: #00f } @page "
        "{ background: #0f0; border: 1mm solid; @top-right { content: 'Mine' } }"
    )
    with_templates(common_css=(ROOT / "templates/common.css").read_text("utf-8") + extra)
    [page] = pages("handouts/roster-sheets.pdf")
    assert (text(page).count("Mine"), text(page).count("Printed"), overlaps(page)) == (1, 1, [])
    assert [each["non_stroking_color"] for each in page.rects].count((0, 0, 1)) == 1


def test_custom_styles_follow_the_built_in_ones_and_reach_the_panel():
    with_templates(custom_css=".sheet h1, .sheet .attack-table td { color: #f00 } .card p { color: #f00 }")
    [page] = pages("handouts/roster-sheets.pdf")
    red = page.filter(lambda each: each.get("non_stroking_color") == (1, 0, 0))
    assert text(red, y_tolerance=8) == "<i>Ada</i> Strike 130 33 755 5 Fling 110 28 760 3 Shoot 150 38 825 0"


def test_every_result_reaches_templates_by_itself(monkeypatch):
    monkeypatch.setitem(RESULTS, "luck", {"good": [LEVEL / 4]})
    with_templates(
        sheet_html=f"{{{{ persona.luck.good[0] }}}} {{{{ {list(RESULTS)} | reject('in', persona) | list }}}}"
    )
    assert texts("handouts/roster-sheets.pdf") == ["0.25 []"]


def test_reused_pieces_print_as_ordinary_html_would():
    def letters(out, *options):
        run("sheets", CAMPAIGN, "--only", "Brakka", "--only", "Ferryman", "-o", out, *options)
        found = [ink(page) for page in pages(*Path(out).iterdir())]
        return [sorted((each["text"], each["top"], each["x0"]) for each in page) for page in found]

    plain = """{% macro reused(class="") -%}
        <div class="{{ class }}" style="display: flow-root">{{ caller() }}</div>{% endmacro %}"""
    run("templates", "mine")
    for path in Path("mine").glob("sheet*.html"):
        path.write_text(plain + path.read_text("utf-8"), "utf-8")
    Path("mine/custom.css").write_text(".ruled { display: none }")
    for fast, slow in zip(letters("fast"), letters("slow", "--templates", "mine"), strict=True):
        assert len(fast) == len(slow)
        assert all(
            any(a[0] == b[0] and abs(a[1] - b[1]) + abs(a[2] - b[2]) < 0.1 for b in slow) for a in fast
        )


def test_a_reused_piece_takes_the_width_and_styles_of_each_place():
    piece = '{% call reused() %}<div style="text-align: right">{{ slot("x") }}</div>{% endcall %}'
    places = "".join(f'<div class="{name}">{piece}</div>' for name in ("plain", "loud", "plain"))
    styles = ".loud { text-transform: uppercase } .plain:last-of-type { width: 5cm }"
    assert with_templates(sheet_html=places, custom_css=styles).stderr == ""
    [page] = pages("handouts/roster-sheets.pdf")
    assert [(each["text"], round(each["x1"] / MM)) for each in ink(page)] == [
        ("x", 201),
        ("X", 201),
        ("x", 65),
    ]


def test_a_reused_piece_that_is_cut_off_draws_a_warning():
    piece = '{% call reused() %}<div style="height: 40cm">Tall</div>{% endcall %}'
    assert "taller than the page" in with_templates(sheet_html=piece).stderr


def test_wider_margins_and_larger_print_cut_and_break_nothing():
    with_templates(
        custom_css="@page { margin: 25mm } small { font-size: 16pt } th, .loads td { font-size: 10pt }"
    )
    [page] = pages("handouts/roster-sheets.pdf")
    assert max(each["x1"] for each in ink(page)) < page.width - 24.9 * MM
    assert {"Impossible", "Burdened", "Shots", "SOC"} <= set(text(page).split())


def test_a_repeated_text_keeps_what_its_place_does_to_it():
    line = "<p>aa bb cc " + "d" * 30 + "</p>"
    places = "".join(f'<div class="{name}">{line}</div>' for name in ("narrow", "wide", "", "red"))
    styles = "p { text-align: justify } .narrow { width: 60mm } .wide { width: 65mm } .red { color: #f00 }"
    with_templates(sheet_html=places, custom_css=styles)
    [page] = pages("handouts/roster-sheets.pdf")
    ends = [char for char in page.chars if char["text"] == "c"][1::2]
    assert [round(char["x1"] / MM) for char in ends] == [75, 80, 26, 26]
    assert [char["non_stroking_color"][0] for char in ends] == [0, 0, 0, 1]


@pytest.mark.parametrize("command", ["sheets", "cards"])
def test_one_rule_changes_a_familys_colour_everywhere(command):
    with_templates(command, custom_css=".anthro { color: #f00 }")
    found = pages(f"handouts/roster-{command}.pdf")
    colours = {
        each["non_stroking_color"]
        for page in found
        for each in ink(page) + page.rects
        if each.get("fill", True)
    }
    assert {colour for colour in colours if len(set(colour)) > 1} == {(1, 0, 0)}
