"""/picks curve and /trade check, from the store to the reply."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from analytics.errors import InputError
from analytics.picks.drafts import next_draft
from bot.app import App
from bot.commands.context import LOCAL_SERVER, Caller, Context
from testbed.asking import ADMIN, ask, text_of
from testbed.generated import Clock, GeneratedService
from testbed.loopback import Loopback
from testbed.recordings import needs_recordings


@pytest.fixture(scope="module")
def demo(connected_homes, tmp_path_factory):
    """Shared, so that each curve is fitted once."""
    home = shutil.copytree(connected_homes("demo"), tmp_path_factory.mktemp("picks") / "home")
    with Loopback(GeneratedService()) as server, App(server.settings(home), clock=Clock()) as app:
        yield app


def test_the_curve_rests_on_the_picks_that_were_not_keepers(demo):
    reply = ask(demo, "picks curve")
    past = [s.drafts[0] for s in Context(demo, ADMIN).league.seasons if s.status == "complete"]
    assert reply.data["picks_used"] == sum(not p.keeper for draft in past for p in draft.picks)
    assert "in 4 drafts (2022 to 2025), keepers left out" in text_of(reply)
    values = np.array([[row["q5"], row["mean"], row["q95"]] for row in reply.data["values"]])
    assert values.shape == (312, 3)
    assert (np.diff(values, axis=0) <= 0).all()
    assert reply.images[0].png.startswith(b"\x89PNG")


def test_raw_points_come_with_the_blogs_parameters(demo):
    data = ask(demo, "picks curve", measure="points").data
    mean = {name: each["mean"] for name, each in data["parameters"].items()}
    assert list(mean) == ["intercept", "mu_a", "mu_b", "sigma_a", "sigma_b"]
    first = mean["intercept"] + np.exp(mean["mu_a"] + mean["mu_b"])
    assert data["values"][0]["mean"] == pytest.approx(first, rel=0.05)


def test_a_trade_repeats_what_it_understood(demo):
    reply = ask(demo, "trade check", give="4.09, 2028 2nd", get="1")
    given = [row[0] for row in reply.tables[1].rows]
    assert given == ["2027 4.09 (pick 45)", "2028 2nd (any slot)", "Roster spots"]
    assert f"You win {reply.data['win_probability']:.0%}" in reply.images[0].alt
    assert reply == ask(demo, "trade check", give="45, '28 second", get="1.01")


def test_the_first_pick_beats_the_last_four(demo):
    reply = ask(demo, "trade check", give="309,310,311,312", get="1")
    assert reply.data["win_probability"] > 0.8
    assert reply.headline.startswith("Lopsided, in your favour")


def test_neighbouring_picks_are_even_with_ties(demo):
    reply = ask(demo, "trade check", give="200", get="201")
    assert reply.headline.startswith("An even trade")
    assert "are ties" in text_of(reply)
    assert reply.data["expected_gain"] < 0


def test_a_linked_asker_gives_their_own_pick_and_hears_of_what_ifs(demo):
    draft = next_draft(Context(demo, ADMIN).league)
    asker = replace(ADMIN, team=str(draft.order[3]))
    assert "what-if" not in text_of(reply := ask(demo, "trade check", asker, give="4th", get="1"))
    assert reply.data["give"] == ["2027 4.10 (pick 46)"]
    assert (
        "This is a what-if: you don't hold 2027 1.01 (pick 1) or 2027 1.02 (pick 2);"
        " you already hold 2027 1.03 (pick 3)."
    ) in ask(demo, "trade check", asker, give="1, 2", get="3").facts


def test_a_round_got_from_a_named_partner_is_that_teams_pick(demo):
    order = next_draft(Context(demo, ADMIN).league).order
    asker, trade = replace(ADMIN, team=str(order[3])), {"give": "1st", "get": "1st"}
    data = ask(demo, "trade check", asker, partner=str(order[7]), **trade).data
    assert (data["give"], data["get"]) == (["2027 1.03 (pick 3)"], ["2027 1.07 (pick 7)"])
    with pytest.raises(InputError, match="with itself"):
        ask(demo, "trade check", asker, partner=str(order[3]), **trade)


def test_picks_are_named_by_their_team_and_swapped(demo):
    one, other = Context(demo, ADMIN).league.current.teams[:2]
    asker, labels = replace(ADMIN, team=str(one.id)), [f"2028 1st ({t.name})" for t in (one, other)]
    spellings = (
        f"{other.name} 2028 1st",
        f"{other.name}'s '28 first",
        f"2028 1st via {other.name}",
    )
    for options in (*({"get": get} for get in (*spellings, labels[1])), {"partner": other.name}):
        data = ask(
            demo, "trade check", asker, **{"give": "2028 1st", "get": "2028 1st"} | options
        ).data
        assert [*data["give"], *data["get"]] == labels
    turned = ask(demo, "trade check", asker, give=labels[1], get=labels[0])
    assert f"you don't hold {labels[1]}; you already hold {labels[0]}" in text_of(turned)


def of(league):
    return league.app, "picks curve", Caller(LOCAL_SERVER, "", "", league=league.league.current.id)


@needs_recordings
@pytest.mark.parametrize(
    ("name", "picks", "said"),
    [
        ("redraft-standard", 1260, "7 drafts"),
        ("redraft-ppr", 168, "leans on typical leagues"),
        ("dynasty-auction", 108, "3 rookie drafts"),
        ("dynasty-idp-reversal", 0, "rests on typical leagues"),
    ],
)
def test_real_leagues_say_how_much_history_they_have(recorded, name, picks, said):
    reply = ask(*of(recorded[name]))
    assert reply.data["picks_used"] == picks
    assert said in text_of(reply)


@needs_recordings
@pytest.mark.parametrize("name", ["auction-predraft", "auction-superflex"])
def test_auction_leagues_have_no_picks_to_value(recorded, name):
    with pytest.raises(InputError, match="auction, so it has no picks to value"):
        ask(*of(recorded[name]))
