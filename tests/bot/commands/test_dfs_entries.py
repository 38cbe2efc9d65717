"""Captains, rules, repairs and files of several contests, as a member asks for them."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest

from analytics.dfs.rules import faces_own_defence
from analytics.dfs.solver import Solver
from analytics.errors import InputError
from testbed.asking import ask, text_of
from testbed.slates import as_file, averages, entries_rows, invent_slate, rows_of
from tests.bot.commands.test_dfs import ThisWeek, lineups, names, salaries

SLATE = invent_slate(games=4)
PLACE = {player.id: index for index, player in enumerate(SLATE.players)}


def entries_file(held, contests=()):
    rows = entries_rows(SLATE, held)
    for row, details in zip(rows[1:], contests, strict=False):
        row[1:4] = details
    return as_file(rows)


def cells_of(reply):
    return [row[4:] for row in rows_of(reply.files[0].content)[1:]]


def table_of(reply, name):
    header, *rows = rows_of(next(file.content for file in reply.files if file.name == name))
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("kind", ["dk-showdown", "fd-single"])
def test_a_captains_id_or_cpt_before_a_name_means_that_slot_only(app, kind):
    slate = invent_slate(kind)
    star, other = replace(slate.players[0], average=99.0), slate.players[8]
    file = salaries(replace(slate, players=(star, *slate.players[1:])))
    for lock in filter(None, (other.captain_id, f"CPT {other.name}")):
        assert names(lineups(app, salaries=file, lock=lock))[0] == other.name
    for ban in filter(None, (star.captain_id, f"mvp {star.name}")):
        assert star.name in names(lineups(app, salaries=file, ban=ban))[1:]


def test_a_captains_exposure_is_apart_from_the_players(app):
    slate = invent_slate("dk-showdown")
    star, other = replace(slate.players[0], average=99.0), slate.players[8]
    file = salaries(replace(slate, players=(star, *slate.players[1:])))
    reply = lineups(app, salaries=file, count=10, rules=f"CPT {star.name} 30%; cpt 109 min 20%")
    rows = {row["Player"]: row for row in table_of(reply, "exposures.csv")}
    assert (rows[star.name]["Yours %"], rows[star.name]["As captain %"]) == ("100.0", "30.0")
    assert rows[other.name]["As captain %"] == "20.0"
    assert f"Your rules: CPT {star.name} in 0 to 3 lineups; " in text_of(reply)


def test_rules_can_be_columns_of_the_projections_and_are_kept_with_them(app, service):
    week = ThisWeek(service)
    players = week.slate().players
    passers, backs = ([p.name for p in players if p.position == each] for each in ("QB", "RB"))
    more = {
        passers[0]: [30, "", 0.4, "", ""],
        passers[1]: [1, 0.2, "", "", f"then {backs[2]}"],
        backs[0]: [30, "", "", "a", ""],
        backs[1]: [29, "", "", "A", ""],
        backs[2]: [1, "", "", "", ""],
    }
    header = ["Name", "Points", "Min Exposure", "exposure_max", "Group", "Rules"]
    rows = [[p.name, *more.get(p.name, [p.salary / 500])] for p in players]
    lineups(app, salaries=week.file(), projections=as_file([header, *rows]))
    with pytest.raises(InputError, match=f"On {passers[0]}'s line"):
        lineups(app, projections=as_file([["Name", "Points", "Rule"], [passers[0], 9, "wow"]]))
    reply = lineups(app, count=10)
    found = [set(names(reply, rank)) for rank in range(10)]
    uses = Counter(name for lineup in found for name in lineup)
    assert [uses[name] for name in (*passers[:2], backs[2])] == [4, 2, 2]
    assert all(len(lineup & {*backs[:2]}) == 1 for lineup in found)


def test_a_scratch_changes_only_the_entries_that_have_him_and_lists_them(app):
    poor = Solver(SLATE).best([-player.salary for player in SLATE.players], 6).lineups
    held = [[SLATE.players[index].id for index in lineup] for lineup in poor]
    scratch = SLATE.players[min(Counter(sum(poor, ())).items(), key=lambda each: each[1])[0]]
    reply = lineups(app, salaries=entries_file(held), ban=scratch.name)
    for before, after in zip(held, cells_of(reply), strict=True):
        assert set(before) - set(after) == {scratch.id} & set(before)
        assert before == after or scratch.id in before
    hit = [str(9000 + number) for number, cells in enumerate(held) if scratch.id in cells]
    assert reply.headline == f"I changed {len(hit)} of your 6 entries."
    assert [(c["entry"], c["out"]) for c in reply.data["changes"]] == [
        (entry, [scratch.name]) for entry in hit
    ]
    assert f"{scratch.name} out, " in text_of(reply)

    assert cells_of(lineups(app, salaries=entries_file(held))) == held
    rebuilt = lineups(app, salaries=entries_file(held), mode="rebuild")
    [best] = Solver(SLATE).best(averages(SLATE)).lineups
    assert {PLACE[cell] for cell in cells_of(rebuilt)[0]} == set(best)


def test_a_player_whom_new_projections_zero_goes_and_one_whom_they_omit_stays(app):
    [lineup] = Solver(SLATE).best(averages(SLATE)).lineups
    held = [SLATE.players[index].id for index in lineup]
    rows = [[p.name, 0 if p.id == held[0] else p.average] for p in SLATE.players if p.id != held[1]]
    own = as_file([["Name", "Points"], *rows])
    reply = lineups(app, salaries=entries_file([held]), projections=own)
    assert set(held) - set(cells_of(reply)[0]) == {held[0]}
    assert f"lack of a projection: {SLATE.players[lineup[1]].name}" in " ".join(reply.facts)


def test_each_contest_in_a_file_gets_lineups_of_its_own_kind(app):
    contests = [["Big Tournament", 2, "$3"], ["NFL $25 Double Up", 1, "$25"]]
    file = entries_file([[""] * 9] * 5, [*contests, *contests[:1] * 3])
    reply = lineups(app, salaries=file, goal="tournament", field=200)
    alone = lineups(app, salaries=salaries(SLATE), goal="double-up")
    assert cells_of(reply)[1] == rows_of(alone.files[0].content)[1]
    assert [(c["ids"], c["kind"], c["contest"]["fee"]) for c in reply.data["contests"]] == [
        (["1"], "double-up", 25),
        (["2"], "tournament", 3),
    ]
    by_name = table_of(reply, "lineups-by-name.csv")
    assert [row["Contest"] for row in by_name[:2]] == [name for name, *_ in contests]
    assert by_name[1]["QB"] == names(alone)[0]
    for figure in ("Total ownership %", "Expected duplicates"):
        assert float(by_name[1][figure]) > float(by_name[0][figure])
    field = sum(float(row["Field %"]) for row in table_of(reply, "exposures.csv"))
    assert 800 < field < 905

    again = entries_file(cells_of(reply), [*contests, *contests[:1] * 3])
    judged = ask(app, "dfs simulate", lineups=again, field=200)
    assert judged.data["contests"] == reply.data["contests"]


@pytest.mark.parametrize("terms", [{"contest": "double-up"}, {"prizes": "1st-90th $6", "fee": 3}])
def test_a_contest_that_is_like_none_in_the_file_stands_for_them_all(app, terms):
    contests = [["Big Tournament", 1, "$3"], ["Small Tournament", 2, "$3"]]
    held = rows_of(lineups(app, salaries=salaries(SLATE), count=2).files[0].content)[1:]
    reply = ask(app, "dfs simulate", lineups=entries_file(held, contests), field=200, **terms)
    assert [each["kind"] for each in reply.data["contests"]] == ["double-up"] * 2


def test_tournament_defences_avoid_the_lineups_own_players_unless_allowed(app):
    dear = {("DET", "QB"), ("KC", "DEF")}
    players = [
        replace(p, average=60.0) if (p.team, p.position) in dear else p for p in SLATE.players
    ]
    file = salaries(replace(SLATE, players=tuple(players)))
    for rules, clashes in ((None, False), ("allow defence against my players", True)):
        reply = lineups(app, salaries=file, goal="tournament", field=50, rules=rules)
        lineup = [PLACE[cell] for cell in rows_of(reply.files[0].content)[1]]
        assert faces_own_defence(SLATE, lineup) is clashes


def test_contests_of_one_kind_keep_their_own_fees_until_they_are_too_many(app):
    contests = [["$1 Double Up", 1, "$1"], ["$100 Double Up", 2, "$100"]]
    reply = lineups(app, salaries=entries_file([[""] * 9] * 2, contests), goal="double-up")
    assert [each["contest"]["fee"] for each in reply.data["contests"]] == [100, 1]
    assert "You stake $101 in all." in reply.facts
    many = [["Double Up", number, f"${1 + number % 2}"] for number in range(8)]
    reply = lineups(app, salaries=entries_file([[""] * 9] * 8, many), goal="double-up")
    assert [(c["contest"]["fee"], c["entries"]) for c in reply.data["contests"]] == [(2, 4), (1, 4)]


def test_a_late_swap_keeps_entries_apart_and_asking_again_changes_nothing(app, service, clock):
    week = ThisWeek(service)
    poor = min((p for p in week.slate().players if p.kickoff == week.late), key=lambda p: p.salary)
    terms = {"goal": "tournament", "field": 500, "rules": f"{poor.id} min 25%"}
    built = rows_of(lineups(app, salaries=week.file(), count=12, **terms).files[0].content)[1:]
    clock.now = week.late - timedelta(minutes=5)
    service.replies["v1/stats/nfl/regular/2026/10"] = {
        athlete_id: {"rec_yd": 1 + 250 * (number % 2)}
        for number, (athlete_id, athlete) in enumerate(week.listed.items())
        if athlete["team"] in (week.games[0].home, week.games[0].away)
    }

    def swap(held):
        file = as_file(entries_rows(week.slate(), held, when=week.when))
        return cells_of(lineups(app, salaries=file, **terms))

    swapped = swap(built)
    assert swapped != built
    assert max(len({*one} & {*other}) for one, other in combinations(swapped, 2)) <= 6
    assert sum(poor.id in cells for cells in swapped) >= 3
    assert swap(swapped) == swapped


def test_a_single_game_shows_no_duplicates_as_none_was_recorded(app):
    reply = lineups(app, salaries=salaries(invent_slate("dk-showdown")), goal="double-up", field=50)
    [row] = table_of(reply, "lineups-by-name.csv")
    assert "Total ownership %" in row
    assert "Expected duplicates" not in row
