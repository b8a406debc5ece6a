"""A sample of the campaigns. `python -m tests.sharing.campaigns` plays many more."""

from collections import Counter

import pytest

from tests.sharing.campaigns import DRIVE, MAIL, ONLINE, WAYS, Campaign, memory_sizes, play
from tests.sharing.editing import GROUPS
from tests.sharing.workbooks import Real, all_text, rows_of

MOST_ASKING = {DRIVE: 0.1, ONLINE: 0.1, MAIL: 0.35}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("crossed", "delayed"), [(False, 0.0), (True, 0.0), (True, 0.3)])
def test_no_value_is_wrong_and_few_syncs_ask(way, crossed, delayed):
    campaigns = [play(seed, way, crossed, delayed) for seed in range(2)]
    tally = sum((campaign.tally for campaign in campaigns), Counter())
    assert [wrong for campaign in campaigns for wrong in campaign.wrong] == []
    assert tally["asking"] > 0 if crossed else tally["asking"] <= MOST_ASKING[way] * tally["syncs"]


@pytest.mark.parametrize(
    ("seed", "way", "crossed"),
    [
        (5012, DRIVE, False),  # a save that proved to be of another copy must not hide a late one
        (5013, MAIL, False),  # a late save and the newest come in together
        (5092, MAIL, False),  # a wound arrives after it has healed
        (5041, MAIL, True),  # the referee changed a cell back while an edit of it was on its way
        (5076, MAIL, True),
        (5090, MAIL, True),  # another player's copy is no sign of healing
        (5032, ONLINE, False),  # an old download comes again under a new time
        (5044, ONLINE, False),
    ],
)
def test_late_saves_that_look_like_others_give_no_wrong_value(seed, way, crossed):
    campaign = play(seed, way, crossed, delayed=0.3)
    assert (campaign.wrong, campaign.tally["unanswerable"]) == ([], 0)


def test_the_memory_grows_no_faster_than_the_number_of_syncs():
    short, long = memory_sizes(ONLINE, 6, 60)
    assert long < 10 * short


def test_ten_nights_on_real_files():
    campaign = Campaign(1, Real(), ONLINE, crossed=True, players=["Ana", "Ben"]).play()
    assert (campaign.wrong, campaign.tally["syncs"] >= 10) == ([], True)
    assert [row["EXPS"] for row in rows_of(GROUPS)] == [row["EXPS"] for row in rows_of("game.xlsx")[:2]]
    assert "secret" not in all_text(GROUPS).lower()
