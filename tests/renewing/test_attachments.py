"""Slicers, buttons, filters, pictures in cells and threads leave a file that Excel has no need to repair."""

import re
from zipfile import ZipFile

import openpyxl
import pytest

import sheetgen
from tests.renewing.whole import LINKS
from tests.renewing.workbooks import (
    ADA,
    BO,
    CY,
    ROWS,
    column,
    parts,
    picture,
    renewed,
    saved_by_xlsxwriter,
    schema_errors,
    with_xml,
)
from tests.support.rosters import roster_cell, row, workbook, write

MICROSOFT = "http://schemas.microsoft.com/office"
X14 = f'xmlns:x14="{MICROSOFT}/spreadsheetml/2009/9/main" xmlns:r="{LINKS}"'
CORNERS = "".join(
    f"<xdr:{end}><xdr:col>{at}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>{at}</xdr:row>"
    f"<xdr:rowOff>0</xdr:rowOff></xdr:{end}>"
    for end, at in (("from", 1), ("to", 5))
)
SLICER_SHAPE = f"""<xdr:twoCellAnchor>{CORNERS}<xdr:graphicFrame><a:graphic><a:graphicData>
<sle:slicer xmlns:sle="{MICROSOFT}/drawing/2010/slicer" name="Who"/>
</a:graphicData></a:graphic></xdr:graphicFrame><xdr:clientData/></xdr:twoCellAnchor>"""
BUTTON_SHAPE = f"""<xdr:twoCellAnchor>{CORNERS}<xdr:sp><a:extLst><a:ext uri="button">
<a14:compatExt xmlns:a14="{MICROSOFT}/drawing/2010/main" spid="_x0000_s1025"/>
</a:ext></a:extLst></xdr:sp><xdr:clientData/></xdr:twoCellAnchor>"""
PREAMBLE = (
    "[Threaded comment]\n\nYour version of Excel allows you to read this threaded comment. "
    "Learn more: https://go.microsoft.com/fwlink/?linkid=870924\n\nComment:\n    "
)


class Package:
    """A file that XlsxWriter wrote, which gets the parts that only Excel writes."""

    def __init__(self, path):
        self.parts = parts(path)
        self._titles = re.findall(r'<sheet name="([^"]+)"', self.parts["xl/workbook.xml"].decode())

    def tab(self, title):
        return f"xl/worksheets/sheet{self._titles.index(title) + 1}.xml"

    def insert(self, part, xml, before):
        start, _, end = self.parts[part].decode().rpartition(before)
        self.parts[part] = (start + xml + before + end).encode()

    def attach(self, owner, kind, xml):
        """Gives the id of the link, which is also its kind."""
        self.parts[f"xl/{kind}.xml"] = xml.encode()
        folder, _, name = owner.rpartition("/")
        link = f'<Relationship Id="{kind}" Type="{MICROSOFT}/relationships/{kind}" Target="/xl/{kind}.xml"/>'
        self.insert(f"{folder}/_rels/{name}.rels", link, "</Relationships>")
        return kind

    def save(self):
        with ZipFile("excel.xlsx", "w") as archive:
            for name, data in self.parts.items():
                archive.writestr(name, data)
        return "excel.xlsx"


def with_slicer(title):
    """It filters a table on the Roster, and shares its tab with a picture and a sparkline."""

    def add(book):
        book.add_worksheet("Loot")
        columns = [{"header": "Name"}]
        book.get_worksheet_by_name("Roster").add_table("A2:A5", {"name": "Party", "columns": columns})
        book.get_worksheet_by_name(title).insert_image("C20", picture())
        book.get_worksheet_by_name(title).add_sparkline("G3", {"range": "Roster!H3:J3"})
        book.define_name("Slicer_Name", "=#N/A")

    file = Package(saved_by_xlsxwriter(workbook(ROWS), add))
    link = file.attach(
        file.tab(title), "slicer", '<slicers><slicer name="Who" cache="Slicer_Name"/></slicers>'
    )
    listed = f'<ext uri="slicers" {X14}><x14:slicerList><x14:slicer r:id="{link}"/></x14:slicerList></ext>'
    file.insert(file.tab(title), listed, "</extLst>")
    file.insert("xl/drawings/drawing1.xml", SLICER_SHAPE, "</xdr:wsDr>")
    cache = '<cache name="Slicer_Name"><extLst><ext><tableSlicerCache tableId="1"/></ext></extLst></cache>'
    link = file.attach("xl/workbook.xml", "slicerCache", cache)
    listed = (
        f'<ext uri="caches" {X14}><x14:slicerCaches><x14:slicerCache r:id="{link}"/></x14:slicerCaches></ext>'
    )
    file.insert("xl/workbook.xml", f"<extLst>{listed}</extLst>", "</workbook>")
    return file.save()


def parts_that_say(word, path):
    return [name for name, data in parts(path).items() if word.encode() in data.lower()]


def test_a_slicer_on_the_roster_is_named_and_leaves_nothing_dangling():
    new, said = renewed(with_slicer("Roster"))
    assert said == ["a slicer on the tab Roster"]
    assert parts_that_say("slicer", new) == []
    assert len(parts_that_say("sparklinegroup", new)) == 1
    assert "xl/media/image1.png" in parts(new)
    assert schema_errors(new) == []


