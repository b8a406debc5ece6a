import random
import time
from fractions import Fraction

import pytest

import sheetgen
from sheetgen.parsing.items import Item, item_text, read_item
from sheetgen.parsing.lists import join_list, split_list
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.rulebook import Rulebook
from tests.support.rosters import row, write


def loaded(**cells):
    roster = sheetgen.load(write([row(**cells)]))
    return roster.personas[0], roster.warnings, roster.notices


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Rope (2 kg); Line, 20 hexes", [("Rope", None, 2), ("Line, 20 hexes", None, None)]),
        ("Rope 2,5 kg, Torch, Tent, 4kg", [("Rope", None, 2.5), ("Torch", None, None), ("Tent", None, 4)]),
        ("Rope (20 hexes, 2 kg), Salt (250 g)", [("Rope (20 hexes)", None, 2), ("Salt", None, 0.25)]),
        ("Anvil (1,200 kg)\nPhone 5G", [("Anvil", None, 1200), ("Phone 5G", None, None)]),
        ("Rope (2 kg; frayed); 3x Torch", [("Rope (frayed)", None, 2), ("Torch", 3, None)]),
        ("Flint and steel (1 kg) and Map", [("Flint and steel", None, 1), ("Map", None, None)]),
    ],
)
def test_gear_as_items(text, items):
    assert [read_item(item) for item in split_list(text)] == items


@pytest.mark.parametrize(
    ("text", "kilos"),
    [
        *((text, 6) for text in ("3x Peg (2 kg)", "Peg x3 (2 kg)", "Peg (2 kg) ×3", "Peg (3 x 2 kg)")),
        *((text, 6) for text in ("3 pegs (2 kg each)", "Pegs (3, 2 kg ea.)", "Peg x3 (6 kg total)")),
        *((text, 2) for text in ("12 pegs (2 kg)", "Plank 2 x 4 (2 kg)", "10 X-ray plates (2 kg)")),
        *((text, 2) for text in ("Net [2 kg]", "Net (2 kilos)", "Net (2 kg).", "Net - 2KG", "2 kg of salt")),
        *((text, 3) for text in ("Net (2 kg), Pot (1 kg); Map", "Net（２ kg）、Pot（1kg）")),  # noqa: RUF001
        ("Net (1/2 kg)", 0.5),
        ("Net (1½ kg)", 1.5),
        ("Net (10 lb)", 4.5),
        ("Peg x0 (2 kg)", 0),
    ],
)
def test_a_plain_wate_counts_with_no_message(text, kilos):
    persona, warnings, notes = loaded(Equipment=text)
    assert (persona.gear["carried"], persona.gear["at_least"], warnings, notes) == (kilos, False, [], [])


@pytest.mark.parametrize("text", ["Total: 9 kg", "Cart (holds 90 kg)", "Bag (9 kg capacity)"])
def test_a_total_or_a_capacity_is_not_carried(text):
    persona, warnings, [note] = loaded(Equipment=f"Net (2 kg), {text}")
    assert (persona.gear["carried"], persona.gear["at_least"], warnings, note.value) == (2, False, [], text)


@pytest.mark.parametrize(
    "text",
    [
        "Bag (Net 2 kg, Pot 5 kg)",
        "Pegs (1 kg each)",
        "Pot (2-3 kg)",
        "Pot (two kg)",
        "Pot (wt 2)",
        "Pot (1 200 kg)",
    ],
)
def test_a_wate_that_is_not_counted_is_named(text):
    persona, [warning], _ = loaded(Equipment=f"Net (2 kg); {text}")
    assert (persona.gear["carried"], persona.gear["at_least"], warning.value) == (2, True, text)


@pytest.mark.parametrize("text", ["Pegs (2 x 1 kg) x3", "3 x 9 m rope (2 kg)"])
def test_a_count_that_is_not_counted_is_named(text):
    persona, warnings, _ = loaded(Equipment=text)
    assert (persona.gear["carried"], persona.gear["at_least"], len(warnings)) == (2, True, 1)


@pytest.mark.parametrize("name", ["Flour, 5 kg bag", "Flour (10 lb sack)", "5 kg of flour", "Flour 5 kg"])
def test_a_wate_in_the_name_of_a_line_that_has_its_own_draws_no_message(name):
    persona, warnings, notes = loaded(Equipment=join_list([item_text(Item(name, 2, 5))]))
    assert persona.gear["equipment"] == [{"name": f"{name} ×2", "wate": 10}]
    assert not persona.gear["at_least"]
    assert warnings == []
    assert notes == []


