import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from analytics.dfs.arena import Arena
from analytics.dfs.contest import PRESETS
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.field import FieldSampler
from analytics.errors import InputError
from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Audience
from bot.commands.context import Context
from bot.commands.dfs.simulate import warm_up
from bot.commands.dispatch import run_command
from bot.jobs.ownership import server_crowd
from bot.runtime.runner import StoppedError
from storage.store.dfs_switch import switch_dfs
from testbed.asking import ANN, BOB, SERVER, ask, text_of
from testbed.contests import invent_market, lineups_of, sampler_for, standings_rows
from testbed.slates import as_file, entries_rows, invent_slate, rows_of, salary_rows

MARKET = invent_market()
SALARIES = as_file(salary_rows(MARKET.slate))
PROJECTIONS = as_file([["Name", "Points"], *((p.name, p.average) for p in MARKET.slate.players)])


def standings(size=300):
    lineups = lineups_of(MARKET, sampler_for(MARKET).draw(size))
    return standings_rows(MARKET.slate, lineups, MARKET.points.tolist())


def test_the_catalog_offers_the_presets_and_shares_nothing():
    warm_up()
    [contest] = [o for o in COMMANDS["dfs simulate"].options if o.name == "contest"]
    assert contest.choices == tuple(PRESETS)
    own = [command for name, command in COMMANDS.items() if name.startswith("dfs ")]
    assert {command.audience for command in own} == {Audience.ASKER_ONLY}


def test_the_running_bot_simulates_a_slate_before_anybody_asks(app, monkeypatch):
    salaries, jobs, start = (
        as_file(salary_rows(invent_slate("dk-classic", 2, 9))),
        [],
        app.jobs.start,
    )
    monkeypatch.setattr(app.jobs, "start", lambda *task: jobs.append(start(*task)) or jobs[-1])
    app.serving = True
    [best] = ask(app, "dfs lineups", ANN, salaries=salaries).data["lineups"]
    jobs[-1].wait()
    terms = {"players": ", ".join(player["name"] for player in best["players"]), "fee": 20}
    with monkeypatch.context() as patch:
        patch.setattr(FieldSampler, "draw", None)
        prepared = ask(app, "dfs simulate", BOB, salaries=salaries, **terms)
    Arena._rank_once.cache_clear()
    assert ask(app, "dfs simulate", BOB, salaries=salaries, **terms).data == prepared.data


def test_a_portfolios_simulations_are_freed_without_a_garbage_collection(app, monkeypatch):
    made, play = [], Arena.play

    def noting(*arguments):
        played = play(*arguments)
        made.append(weakref.ref(played))
        return played

    monkeypatch.setattr(Arena, "play", noting)
    gc.disable()
    try:
        ask(app, "dfs lineups", ANN, salaries=SALARIES, goal="tournament", count=2, field=50)
        assert [each() for each in made] == [None]
    finally:
        gc.enable()


@pytest.mark.parametrize("format_", ["dk-classic", "fd-single"])
def test_a_tournament_portfolio_and_its_simulation_agree(app, format_):
    salaries = as_file(salary_rows(invent_market(format_).slate))
    terms = {"salaries": salaries, "field": 200, "fee": 10, "prizes": "1st $800, 2-10 $100"}
    reply = ask(app, "dfs lineups", ANN, count=5, **terms)
    text = text_of(reply)
    assert len(rows_of(reply.files[0].content)) == 6
    assert "You stake $50" in text
    assert "keeps 15% of all fees" in text
    assert "no forecast of profit" in text
    assert "Player You Field" in text
    assert reply.images[0].png.startswith(b"\x89PNG")
    # One entry in twenty is paid, and there is nothing to check these projections against.
    assert 0.025 < reply.data["cash_probability"] <= 0.05
    assert 0.2 < reply.data["loss_probability"] < 0.95
    again = ask(app, "dfs simulate", ANN, lineups=reply.files[0], **terms)
    for key in ("lineups", "cash_probability", "loss_probability", "exposure"):
        assert again.data[key] == reply.data[key]


