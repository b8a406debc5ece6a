"""A user's own tabs come through a renewal unchanged, but for references to what has moved."""

import re
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest
from lxml import etree
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.workbook.views import BookView
from openpyxl.worksheet.views import SheetView

import sheetgen
from tests.renewing.workbooks import (
    ADA,
    BO,
    CY,
    ROWS,
    parts,
    picture,
    renewed,
    saved_by_xlsxwriter,
    schema_errors,
    shown_by_libreoffice,
    with_xml,
)
from tests.support.engines import stored
from tests.support.rosters import edited, roster_cell, row, workbook, write

FORMULAS = [
    '=VLOOKUP("Ada",Roster!A:Z,6+COLUMN(),FALSE)',
    "=Rules!B2",
    "=INDEX(Roster!$A:$CZ,5,7)",
    "=SUM(Hoard[Worth])+Purse",
    "=SUM(Roster!G3:G40)",
    "=B1*2",
]


def add_loot(book):
    loot, bold = book.add_worksheet("Loot"), book.add_format({"bold": True, "num_format": '0.000" kg"'})
    book.define_name("Purse", "=Roster!$G$5")
    for at, formula in enumerate(FORMULAS):
        loot.write_formula(at, 0, formula, None, 77)
    loot.write("B1", 21, bold)
    loot.write_rich_string("B2", "Old ", book.add_format({"font_strikeout": True}), "map")
    money = book.add_format({"num_format": "#,##0.0", "font_color": "#00AA00"})
    columns = [{"header": "Item"}, {"header": "Worth", "format": money}]
    loot.add_table("D1:E3", {"name": "Hoard", "columns": columns, "data": [["Gem", 4], ["Cup", 5]]})
    loot.write_dynamic_array_formula("G1:G3", "=SORT(Roster!A3:A5)", None, "Ada")
    loot.write_array_formula("I1:I2", "{=Roster!G4:G5*2}", None, 77)
    loot.embed_image("H1", picture())
    loot.insert_checkbox("H2", True)
    loot.insert_image("J1", picture("photo.png", "blue"))
    chart = book.add_chart({"type": "column"})
    chart.add_series({"categories": "=Roster!$A$4:$A$5", "values": "=Roster!$G$4:$G$5"})
    loot.insert_chart("J5", chart)
    loot.add_sparkline("H3", {"range": "Roster!G4:G5"})
    loot.data_validation("H4", {"validate": "list", "source": "=Roster!$A$4:$A$5"})
    loot.conditional_format("H5", {"type": "formula", "criteria": "=Roster!$G$5>1", "format": bold})
    loot.write_url("H6", "internal:Roster!A5", string="Cy")
    loot.write_url("H7", "https://rules.expgame.com")
    loot.write_comment("H8", "Cursed")
    loot.activate()
    chart = book.add_chart({"type": "pie"})
    chart.add_series({"values": "=Loot!$E$2:$E$3"})
    book.add_chartsheet("Pie").set_chart(chart)


@pytest.fixture
def hers():
    return saved_by_xlsxwriter(workbook(ROWS), add_loot)


def tab_part(path, title):
    """Its XML, with each style and text spelt out in place of its number."""
    found = {
        name: etree.fromstring(data) for name, data in parts(path).items() if name.endswith((".xml", ".rels"))
    }
    link = found["xl/workbook.xml"].find(f"*/*[@name='{title}']").values()[-1]
    target = found["xl/_rels/workbook.xml.rels"].find(f"*[@Id='{link}']").get("Target")
    sheet, styles = found[f"xl/{target}"], found["xl/styles.xml"]
    for cell in sheet.iter("{*}c"):
        xf = styles.find("{*}cellXfs")[int(cell.get("s", 0))]
        looks = [
            styles.find(f"{{*}}{name}s")[int(xf.get(f"{name}Id"))] for name in ("font", "fill", "border")
        ]
        settings = [(element.tag, element.items()) for look in (*looks, *xf) for element in look.iter()]
        cell.set("s", str((xf.get("numFmtId"), sorted(settings))))
        if cell.get("t") == "s":
            cell[0].text = etree.tostring(found["xl/sharedStrings.xml"][int(cell[0].text)])
    return etree.tostring(sheet, method="c14n").decode()


