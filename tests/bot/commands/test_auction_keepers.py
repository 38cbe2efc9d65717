import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from testbed.asking import ADMIN, ask, press, text_of
from testbed.draft_night import DRAFT, manager, seen_by, without_platform_keepers
from testbed.generated import LEAGUE, LEAGUE_ID

ONE, TWO = manager(1), manager(2)


def price_of(number):
    return max(round(50 * 0.975**number), 1)


def hold_auctions(service):
    """Last year's draft and the next become auctions."""
    last = next(d for d in service.replies[f"{LEAGUE}/drafts"] if d["status"] == "complete")
    address = f"v1/draft/{last['draft_id']}"
    for draft in (last, service.replies[address], service.replies[DRAFT]):
        draft["type"] = "auction"
        draft["settings"]["budget"] = 200
    for pick in service.replies[f"{address}/picks"]:
        pick["metadata"] = pick["metadata"] | {"amount": str(price_of(pick["pick_no"]))}


@pytest.fixture
def auction(app, service):
    without_platform_keepers(service)
    hold_auctions(service)
    ask(app, "admin connect", league=LEAGUE_ID)
    ask(app, "admin rules", keepers=3, extra_dollars=5, undrafted_price=4, confirm=True)
    return app


def test_advice_sets_the_price_paid_against_the_expected_one(auction):
    last = Context(auction, ADMIN).league.current.drafts[-1]
    prices = {pick.player: price_of(pick.number) + 5 for pick in last.picks}
    advice = ask(auction, "keepers suggest", ONE)
    players = advice.data["players"]
    assert all(row["price"] == prices.get(row["id"], 4) for row in players)
    surpluses = sorted((row["surplus"] for row in players), reverse=True)
    assert advice.data["surplus"] == pytest.approx(sum(surpluses[:3]), abs=0.05)
    assert surpluses[2] > 0 > surpluses[-1]
    assert f"${sum(row['price'] for row in players[:3])} for what would sell at" in advice.headline


def test_declared_keepers_take_their_price_from_the_teams_money(auction):
    before = ask(auction, "draft suggest", TWO)
    kept = press(auction, ask(auction, "keepers suggest", ONE).actions[0], ONE).data["keepers"]
    left = 200 - sum(row["price"] for row in kept)
    assert f"You have ${left} for 23 spots." in ask(auction, "draft suggest", ONE).facts
    assert f"{kept[0]['name']} (${kept[0]['price']})" in text_of(ask(auction, "keepers list", ONE))
    assert ask(auction, "draft suggest", TWO) == before

    ask(auction, "admin draft", confirm=True)
    star = before.data["suggestions"][-1]["name"]
    with pytest.raises(InputError, match=f"only \\${left} left"):
        ask(auction, "draft pick", ONE, player=star, price=left + 1)
    assert len(seen_by(auction, TWO)[1].picks) == 3


def test_a_price_set_by_hand_counts_and_a_set_must_be_affordable(auction):
    names = [row["name"] for row in ask(auction, "keepers suggest", ONE).data["players"][:2]]
    for name in names:
        assert "costs $89" in ask(auction, "admin keeper", player=name, cost=89).headline
    with pytest.raises(InputError, match=r"\$2 too much"):
        ask(auction, "keepers declare", ONE, players=",".join(names))
    with pytest.raises(InputError, match=r"only \$200"):
        ask(auction, "admin keeper", player=names[0], cost=201)
    with pytest.raises(InputError, match="dollars and not rounds"):
        ask(auction, "admin rules", earlier=1)


def test_rules_confirmed_without_prices_give_no_advice_until_those_are(league_app, service):
    with pytest.raises(InputError, match="rounds and not dollars"):
        ask(league_app, "admin rules", extra_dollars=5)
    ask(league_app, "admin rules", confirm=True)
    hold_auctions(service)
    ask(league_app, "admin connect", league=LEAGUE_ID)
    with pytest.raises(InputError, match="Nobody has confirmed what keepers cost"):
        ask(league_app, "keepers suggest", ONE)
    proposal = ask(league_app, "admin rules")
    assert "costs his price of the year before." in text_of(proposal)
    assert press(league_app, proposal.actions[0]).data["confirmed"]
    assert ask(league_app, "keepers suggest", ONE).data["keepers"]


def test_a_trade_counts_a_keepers_price_at_the_auctions_rate(app, service):
    without_platform_keepers(service)
    hold_auctions(service)
    service.replies[LEAGUE]["settings"]["type"] = 1
    service.replies[LEAGUE]["status"] = "pre_draft"
    ask(app, "admin connect", league=LEAGUE_ID)
    ask(app, "admin rules", keepers=3, extra_dollars=5, undrafted_price=4, confirm=True)
    mine, theirs = (ask(app, "keepers suggest", each).data["players"] for each in (ONE, TWO))
    star = max(mine, key=lambda row: row["price"] + row["surplus"])
    going = star["price"] + star["surplus"]

    def counts_for(price):
        ask(app, "admin keeper", player=star["name"], cost=price)
        reply = ask(app, "trade check", ONE, give=star["name"], get=theirs[0]["name"])
        assert "What keepers cost is not counted" not in text_of(reply)
        return int(reply.headline.removesuffix(".").split()[-1])

    half, most = round(going / 2), round(going * 3 / 4)
    cheap, dear = counts_for(half), counts_for(most)
    assert 0 < dear < cheap < star["value"]
    assert cheap / dear == pytest.approx((going - half) / (going - most), rel=0.1)
    # What he would sell for buys about his own value.
    assert cheap * going / (going - half) == pytest.approx(star["value"], rel=0.25)
    assert counts_for(round(going) + 1) == 0
