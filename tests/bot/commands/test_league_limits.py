"""No command suggests a move that the league's settings forbid."""

from collections import Counter

import pytest

from analytics.errors import InputError
from analytics.league.names import describe
from bot.app import App
from bot.commands.context import Context
from bot.commands.week.waivers import complete_free_agent
from bot.snapshot.player_names import owned_suggestion
from bot.snapshot.trade_inputs import present_pricing
from testbed.asking import ADMIN, ask, text_of
from testbed.draft_night import DRAFT, manager, without_platform_keepers
from testbed.generated import LEAGUE, LEAGUE_ID, Clock
from testbed.generated_espn import ADDRESS, GeneratedEspn
from testbed.loopback import Loopback
from tests.support.trades import ranked

ONE = manager(1)
PLAYERS = "v1/players/nfl"


def change(app, service, **settings):
    service.replies[LEAGUE]["settings"].update(settings)
    ask(app, "admin sync")


def roster_of(service, team=1):
    return service.replies[f"{LEAGUE}/rosters"][team - 1]


def position(service, player):
    return service.replies[PLAYERS][player]["position"]


def benched(service):
    roster = roster_of(service)
    return [player for player in roster["players"] if player not in roster["starters"]]


def free_the_stars(service, wanted="WR", team=2):
    """Another team lets go of its starters at a position, so that there are claims to make."""
    roster = roster_of(service, team)
    stars = [p for p in roster["starters"] if position(service, p) == wanted]
    roster["players"] = [p for p in roster["players"] if p not in stars]
    roster["starters"] = ["0" if p in stars else p for p in roster["starters"]]
    roster["keepers"] = [p for p in roster["keepers"] if p not in stars]
    return stars


def held_at(service, wanted):
    return sum(position(service, p) == wanted for p in roster_of(service)["players"])


def claims(app):
    return ask(app, "week waivers", ONE).data["claims"]


def test_a_claim_at_a_full_position_drops_from_that_position(league_app, service):
    free_the_stars(service)
    # With a spot to spare, only the limit calls for a drop.
    roster_of(service)["players"].remove(benched(service)[-1])
    change(league_app, service, position_limit_wr=held_at(service, "WR"))
    receivers = [c for c in claims(league_app) if position(service, c["add"]["id"]) == "WR"]
    assert receivers
    assert all(c["drop"] and position(service, c["drop"]["id"]) == "WR" for c in receivers)


def test_a_trade_cuts_at_the_position_that_it_overfills(league_app, service):
    change(league_app, service, position_limit_wr=held_at(service, "WR"))
    give = next(p for p in ranked(league_app, 1) if p.position == "RB")
    get = next(p for p in ranked(league_app, 2) if p.position == "WR")
    mine, _ = ask(league_app, "trade check", ONE, give=give.name, get=get.name).data["teams"]
    assert [position(service, cut["id"]) for cut in mine["drops"]] == ["WR"]


def test_with_trades_off_none_is_found_and_a_check_is_a_what_if(league_app, service):
    change(league_app, service, disable_trades=1)
    found = ask(league_app, "trade find", ONE)
    assert (found.data["trades"], found.headline) == ([], "Trades are turned off in this league.")
    give, get = ranked(league_app, 1)[0].name, ranked(league_app, 2)[0].name
    checked = ask(league_app, "trade check", ONE, give=give, get=get)
    assert "what-if: trades are turned off" in text_of(checked)
    # Nobody is reminded of a deadline either.
    assert Context(league_app, ADMIN).league.current.rules.trade_deadline_week is None


def test_a_trade_of_picks_is_a_what_if_where_they_are_not_traded(league_app, service):
    change(league_app, service, pick_trading=0)
    give, get = f"{ranked(league_app, 1)[0].name}, 2028 2nd", ranked(league_app, 2)[0].name
    for sides in ({"give": give, "get": get}, {"give": "2028 1st", "get": "2028 2nd"}):
        assert "does not trade picks" in text_of(ask(league_app, "trade check", ONE, **sides))


def test_with_adds_off_no_free_agent_is_named(league_app, service):
    free_the_stars(service)
    roster = roster_of(service)
    roster["players"] = [p for p in roster["players"] if position(service, p) != "K"]
    roster["starters"] = [p if p in roster["players"] else "0" for p in roster["starters"]]
    change(league_app, service)
    before = ask(league_app, "week lineup", ONE)
    assert claims(league_app) and "Free to add" in text_of(before)
    change(league_app, service, disable_adds=1)
    assert not claims(league_app)
    after = ask(league_app, "week lineup", ONE)
    assert "Free to add" not in text_of(after) and "free agent" not in text_of(after)
    assert [question.command for question in after.questions] == ["week matchup"]
    # Nor do the odds count on a kicker who cannot be had.
    assert after.data["points"] < before.data["points"] - 3
    assert after.data["win_probability"] < before.data["win_probability"]


