"""A sample of the campaigns. `python -m tests.sharing.campaigns` plays many more."""

from collections import Counter

import pytest

from tests.sharing.campaigns import DRIVE, ONLINE, WAYS, Campaign, Group, memory_sizes, play
from tests.sharing.editing import GROUPS, REFEREES
from tests.sharing.workbooks import Real, all_text, rows_of

# By whether they use Hits. Doubts about a typed-over wound come in runs, so two campaigns can have many.
MOST_ASKING = {True: 0.15, False: 0.4}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("uses_hits", [False, True])
@pytest.mark.parametrize(("crossed", "delayed"), [(False, 0.0), (True, 0.0), (True, 0.3)])
def test_no_value_is_wrong_and_few_syncs_ask(way, crossed, delayed, uses_hits):
    campaigns = [play(seed, Group(way, crossed, delayed, uses_hits)) for seed in range(2)]
    tally = sum((campaign.tally for campaign in campaigns), Counter())
    assert [wrong for campaign in campaigns for wrong in campaign.wrong] == []
    assert tally["unanswerable"] == 0
    if crossed:
        assert tally["asking"] > 0
    elif way == DRIVE:
        assert tally["asking"] == 0
    else:
        assert tally["asking"] <= MOST_ASKING[uses_hits] * tally["syncs"]


def test_the_memory_grows_no_faster_than_the_number_of_syncs():
    short, long = memory_sizes(ONLINE, 6, 60)
    assert long < 10 * short


def test_ten_nights_on_real_files():
    campaign = Campaign(1, Real(), Group(ONLINE, crossed=True, uses_hits=True), players=["Ana", "Ben"]).play()
    assert campaign.wrong == []
    assert campaign.tally["syncs"] >= 10
    assert [row["EXPS"] for row in rows_of(GROUPS)] == [row["EXPS"] for row in rows_of(REFEREES)[:2]]
    assert "secret" not in all_text(GROUPS).lower()