def with_part(path, kind, xml):
    """A copy whose workbook links to one more part."""
    link = f'<Relationship Id="rId900" Type="https://example.org/{kind}" Target="{kind}.xml"/>'
    new = with_xml(path, lambda old: old.replace("</Rel", f"{link}</Rel") if "styles.xml" in old else old)
    with ZipFile(new, "a") as archive:
        archive.writestr(f"xl/{kind}.xml", xml)
    return new


def test_every_feature_comes_through_when_nothing_has_moved(hers):
    new, said = renewed(hers)
    assert tab_part(new, "Loot") == tab_part(hers, "Loot")
    assert said == []
    before, after = parts(hers), parts(new)
    kinds = "chart|drawing|Drawing|media|table|richData|metadata|featurePropertyBag|comments|theme"
    attached = [name for name in before if re.search(kinds, name)]
    assert len(attached) > 15

    def content(name, data):
        return (
            etree.tostring(etree.fromstring(data), method="c14n")
            if name.endswith((".xml", ".rels"))
            else data
        )

    assert [name for name in attached if content(name, before[name]) != content(name, after[name])] == []
    table_look = int(re.search(rb'dataDxfId="(\d+)"', after["xl/tables/table1.xml"])[1])
    assert b"00AA00" in etree.tostring(etree.fromstring(after["xl/styles.xml"]).find("{*}dxfs")[table_look])
    assert openpyxl.load_workbook(new).active.title == "Loot"


def test_a_new_and_a_renewed_workbook_are_valid(hers):
    assert schema_errors("out/roster.xlsx", renewed(hers, [row(Name="New"), CY, BO])[0]) == []


def test_references_follow_personas_who_have_moved_and_libreoffice_shows_no_old_result(hers):
    new, said = renewed(hers, [row(Name="New", EXPS=7), ADA | {"EXPS": 150}, BO, CY | {"EXPS": 40000}])
    loot, chart = tab_part(new, "Loot"), parts(new)["xl/charts/chart1.xml"].decode()
    expected = ["SORT(Roster!A4:A6)", "Roster!G5:G6<", "Roster!$A$5:$A$6<", "Roster!$G$6&gt;1", '"Roster!A6"']
    assert [text for text in expected if text not in loot] == []
    assert said == []
    assert re.findall("<c:f>(.*?)</c:f>", chart) == ["Roster!$A$5:$A$6", "Roster!$G$5:$G$6"]
    found = shown_by_libreoffice(new)
    # Those that read nothing new keep their stored results, which are made up here.
    assert [found["Loot", at, 1] for at in range(1, 7)] == [150, 77, 2000, 40009, 42150, 77]
    assert found["Loot", 1, 9] == 4000
    assert found["Loot", 2, 9] == 80000


def test_a_reference_to_a_deleted_persona_is_named(hers):
    new, said = renewed(hers, [ADA, BO])
    assert openpyxl.load_workbook(new).defined_names["Purse"].attr_text == "#REF!"
    assert [text.partition(", whose")[0] for text in said] == [
        "a link, dropdown or colour rule on the tab Loot",
        "the name Purse",
    ]
    assert ("Loot", 4, 1) not in stored(new)


def test_shared_formulas_are_parted_only_if_their_cells_move():
    def share(xml):
        xml = xml.replace("<f>Roster!G3+$B$1</f>", '<f t="shared" ref="A1:A3" si="0">Roster!G3+$B$1</f>')
        return re.sub(r"<f>Roster!G[45]\+\$B\$1</f>", '<f t="shared" si="0"/>', xml)

    def add(book):
        book.add_worksheet("Sums").write_column("A1", [f"=Roster!G{at}+$B$1" for at in (3, 4, 5)])

    old = with_xml(saved_by_xlsxwriter(workbook(ROWS), add), share)
    assert tab_part(renewed(old)[0], "Sums").count('t="shared"') == 3
    sums = openpyxl.load_workbook(renewed(old, [ADA, CY, BO])[0])["Sums"]
    assert [cell.value for cell in sums["A"]] == [f"=Roster!G{at}+$B$1" for at in (3, 5, 4)]