@pytest.mark.parametrize("text", ["Rope (2 kg) Tent (2 kg)", "Flour 5 kg (2 kg)", "Flour, 5 kg bag;"])
def test_a_wate_that_may_be_another_things_is_still_named(text):
    persona, warnings, _ = loaded(Equipment=text)
    assert persona.gear["at_least"]
    assert len(warnings) == 1


def test_lines_of_gear_come_back_as_they_were_written():
    dice = random.Random(1)
    pieces = [
        "Net",
        "12",
        "x3",
        "4x",
        "(old)",
        "(a, b)",
        "(",
        "and",
        "b,",
        "2 x 4",
        "/",
        "Łoś",
        "(holds 9 kg)",
    ]
    for _ in range(500):
        items = [
            Item(
                " ".join(["Pot", *dice.choices(pieces, k=dice.randint(0, 3)), "lid"]),
                dice.choice([None, 0, 1, 20]),
                dice.choice([2, Fraction(1, 8)]),
            )
            for _ in range(dice.randint(1, 3))
        ]
        read = [read_item(text) for text in split_list(join_list([item_text(item) for item in items]))]
        assert [(item.name, item.total_wate) for item in read] == [
            (item.name, item.total_wate) for item in items
        ]


@pytest.mark.parametrize("piece", ["(", "1", "1 ", "1,", "x1 ", "(1 kg)", "max ", "1 kg, "])
def test_the_longest_cell_is_read_quickly(piece):
    started = time.process_time()
    for item in split_list(piece * (32_000 // len(piece))):
        assert read_item(item).may_weigh_more in (True, False)
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    "text",
    [
        "Sonar (9 hexes) and Wings (red)",
        "Sonar (a; b) / Wings",
        "Sonar、Wings",
        "Sonar & Wings [red]",
        "Sonar/Wings",
    ],
)
def test_joined_mutations(text):
    persona, warnings, _ = loaded(Mutations=text)
    assert persona.combat_ratio.cr == loaded(Mutations="Sonar; Wings")[0].combat_ratio.cr
    assert ([found["name"] for found in persona.mutation_details], warnings) == (["Sonar", "Wings"], [])


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        *(
            (text, {"Lore": 3})
            for text in ("Lore (+3)", "Lore (rank 3)", "Lore III", "3x Lore", "Lore, rank 3")
        ),
        ("Lore-3 (old)", {"Lore (old)": 3}),
        ("Lore-3 / Art 2 and Box", {"Lore": 3, "Art": 2, "Box": 1}),
        ("Lore-3,3D art", {"Lore": 3, "3D art": 1}),
        ("Search and Rescue", {"Search and Rescue": 1}),
        ("Guns (old, new)", {"Guns (old / new)": 1}),
        ("AK-47; Route 66-2; Vault 13-1", {"AK-47": 1, "Route 66": 2, "Vault 13": 1}),
        ("Lore-15; lore-15", {"Lore": 30}),
    ],
)
def test_ranks(text, ranks):
    persona, warnings, _ = loaded(Expertise=text)
    assert ({found["name"]: found["rank"] for found in persona.expertise}, warnings) == (ranks, [])


def test_a_numeral_that_is_read_as_a_rank_is_named():
    persona, _, [note] = loaded(Interests="Henry V; Repair-2")
    assert persona.interests[0]["rank"] == 5
    assert note.message == 'read as Henry at rank 5. If the numeral is part of the name, type "Henry V-1".'


def test_a_name_keeps_its_numeral_when_its_rank_is_typed():
    persona, warnings, notes = loaded(Interests="Henry V-1")
    assert persona.interests == [{"name": "Henry V", "rank": 1, "bonus": 1}]
    assert warnings + notes == []


def test_a_workbook_is_told_both_ways_to_type_a_numeral():
    [warning] = Tidier(Rulebook()).tidy({"Interests": "Henry V"}, live=True).warnings
    assert '"Henry-5"' in warning.message
    assert '"Henry V-1"' in warning.message


def test_a_number_that_is_no_rank_is_named():
    assert [note.value for note in loaded(Expertise="Route 66; Lore-2")[2]] == ["Route 66"]


@pytest.mark.parametrize(
    ("column", "text"),
    [
        ("Expertise", "Lore III"),
        ("Expertise", "Lore-2 / Art-3"),
        ("Expertise", "Guns (old, new)"),
        ("Mutations", "Sonar (9 hexes) and Wings (red)"),
        ("Mutations", "Sonar、Wings"),
        ("Weapon 1", "Spear [1d4]"),
    ],
)
def test_what_formulas_cannot_read_stays_as_typed_in_a_workbook_and_warns(column, text):
    tidied = Tidier(Rulebook()).tidy({column: text}, live=True)
    assert (tidied.cells, len(tidied.warnings)) == ({column: text}, 1)