def test_tournament_lineups_are_each_members_own(app):
    ann, again, bob = (
        ask(app, "dfs lineups", who, salaries=SALARIES, goal="tournament", field=100, count=4).data
        for who in (ANN, ANN, BOB)
    )
    assert ann == again
    assert ann["lineups"] != bob["lineups"]


@pytest.mark.parametrize("goal", ["double-up", "tournament"])
def test_entries_are_filled_around_locked_players(app, goal):
    slate = MARKET.slate
    held = lineups_of(MARKET, sampler_for(MARKET).draw(3))
    cells = [[f"{p.name} ({p.id})" for _, p in slate.seats(lineup)] for lineup in held]
    for row in cells[:2]:
        row[1] += " (LOCKED)"
    entries = as_file(entries_rows(slate, cells))
    reply = ask(app, "dfs lineups", ANN, salaries=entries, goal=goal, field=100)
    _, *rows = rows_of(reply.files[0].content)
    assert [row[0] for row in rows] == ["9000", "9001", "9002"]
    assert [row[5] for row in rows[:2]] == [row[1] for row in cells[:2]]
    assert "You stake $15" in text_of(reply)
    before = ask(app, "dfs simulate", ANN, lineups=entries, contest=goal, field=100)
    assert before.data["cash_probability"] <= reply.data["cash_probability"]


@pytest.mark.parametrize(
    ("fees", "stake"), [(["$100", "$5", "$5"], ["You stake $110"]), (["$0", "Free", "$0.00"], [])]
)
def test_the_stake_is_what_the_entries_cost(app, fees, stake):
    rows = entries_rows(MARKET.slate, [[""] * 9] * 3)
    for row, fee in zip(rows[1:], fees, strict=False):
        row[3] = fee
    reply = ask(app, "dfs lineups", salaries=as_file(rows), goal="double-up", field=20)
    assert [fact.split(",")[0] for fact in reply.facts if "stake" in fact] == stake
    assert len(rows_of(reply.files[0].content)) == 4


def test_projected_ownership_moves_the_forecast(app):
    [lineup] = lineups_of(MARKET, sampler_for(MARKET).draw(1))
    names = [MARKET.slate.players[index].name for index in lineup[::-1]]
    asked = {"salaries": SALARIES, "players": ", ".join(names), "contest": "head-to-head"}
    rows = [(p.name, "60%" if p.name == names[3] else "8%") for p in MARKET.slate.players]
    plain, told = (
        {
            row["name"]: row["field"]
            for row in ask(app, "dfs simulate", **asked, **more).data["exposure"]
        }
        for more in ({}, {"ownership": as_file([["Player", "% ownership"], *rows])})
    )
    assert told[names[3]] > 1.3 * plain[names[3]]
    with pytest.raises(InputError, match="adds up to 16%"):
        ask(app, "dfs simulate", **asked, ownership=as_file([["Name", "Own"], *rows[:2]]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": "points", "fee": 5}, "Set goal to double-up or tournament"),
        ({"prizes": "1st $5"}, "also need field"),
        ({"prizes": "1st $5", "contest": "tournament"}, "not both"),
        ({"prizes": "1-20 $5", "field": 10, "fee": 1}, "go to 20 places"),
        ({"goal": "double-up", "contest": "tournament"}, "rise towards the top"),
        ({"goal": "tournament", "count": 151}, "at most 150 entries"),
        ({"goal": "tournament", "field": 500_001}, "field must be from 2 to 500,000"),
        ({"contest": "head-to-head", "count": 2}, "leaves no opponents"),
    ],
)
def test_unclear_contests_are_refused(app, options, message):
    with pytest.raises(InputError, match=message):
        ask(app, "dfs lineups", salaries=SALARIES, **options)