def test_the_source_of_a_pivot_table_follows(hers):
    cache = (
        '<definition><cacheSource><worksheetSource ref="A2:G5" sheet="Roster"/></cacheSource></definition>'
    )
    new, _ = renewed(with_part(hers, "pivotCacheDefinition", cache), [ADA, CY])
    assert b'ref="A2:G4"' in parts(new)["xl/pivotCacheDefinition.xml"]


def test_a_second_window_keeps_its_tab_and_every_view_has_a_window():
    def add(book):
        loot = book.create_sheet("Loot", 0)
        book.views.append(BookView(activeTab=0))
        book.active = book["Roster"]
        book["Roster"].sheet_view.zoomScale = 140
        loot.views.sheetView.append(SheetView(workbookViewId=1, zoomScale=60, tabSelected=True))

    book = openpyxl.load_workbook(renewed(edited(workbook(ROWS), add))[0])
    assert [book.sheetnames[window.activeTab] for window in book.views] == ["Roster", "Loot"]
    views = [(sheet.title, view) for sheet in book for view in sheet.views.sheetView]
    selected = [(title, view.workbookViewId, view.zoomScale) for title, view in views if view.tabSelected]
    assert selected == [("Loot", 1, 60), ("Roster", 0, 140)]
    assert [view.pane.state for view in book["Roster"].views.sheetView] == ["frozen", "frozen"]


def test_nothing_is_left_of_what_the_roster_no_longer_has():
    secret = row(Name="Zed the Traitor", Referee_Notes="Poisoned the well")
    old = with_part(saved_by_xlsxwriter(workbook([*ROWS, secret]), add_loot), "calcChain", "<calcChain/>")
    assert b"Poisoned" in parts(old)["xl/sharedStrings.xml"]
    new = parts(renewed(old, ROWS)[0])
    assert [name for name, data in new.items() if re.search(b"Traitor|Poisoned|calcChain", data)] == []


def test_nothing_piles_up_over_twenty_syncs(hers):
    def counts():
        found = parts("out/roster.xlsx")
        styles, book = (etree.fromstring(found[f"xl/{name}.xml"]) for name in ("styles", "workbook"))
        return [len(found), *map(len, (*styles, *book, etree.fromstring(found["xl/sharedStrings.xml"])))]

    hers.replace("out/roster.xlsx")
    seen = []
    for night in range(20):
        rows = [persona | {"Player": ""} for persona in (ADA | {"HPS": night}, BO, CY)]  # so no group's files
        sheetgen.sync("out/roster.xlsx", write(rows), prefer="roster.csv")
        seen.append(counts())
    assert seen[1:] == seen[:-1]
    assert sheetgen.load("out/roster.xlsx").personas[0].cells["HPS"] == 19
    assert [cell.value for cell in openpyxl.load_workbook("out/roster.xlsx")["Loot"]["A"]][:6] == FORMULAS


def test_a_workbook_in_strict_form_that_counts_days_from_1904_keeps_its_dates():
    def add(book):
        book.epoch = MAC_EPOCH
        book.create_sheet("Diary")["A1"] = datetime(2027, 3, 4)
        roster_cell(book, 3, "Credits").value = datetime(2027, 3, 4)

    def strict(xml):
        usual = r"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
        return re.sub(usual, r"http://purl.oclc.org/ooxml/\1/", xml)

    new, said = renewed(with_xml(edited(workbook(ROWS), add), strict))
    book = openpyxl.load_workbook(new)
    assert {book["Diary"]["A1"].value, roster_cell(book, 3, "Credits").value} == {datetime(2027, 3, 4)}
    assert said == []


def test_a_workbook_whose_other_parts_are_damaged_is_replaced_and_its_tabs_are_named(hers):
    old = with_xml(hers, lambda xml: xml[:300] if "<c:chartSpace" in xml else xml)
    new, said = renewed(old)
    assert said == [
        "the tab Loot",
        "the tab Pie",
        "any formulas, formats and notes, since a part of the file is damaged",
    ]
    assert len(sheetgen.load(new).personas) == 3