def test_a_players_card_and_a_comparison_offer_no_forbidden_move(league_app, service):
    stars = free_the_stars(service)
    change(league_app, service)
    players = Context(league_app, ADMIN).nfl.players()
    free = ask(league_app, "player rankings", ONE, horizon="week", position="wr", free=True)
    star = describe(players[free.data["players"][0]["id"]])
    spare = next(p for p in benched(service) if position(service, p) == "WR")
    held = describe(players[next(p for p in roster_of(service, 2)["players"] if p not in stars)])

    def offered(command, **options):
        return {question.command for question in ask(league_app, command, ONE, **options).questions}

    def verdict():
        names = f"{star}, {describe(players[spare])}"
        return ask(league_app, "player compare", ONE, names=names).headline

    assert verdict().startswith("Add and start")
    assert "week waivers" in offered("player show", name=star)
    assert offered("week waivers", player=held) == {"trade find"}
    change(league_app, service, disable_trades=1)
    assert not offered("week waivers", player=held)
    change(league_app, service, disable_adds=1)
    assert "should score most" in verdict()
    assert "week waivers" not in offered("player show", name=star)


def test_no_bid_is_below_the_minimum(league_app, service):
    free_the_stars(service)
    roster_of(service)["settings"]["waiver_budget_used"] = 98
    change(league_app, service, waiver_bid_min=5)
    assert {claim["bid"] for claim in claims(league_app)} == {None}


def test_a_player_on_ir_goes_to_an_open_reserve_slot_and_nobody_is_dropped(app, service):
    free_the_stars(service)
    for player in roster_of(service)["players"]:
        service.replies[PLAYERS][player]["injury_status"] = None
    hurt = benched(service)[0]
    service.replies[PLAYERS][hurt]["injury_status"] = "IR"
    service.replies[LEAGUE]["settings"]["reserve_slots"] = 1
    ask(app, "admin connect", league=LEAGUE_ID)
    reply, name = ask(app, "week waivers", ONE), Context(app, ADMIN).nfl.players()[hurt].name
    assert {claim["drop"] and claim["drop"]["id"] for claim in reply.data["claims"]} == {None}
    assert f"move {name} (IR) to reserve" in text_of(reply)

    get = ", ".join(player.name for player in ranked(app, 3)[:2])
    checked = ask(app, "trade check", ONE, give=ranked(app, 1)[0].name, get=get)
    assert not checked.data["teams"][0]["drops"]
    assert f"move {name} (IR) to reserve" in text_of(checked)


def test_a_fit_player_must_come_off_reserve_first(league_app, service):
    free_the_stars(service)
    fit = next(p for p in ranked(league_app, 1) if p.id in benched(service) and not p.injury)
    roster_of(service)["reserve"] = [fit.id]
    change(league_app, service, reserve_slots=1)
    reply = ask(league_app, "week waivers", ONE)
    assert reply.data["claims"] and all(claim["drop"] for claim in reply.data["claims"])
    give, get = ranked(league_app, 1)[0].name, ranked(league_app, 3)[0].name
    checked = ask(league_app, "trade check", ONE, give=give, get=get)
    for answer in (reply, checked, ask(league_app, "week lineup", ONE)):
        assert f"{fit.name} must come off reserve first" in text_of(answer)


@pytest.mark.parametrize("status", ["pre_draft", "complete"])
def test_rookies_are_not_free_before_their_draft(app, service, status):
    league, stars = service.replies[LEAGUE], []
    league["status"] = status
    league["settings"] |= {"type": 2, "offseason_adds": 1}
    if status == "pre_draft":
        league["settings"] |= {"last_scored_leg": 0, "leg": 1}
        service.replies[DRAFT]["settings"]["player_type"] = 1
    for team in range(2, 8):
        stars += free_the_stars(service, "WR", team)
    for player in stars:
        year = 2026 if status == "pre_draft" else 2027
        service.replies[PLAYERS][player]["metadata"] = {"rookie_year": str(year)}
    ask(app, "admin connect", league=LEAGUE_ID)
    state = present_pricing(Context(app, ADMIN).snapshot).state
    assert state.stand_ins["WR"] < sorted(state.outlooks[p].level for p in stars)[-3]
    assert not {*stars} & {*state.healthy_free_agents}
    context, rookie = Context(app, ONE), state.players[stars[0]]
    assert "free agent" not in owned_suggestion(context.snapshot, rookie)
    assert all("free agent" in text for text in complete_free_agent(context, rookie.name))
    with pytest.raises(InputError, match="until the draft"):
        ask(app, "trade find", ONE, target=describe(rookie))
    if status == "pre_draft":
        added = {claim["add"]["id"] for claim in claims(app)}
        assert added and not added & {*stars}
        change(app, service, offseason_adds=0)
        assert "no adds until its 2026 draft" in ask(app, "week waivers", ONE).headline


