from dataclasses import replace

from bot.commands.context import LOCAL_SERVER, Context
from tests.support.asking import ANN, ask
from tests.support.generated import LEAGUE, LEAGUE_ID
from tests.support.recordings import needs_recordings

MANAGER = replace(ANN, team="1")


def suggested(app, caller=MANAGER, count=25):
    return ask(app, "draft suggest", caller, count=count).data["suggestions"]


def test_kept_and_drafted_players_are_never_suggested(league_app, service):
    kept = {p for roster in service.replies[f"{LEAGUE}/rosters"] for p in roster["keepers"]}
    before = [each["id"] for each in suggested(league_app)]
    service.replies[f"v1/draft/{LEAGUE_ID}2/picks"] = [
        {"pick_no": 1, "roster_id": 5, "player_id": before[0]}
    ]
    after = [each["id"] for each in suggested(league_app)]
    assert not kept & {*before, *after}
    assert before[0] not in after


def test_the_last_picks_go_to_empty_slots(league_app, service):
    players = Context(league_app, ANN).nfl.players().values()
    by_position = {
        position: [p.id for p in players if p.position == position][:number]
        for position, number in {"QB": 3, "RB": 9, "WR": 10, "TE": 2, "DEF": 1}.items()
    }
    roster = [player for group in by_position.values() for player in group]
    service.replies[f"{LEAGUE}/rosters"][0]["keepers"] = roster
    assert suggested(league_app, count=1)[0]["position"] == "K"


def test_an_unlinked_member_still_gets_an_answer(demo_app):
    reply = ask(demo_app, "draft suggest", ANN)
    assert reply.data["suggestions"]
    assert "/team link" in " ".join(reply.facts)


@needs_recordings
def test_keeper_half_ppr_before_its_2026_draft(recorded):
    league = recorded["keeper-half-ppr"]
    kept = {player for team in league.league.current.teams for player in team.keepers}
    caller = replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    best = suggested(league.app, caller, count=10)
    assert len(best) == 10
    assert not kept & {each["id"] for each in best}
    assert {each["position"] for each in best} <= {"QB", "RB", "WR", "TE"}