def test_a_slicer_on_her_own_tab_stays_while_its_table_does():
    old = with_slicer("Loot")
    new, said = renewed(old)
    assert said == []
    assert len(parts_that_say("slicer", new)) == len(parts_that_say("slicer", old))


def test_a_slicer_on_her_own_tab_goes_with_its_table():
    unfit = with_xml(with_slicer("Loot"), lambda xml: xml.replace('id="1" name="Name"', 'id="1" name="Who"'))
    new, said = renewed(unfit)
    assert said == ["the table Party on the tab Roster", "a slicer on the tab Loot"]
    assert parts_that_say("slicer", new) == []


def test_a_button_is_named_and_its_shape_goes_with_it():
    def add(book):
        book.get_worksheet_by_name("Roster").insert_button("C9", {"caption": "Roll"})
        book.get_worksheet_by_name("Roster").insert_image("C20", picture())

    file = Package(saved_by_xlsxwriter(workbook(ROWS), add))
    link = file.attach(file.tab("Roster"), "ctrlProp", '<formControlPr objectType="Button"/>')
    file.insert(
        file.tab("Roster"), f'<controls><control shapeId="1025" r:id="{link}"/></controls>', "</worksheet>"
    )
    file.insert("xl/drawings/drawing1.xml", BUTTON_SHAPE, "</xdr:wsDr>")
    new, said = renewed(file.save())
    assert said == ["a button on the tab Roster"]
    assert parts_that_say("compatext", new) == []
    assert "xl/media/image1.png" in parts(new)
    assert schema_errors(new) == []


def test_filter_buttons_cover_a_persona_who_comes_between_and_have_their_name():
    old = saved_by_xlsxwriter(
        workbook(ROWS), lambda book: book.get_worksheet_by_name("Roster").autofilter("A2:G5")
    )
    new, said = renewed(old, [ADA, row(Name="New"), BO, CY])
    book = openpyxl.load_workbook(new)
    [(scope, cells)] = re.findall(
        r'_FilterDatabase".*?localSheetId="(\d+)">([^<]+)', parts(new)["xl/workbook.xml"].decode()
    )
    assert said == []
    assert book["Roster"].auto_filter.ref == "A2:G6"
    assert book.sheetnames[int(scope)] == "Roster"
    assert cells == "'Roster'!$A$2:$G$6"


@pytest.mark.parametrize("header", ["Portrait", "Notes", "Credits"])
def test_a_picture_in_a_cell_stops_no_sync_and_stays_with_its_persona(header):
    path = workbook([persona | {"Player": ""} for persona in ROWS])
    letter = column(openpyxl.load_workbook(path), header)

    def add(book):
        book.get_worksheet_by_name("Roster").embed_image(f"{letter}4", picture())

    saved_by_xlsxwriter(path, add).replace(path)
    notes = sheetgen.sync(path, write([row(Name="New")], "more.csv")).notes
    assert header not in sheetgen.load(path).personas[1].cells
    assert (
        len(
            [
                name
                for name, data in parts(path).items()
                if re.search(rf'r="{letter}4"[^>]* vm="1"'.encode(), data)
            ]
        )
        == 1
    )
    assert "xl/richData/rdrichvalue.xml" in parts(path)
    assert any("sheetgen cannot print a picture" in note for note in notes) == (header == "Portrait")


def test_a_picture_in_a_cell_that_gets_a_value_is_named():
    path = workbook(ROWS)
    notes = roster_cell(openpyxl.load_workbook(path), 4, "Notes").coordinate
    old = saved_by_xlsxwriter(
        path, lambda book: book.get_worksheet_by_name("Roster").embed_image(notes, picture())
    )
    assert renewed(old, [ADA, BO | {"Notes": "Tall"}])[1] == [f"a picture on the tab Roster ({notes})"]


@pytest.fixture
def with_thread():
    """As a program that knows no threads saves one."""

    def add(book):
        text = f"{PREAMBLE}Is this right?\nReply:\n    Yes"
        book.get_worksheet_by_name("Roster").write_comment("A4", text, {"author": "tc={1}"})

    return saved_by_xlsxwriter(workbook(ROWS), add)


def test_a_thread_becomes_a_comment_that_says_who_wrote_what(with_thread):
    file = Package(with_thread)
    people = (
        '<personList><person displayName="Pat" id="{A}"/><person displayName="Sam" id="{B}"/></personList>'
    )
    file.attach("xl/workbook.xml", "person", people)
    messages = [("{A}", "Is this right?"), ("{B}", "Yes")]
    thread = "".join(
        f'<threadedComment ref="A4" personId="{who}"><text>{text}</text></threadedComment>'
        for who, text in messages
    )
    file.attach(file.tab("Roster"), "threadedComment", f"<ThreadedComments>{thread}</ThreadedComments>")
    new, said = renewed(file.save(), [BO, CY])
    assert said == []
    assert openpyxl.load_workbook(new)["Roster"]["A3"].comment.text == "Pat: Is this right?\nSam: Yes"


def test_excel_s_preamble_is_no_part_of_a_comment(with_thread):
    comment = openpyxl.load_workbook(renewed(with_thread)[0])["Roster"]["A4"].comment
    assert comment.text == "Is this right?\nReply:\n    Yes"
