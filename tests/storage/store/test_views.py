"""The store's views say what the bot's own reading of a league says."""

import json
import re
import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner
from sqlite_utils.cli import cli

from analytics.league.draft import Pick
from analytics.league.draft_record import DraftRecord
from storage.store import leagues
from storage.store.draft_records import save_record
from storage.store.keeper_marks import save_mark
from storage.store.keepers import save_declaration
from storage.store.views import view_rows
from tests.storage.store.views_agree import assert_views_match

MANUAL = (Path(__file__).parents[3] / "docs" / "store.md").read_text("utf-8")


def loaded(app):
    (entry,) = leagues.all_leagues(app.store)
    return entry, leagues.load_league(app.store, entry)


def test_the_manuals_queries_run_in_sqlite_utils(demo_app):
    answers = []
    for command in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL):
        result = CliRunner().invoke(cli, [str(demo_app.store.path), shlex.split(command)[-1]])
        answers.append(json.loads(result.output)[0])
    trader, loser, kept = answers
    seasons = loaded(demo_app)[1].seasons
    trades = Counter(
        season.team(team).managers[0]
        for season in seasons
        for move in season.transactions
        for team in move.teams
        if move.kind == "trade"
    )
    assert trader["trades"] == trades[trader["managers"]] == max(trades.values())
    games = [game for s in seasons for week in s.rules.regular_weeks for game in s.games(week)]
    assert loser["points"] == max(min(a.points, b.points) for a, b in games)
    keepers = Counter(p.name for s in seasons for d in s.drafts for p in d.picks if p.keeper)
    assert kept["times"] == keepers[kept["player"]] == max(keepers.values())


def test_the_manual_lists_every_column(app):
    listed = dict(re.findall(r"^\| `(\w+)` \|.*\| (.*) \|$", MANUAL, re.MULTILINE))
    columns = {view.name: view.columns_dict for view in app.store.db.views}
    assert listed == {name: ", ".join(f"`{c}`" for c in each) for name, each in columns.items()}


def test_picks_follow_corrections_and_drafts_recorded_by_hand(demo_app):
    store, (entry, league) = demo_app.store, loaded(demo_app)
    first, second = league.seasons[:2]
    offline, online = replace(first.drafts[0], picks=()), second.drafts[0]
    kept, unkept, reset, missing = [pick for pick in online.picks if not pick.keeper][:4]
    online = replace(online, picks=tuple(pick for pick in online.picks if pick != missing))
    seasons = (replace(first, drafts=(offline,)), replace(second, drafts=(online,)))
    leagues.save_league(store, entry.server, replace(league, seasons=seasons), entry.synced_at)
    by_hand = first.drafts[0].picks
    save_record(store, entry.id, offline, DraftRecord(picks=by_hand[:3], keepers=by_hand[3:5]))
    for pick in (kept, unkept):
        save_declaration(store, entry.id, online.season, pick.team, [pick.player])
    save_mark(store, entry.id, online, unkept, unkept)
    save_mark(store, entry.id, online, replace(reset, player="x"), Pick(reset.number, 1, "y"))
    save_mark(store, entry.id, online, Pick(missing.number, missing.team, None), missing)
    save_mark(store, entry.id, offline, Pick(9, 1, None), Pick(9, 1, "z", keeper=True))
    assert len([p for p in view_rows(store, "picks", entry.id) if p["draft"] == offline.id]) == 6
    assert_views_match(store)


def test_secret_keepers_are_in_no_view(demo_app):
    store, (entry, league) = demo_app.store, loaded(demo_app)
    before = [list(view.rows) for view in store.db.views]
    team = league.current.teams[0]
    save_declaration(store, entry.id, league.current.open_draft.season, team.id, team.players)
    assert [list(view.rows) for view in store.db.views] == before