def test_draft_advice_keeps_to_the_limits(league_app, service):
    without_platform_keepers(service)
    service.replies[DRAFT]["settings"]["position_limit_qb"] = 1
    change(league_app, service, position_limit_rb=3)
    picks = ask(league_app, "draft mock", ONE).data["picks"]
    held = Counter(position(service, pick["id"]) for pick in picks)
    assert (held["QB"], held["RB"]) == (1, 3)


def test_no_pick_is_suggested_at_a_position_that_keepers_fill(league_app, service):
    kept = Counter(position(service, player) for player in roster_of(service)["keepers"])
    change(league_app, service, position_limit_rb=kept["RB"], position_limit_wr=kept["WR"])
    suggested = ask(league_app, "draft suggest", ONE).data["suggestions"]
    assert suggested and not {position(service, s["id"]) for s in suggested} & {"RB", "WR"}


def test_keepers_keep_to_the_limits(league_app, service):
    without_platform_keepers(service)
    change(league_app, service, position_limit_rb=1, position_limit_wr=1)
    ask(league_app, "admin rules", keepers=6, confirm=True)
    kept = ask(league_app, "keepers suggest", ONE).data["keepers"]
    held = Counter(position(service, player) for player in kept)
    assert max(held["RB"], held["WR"]) == 1
    backs = [player.name for player in ranked(league_app, 1) if player.position == "RB"]
    with pytest.raises(InputError, match="only 1 at RB"):
        ask(league_app, "keepers declare", ONE, players=", ".join(backs[:2]))


def test_espn_limits(tmp_path):
    service = GeneratedEspn(seasons=1)
    views = service.seasons[2026]
    settings, mine = views["mSettings"]["settings"], views["mTeam"]["teams"][0]
    entries, theirs = (team["roster"]["entries"] for team in views["mRoster"]["teams"][:2])

    def is_receiver(entry):
        return entry["playerPoolEntry"]["player"]["defaultPositionId"] == 3

    theirs[:] = [entry for entry in theirs if not is_receiver(entry)]
    entries.pop()
    settings["rosterSettings"]["positionLimits"] = {"3": sum(map(is_receiver, entries)), "2": -1}
    settings["rosterSettings"]["newRule"] = True
    with Loopback(service) as server, App(server.settings(tmp_path), clock=Clock()) as app:
        connected = ask(app, "admin connect", league=ADDRESS)

        def dropped_for_receivers():
            ask(app, "admin sync")
            return [c["drop"] for c in claims(app) if position(service, c["add"]["id"]) == "WR"]

        drops = dropped_for_receivers()
        assert drops and all(drop and position(service, drop["id"]) == "WR" for drop in drops)
        assert "rosterSettings.newRule" in text_of(connected)
        for entry in entries:
            entry["playerPoolEntry"]["player"]["droppable"] = not is_receiver(entry)
        assert not dropped_for_receivers()

        settings["acquisitionSettings"]["acquisitionLimit"] = 4
        settings["tradeSettings"]["max"] = 2
        mine["transactionCounter"] |= {"acquisitions": 4, "trades": 2}
        ask(app, "admin sync")
        assert "limit of 4 adds" in ask(app, "week waivers", ONE).headline
        assert "limit of 2 trades" in ask(app, "trade find", ONE).headline
        assert "limit of 2 trades" in ask(app, "trade find", manager(2), partner="1").headline


def test_connecting_discloses_what_advice_leaves_out(app, service):
    service.replies[LEAGUE]["settings"] |= {"max_subs": 3, "vampire": 1, "werewolf": 0}
    service.replies[DRAFT]["settings"]["blind_picks"] = 1
    league = service.replies[LEAGUE]
    league["scoring_settings"] = {**league["scoring_settings"], "punt_in_20": 1}
    text = text_of(ask(app, "admin connect", league=LEAGUE_ID))
    for told in ("automatic substitutes", "vampire", "blind_picks", "punt_in_20"):
        assert told in text
    assert "werewolf" not in text
