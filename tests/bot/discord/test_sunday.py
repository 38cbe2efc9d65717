"""A daily-fantasy player's whole Sunday, through Discord."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta

from testbed.contests import standings_rows
from testbed.loopback_discord import ANN, until
from testbed.slates import as_csv, entries_rows, rows_of
from tests.bot.commands.test_dfs import ThisWeek
from tests.bot.discord.test_long_work import bot  # noqa: F401

CONTESTS = [["NFL $10 Double Up", "1", "$10"]] * 4 + [["NFL $50K Slant", "2", "$3"]] * 16


async def test_build_scratch_late_swap_and_results(bot, loopback, service, clock):  # noqa: F811
    week = ThisWeek(service)
    # Dear enough for the cap to bind, which is how standings are matched to their slate.
    players = [replace(player, salary=3 * player.salary - 6000) for player in week.slate().players]
    slate = replace(week.slate(), players=tuple(players))
    by_id = {player.id: player for player in slate.players}
    early = {player.id for player in slate.players if player.kickoff == week.early}

    async def send(cells, **options):
        rows = entries_rows(slate, cells, when=week.when)
        for row, details in zip(rows[1:], CONTESTS, strict=False):
            row[1:4] = details
        file = ("DKEntries.csv", as_csv(rows))
        answer = await loopback.ask(ANN, "dfs lineups", seconds=300, salaries=file, **options)
        await until(lambda: "exposures.csv" in answer.files)
        assert all(message.is_private for message in answer.messages)
        _, *filled = rows_of(answer.files["draftkings-entries.csv"])
        assert [row[1:4] for row in filled] == CONTESTS
        return answer, [row[4:] for row in filled]

    clock.now = week.early - timedelta(hours=5)
    answer, built = await send([[""] * 9] * 20, goal="tournament", field=300)
    assert "Of your 20 entries in 2 contests" in answer.text
    assert len({frozenset(cells) for cells in built[4:]}) == 16
    assert len(rows_of(answer.files["lineups-by-name.csv"])) == 21

    clock.now = week.early - timedelta(minutes=80)
    uses = Counter(cell for cells in built for cell in cells if by_id[cell].position == "WR")
    scratch = next(cell for cell, number in uses.most_common() if number < 12)
    week.rule_out(by_id[scratch].name)
    answer, repaired = await send(built)
    assert f"I changed {uses[scratch]} of your 20 entries" in answer.text
    for before, after in zip(built, repaired, strict=True):
        assert set(before) - set(after) == {scratch} & set(before)

    # The early game goes badly for the home team, and wonderfully for the visitors.
    clock.now = week.late - timedelta(minutes=5)
    yards = {week.games[0].home: 1, week.games[0].away: 250}
    service.replies["v1/stats/nfl/regular/2026/10"] = {
        athlete_id: {"rec_yd": yards[athlete["team"]]}
        for athlete_id, athlete in week.listed.items()
        if athlete["team"] in yards
    }
    answer, swapped = await send(repaired, field=300)
    assert "I swapped players in" in answer.text
    assert "Points so far are from Sleeper" in answer.text
    for before, after in zip(repaired, swapped, strict=True):
        assert [c if c in early else "" for c in before] == [c if c in early else "" for c in after]
        assert scratch not in after

    clock.now = week.late + timedelta(hours=8)
    place = {player.id: index for index, player in enumerate(slate.players)}
    scored = [1.0 + index % 17 for index in range(len(place))]
    field = [tuple(place[cell] for cell in cells) for cells in (*built, *swapped)]
    standings = standings_rows(slate, field, scored)
    file = ("standings.csv", as_csv(standings))
    answer = await loopback.ask(ANN, "dfs results", seconds=300, standings=file, name="user0")
    assert f"came 1st of 40, with {standings[1][4]:.2f} points" in answer.text
    assert "ownership forecast was off by" in answer.text
