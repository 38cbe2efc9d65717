"""Errors in a user's projections must never pass for an edge."""

from dataclasses import replace

import numpy as np
import pytest

from analytics.dfs.solver import Solver
from bot.commands.context import Context
from bot.commands.dfs.pool import member_pool
from bot.commands.dfs.slates import choose
from testbed.asking import ANN, ask, text_of
from testbed.contests import invent_market
from testbed.slates import as_file, salary_rows
from tests.bot.commands.test_dfs import ThisWeek

TERMS = {"field": 200}


def noisy(slate, noise):
    """The averages as projections, with errors of that share."""
    errors = np.exp(noise * np.random.default_rng(0).standard_normal(len(slate.players)))
    rows = [(p.name, round(p.average * e, 2)) for p, e in zip(slate.players, errors, strict=True)]
    return as_file([["Name", "Points"], *rows])


def stored_points(app, week):
    """The slate, with the store's projections as its averages."""
    slate = week.slate()
    context = Context(app, ANN)
    chosen = choose(context, week.file(), None)
    stored = member_pool(context, chosen)[0].stored
    by_name = {chosen.slate.players[index].name: points for index, points in stored.items()}
    players = [replace(p, average=by_name.get(p.name, 0.0)) for p in slate.players]
    return replace(slate, players=tuple(players))


@pytest.mark.parametrize("contest", ["tournament", "quintuple-up", "double-up"])
def test_noise_lowers_the_chance_where_the_store_has_projections(app, service, contest):
    week = ThisWeek(service)
    slate, terms = stored_points(app, week), {"contest": contest, "count": 3, **TERMS}
    fair, rough, wild = (
        ask(app, "dfs lineups", salaries=week.file(), projections=noisy(slate, noise), **terms)
        for noise in (0, 0.25, 1)
    )
    chances = [reply.data["cash_probability"] for reply in (fair, rough, wild)]
    # Slight errors cost about a point, and the simulations' luck moves the gap by as much.
    assert chances[0] + 0.03 >= chances[1]
    assert min(chances[:2]) > chances[2]
    assert "errors in yours are no edge" in text_of(wild) or contest == "double-up"


@pytest.mark.parametrize(
    ("format_", "contest"),
    [("dk-classic", "tournament"), ("fd-classic", "double-up"), ("dk-showdown", "tournament")],
)
def test_no_edge_is_claimed_without_projections_to_check_against(app, format_, contest):
    slate = invent_market(format_).slate
    terms = {"salaries": as_file(salary_rows(slate)), "contest": contest, "count": 3, **TERMS}
    fair, wild = (ask(app, "dfs lineups", projections=noisy(slate, n), **terms) for n in (0, 0.5))
    usual = fair.data["contest"]["paid"] / TERMS["field"]
    assert wild.data["cash_probability"] <= fair.data["cash_probability"] == usual
    assert "I assume no edge" in text_of(fair)


def test_salaries_alone_still_show_up_a_lineup_of_the_cheapest(app):
    slate = invent_market().slate
    [cheapest] = Solver(slate).best([1e4 - player.salary for player in slate.players]).lineups
    names = ", ".join(slate.players[index].name for index in cheapest)
    reply = ask(app, "dfs simulate", salaries=as_file(salary_rows(slate)), players=names, **TERMS)
    assert reply.data["cash_probability"] < 0.03


@pytest.mark.parametrize("has_store", [True, False])
def test_no_upload_moves_the_chance_of_given_lineups(app, service, has_store):
    week = ThisWeek(service)
    slate = stored_points(app, week) if has_store else invent_market().slate
    salaries = week.file() if has_store else as_file(salary_rows(slate))
    made = ask(app, "dfs lineups", salaries=salaries, count=2)
    used = {player["name"] for lineup in made.data["lineups"] for player in lineup["players"]}
    # His own players will score 40, and nobody else will pick them.
    others = 900 / (len(slate.players) - len(used))
    rows = [(p.name, 40, 0) if p.name in used else (p.name, 5, others) for p in slate.players]
    plain, flattered = (
        ask(app, "dfs simulate", salaries=salaries, lineups=made.files[0], **TERMS, **more).data
        for more in ({}, {"projections": as_file([["Name", "Points", "Ownership"], *rows])})
    )
    assert flattered["exposure"] != plain["exposure"]
    for key in ("cash_probability", "loss_probability"):
        assert flattered[key] == plain[key]
