"""Any input gives a result or a reported problem, never an exception."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import sheetgen
from sheetgen.parsing.numbers import Unclear
from sheetgen.pdf.views.persona import persona_view
from sheetgen.roster.table.columns import RESULTS, known_header, near_header
from sheetgen.rules.all_topics import FIELDS
from tests.support.rosters import CAMPAIGN, persona, row, workbook, write

FILES = settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
NUMBERISH = st.text("0123456789dD+-.,/ e½²٣;()x", max_size=12)
ANY_TEXT = st.one_of(NUMBERISH, st.text(max_size=12))


def reads_or_reports(path):
    try:
        roster = sheetgen.load(path)
    except sheetgen.SheetgenError as error:
        assert all(each.file.startswith(str(path)) and each.message for each in error.problems)
    else:
        assert all(persona_view(each)["name"] and any(each.attack_table.values()) for each in roster.personas)


@given(ANY_TEXT, st.sampled_from(["AWE", "EXPS", "Level", "Move", "Attacks", "Extra Multiplier"]))
def test_numbers(text, header):
    with suppress(Unclear):
        tidy = FIELDS[header].kind.tidy(text)
        assert isinstance(tidy, int | Fraction) or tidy == text


@given(st.integers(0, 999_999_999), st.sampled_from([",", ".", " ", "'", ""]))
def test_thousands(number, mark):
    assert FIELDS["EXPS"].kind.tidy(f"{number:,}".replace(",", mark)) == number


@given(st.text(max_size=20))
def test_headers(text):
    assert {known_header(text), near_header(text)} <= {None, *FIELDS, *RESULTS}


@FILES
@given(
    st.lists(st.tuples(st.integers(1, 99), st.integers(1, 1000)), min_size=1, max_size=2),
    st.integers(-99, 99),
    st.sampled_from(["", " "]),
)
def test_dice_give_their_top_roll(terms, constant, gap):
    text = f"{gap}+{gap}".join(f"{count}D{sides}" for count, sides in terms) + f"{gap}{constant:+}"
    [line] = [
        each
        for each in persona(Attack_Type_1="Psionic", Damage_1=text, STR=0).working
        if each.factor == "Damage"
    ]
    assert line.value == max(sum(count * sides for count, sides in terms) + constant, 2)


@FILES
@given(st.dictionaries(st.sampled_from(list(FIELDS)), ANY_TEXT, max_size=8), NUMBERISH)
def test_cells(cells, damage):
    reads_or_reports(write([row(Attack_Type_1="Shoot", Damage_1=damage) | cells]))


def spoilt(data, edits):
    spoiling = bytearray(data)
    for place, junk in edits:
        at = int(place * len(spoiling))
        spoiling[at : at + len(junk) // 2 * 2] = junk
    return bytes(spoiling)


EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.one_of(st.binary(max_size=4), st.sampled_from([b'"', b",", b"\n", b"\r"]))),
    max_size=5,
)


@FILES
@given(st.one_of(st.binary(max_size=200), EDITS.map(lambda edits: spoilt(CAMPAIGN.read_bytes(), edits))))
def test_whole_text_files(data):
    Path("r.csv").write_bytes(data)
    reads_or_reports("r.csv")


def test_whole_workbooks():
    whole = workbook([row()]).read_bytes()

    @settings(max_examples=25)
    @given(EDITS)
    def check(edits):
        Path("r.xlsx").write_bytes(spoilt(whole, edits))
        reads_or_reports("r.xlsx")

    check()