@pytest.mark.parametrize("step", ["Simulating the field", "Playing fresh contests"])
def test_long_work_can_be_cancelled(app, step):
    def progress(said, done=None):
        if said == step and done > 0.2:
            raise StoppedError

    given = {"salaries": SALARIES, "contest": "fifty-fifty", "method": "paper"}
    with pytest.raises(StoppedError):
        run_command(Context(app, ANN, progress), COMMANDS["dfs lineups"], given)


def test_the_switch_covers_one_server(app):
    switch_dfs(app.store, SERVER, on=False)
    assert not [name for name in ask(app, "help").data["commands"] if name.startswith("dfs")]
    file = as_file(standings())
    for command, options in (
        ("dfs lineups", {}),
        ("dfs simulate", {}),
        ("dfs results", {"standings": file}),
        ("admin import", {"file": file}),
    ):
        with pytest.raises(InputError, match="switched off"):
            ask(app, command, **options)
    assert ask(app, "dfs lineups", replace(ANN, server="2"), salaries=SALARIES).files
    switch_dfs(app.store, SERVER, on=True)
    assert "dfs results" in ask(app, "help").data["commands"]


def test_results_show_own_entries_and_the_forecast(app):
    rows = standings()
    rows[2][4] = rows[1][4]
    file = as_file(rows)
    reply = ask(app, "dfs results", standings=file, name="User1", prizes="1 $200, 2 $100", fee=2)
    assert reply.data["entries"][0] == {"rank": 1, "points": rows[1][4], "prize": 150}
    assert "1 of 43 cashed: $150, for $86 in fees." in reply.facts
    assert "add that slate's salary file" in text_of(reply)
    reply = ask(app, "dfs results", standings=file, salaries=SALARIES)
    assert 0 < reply.data["ownership_error"] < 8
    assert ask(app, "dfs results", BOB, standings=file).images
    with pytest.raises(InputError, match="not this contest's salary file"):
        ask(app, "dfs results", standings=file, salaries=as_file(salary_rows(invent_slate(seed=1))))
    with pytest.raises(InputError, match='by "nobody"'):
        ask(app, "dfs results", standings=file, name="nobody")


def test_an_import_refits_one_server_and_keeps_no_names(app, monkeypatch):
    # These entrants spread their picks far more than the shipped model expects.
    sampler = sampler_for(MARKET)
    odd = sampler.ownership.expected() ** 0.2
    odd *= (sampler.ownership.slots / np.bincount(sampler.ownership.groups, odd))[
        sampler.ownership.groups
    ]
    lineups = lineups_of(MARKET, sampler.draw(700, odd))
    file = as_file(standings_rows(MARKET.slate, lineups, MARKET.points.tolist()))
    with pytest.raises(InputError, match="don't have this contest's salary file"):
        ask(app, "admin import", file=file)
    ask(app, "dfs results", standings=file, salaries=SALARIES)
    with pytest.raises(InputError, match="no projections for that week"):
        ask(app, "admin import", file=file)
    ask(app, "dfs results", standings=file, projections=PROJECTIONS)
    alike = as_file(standings_rows(MARKET.slate, lineups[:650], MARKET.points.tolist()))
    before = ask(app, "dfs results", standings=alike).data["ownership_error"]

    assert ask(app, "admin import", file=file).data == {"kind": "tournament", "refitted": True}
    assert ask(app, "dfs results", standings=alike).data["ownership_error"] < 0.95 * before
    assert server_crowd(app.store, "2") == shipped_crowd()
    assert not [
        line
        for line in app.store.db.iterdump()
        if "user3" in line or b"user3".hex() in line.lower()
    ]

    good = server_crowd(app.store, SERVER)
    monkeypatch.setattr("analytics.posterior.MAX_RHAT", 0.0)
    assert "last good fit stays" in text_of(ask(app, "admin import", file=alike))
    assert server_crowd(app.store, SERVER) == good != shipped_crowd()
