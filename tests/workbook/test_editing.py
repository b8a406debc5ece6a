"""Rearranging the Roster in LibreOffice leaves every figure with the right persona."""

import sheetgen
from sheetgen.workbook.layout import roster_column
from tests.support.engines import alike, by_name, in_libreoffice, stored
from tests.support.rosters import CAMPAIGN, shown, workbook


def test_sorting_inserting_deleting_and_moving():
    def typed(number, **cells):
        return [
            ("type", "Roster", f"{roster_column(header)}{number}", text) for header, text in cells.items()
        ]

    steps = {
        "sorted": [("sort", "A3:BH48", 0)],
        "sorted by CR": [("sort", "A3:BH48", 4)],
        "deleted": [("delete", 3), ("delete", 9)],
        "inserted": [
            ("insert", 3),
            ("insert", 8),
            *typed(8, Name="New", Vocation="Spie", AWE="9", DEX="9", INT="9", STR="9", CON="9"),
        ],
        "moved": [("move", "A5:BH6", "A30")],
        "typed in": [step for at in (4, 7, 12) for step in typed(at, Attacks="1/2", Level="=3+1")],
    }
    in_libreoffice(
        workbook(CAMPAIGN),
        *(step for name, some in steps.items() for step in (*some, ("save", f"{name}.xlsx"))),
    )

    orders = set()
    for name in steps:
        found, personas = stored(f"{name}.xlsx"), shown(f"{name}.xlsx")
        roster, ratios, tables = (by_name(found, tab) for tab in ("Roster", "Combat Ratio", "Attack Tables"))
        assert list(ratios) == list(tables) == [each["name"] for each in personas]
        assert not [value for value in found.values() if str(value).startswith("#")]
        assert ("Roster", 1, 2) not in found
        for each in personas:
            who, cr = each["name"], each["combat_ratio"]["cr"]
            assert alike(ratios[who]["CR"], cr)
            assert tables[who]["Fling Skilled"] == (each["attack_table"]["fling"] or {}).get("skilled")
            if who != "New":  # an inserted row has no result cells of its own, and no page
                assert alike(roster[who]["CR"], cr)
                assert found[who, 3, 1].startswith(f"Level {each['level']} {each['family']}")
        assert list(sheetgen.load(f"{name}.xlsx").warnings) == []
        orders.add(tuple(ratios))
    assert len(orders) == len(steps) - 1
    assert (personas[0]["level"], personas[0]["attacks"][0]["per_unit"]) == (4, 0.5)
