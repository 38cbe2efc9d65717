"""/league standings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analytics.history.games import finalists, is_finished, playoff_teams
from analytics.league.history import Season
from analytics.picks.order import first_round_owner, picks_follow_finish
from analytics.season.clinching import Scenario, scenarios
from analytics.season.power import TeamPower, power_ranks
from analytics.season.recap import round_of, title_games
from analytics.season.state import awaits_draft
from analytics.season.table import TableRow, league_table
from analytics.season.warming import compile_kernels
from analytics.words import chance, count, listing, signed
from bot.commands.context import Context
from bot.commands.league.bracket import bracket_tables, still_in
from bot.commands.league.clinching import scenario_words, settled_facts, stakes_table
from bot.replies.data_age import data_age
from bot.replies.history_words import round_name, season_verdict
from bot.replies.odds import win_loss_record
from bot.replies.reply import NextQuestion, Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.season import league_state, still_wanted
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot

Powers = Mapping[int, TeamPower]

_POWER = "Power is the chance to beat an average team in a week to come, with today's rosters."
_LUCK = (
    "All-play is the record against every team, every week. Luck is wins above or below what those"
    " scores usually earn. Luck and Run leave out games against the median."
)
_CERTAIN = "Clinching counts only what is certain, so never a tiebreak."
_FIRST_PICK = "The first pick is taken to go to the worst regular-season record."
_WORTH_LISTING = 0.01
_MOST_FOR_FIRST_PICK = 5


def standings(context: Context) -> Reply:
    """Show the table with power, luck and what clinches a place, and the playoffs' bracket."""
    context.refresh()
    snapshot, season = context.snapshot, context.league.current
    rows = league_table(season, by_seed=context.league.platform != "sleeper")
    if awaits_draft(season):
        return _before_the_draft(snapshot, rows)
    powers: Powers = {}
    found: Sequence[Scenario] = ()
    notes = [data_age(snapshot)]
    if not is_finished(season) and (state := league_state(snapshot)).weeks:
        powers, found = _power_and_clinching(snapshot)
        notes = small_print(snapshot, state)
    is_race = bool(powers) and season.last_scored_week + 1 < season.rules.playoffs.first_week
    has_pick = (
        is_race and context.league.platform != "files" and picks_follow_finish(context.league)
    )
    data = _data(season, rows, powers, found, has_pick=has_pick)
    if not any(row.team.points_for or row.team.wins for row in rows):
        reply = _before_any_game(snapshot, rows, powers)
    elif season.rules.guillotine:
        reply = _guillotine(season, rows, powers)
    elif is_race:
        order = [row.team.id for row in rows]
        reply = _race(season, rows, powers, sorted(found, key=lambda s: order.index(s.team.id)))
    else:
        reply = _playoffs(season, rows, powers)
    if has_pick and (first_pick := _first_pick(season, powers)).rows:
        reply = replace(
            reply, tables=[*reply.tables, first_pick], details=[*reply.details, _FIRST_PICK]
        )
    return replace(reply, notes=notes, data=data, questions=_questions(snapshot))


def prepare(snapshot: Snapshot) -> None:
    """Rate the teams of a season that is under way."""
    season = snapshot.league.current
    if not (awaits_draft(season) or is_finished(season)) and league_state(snapshot).weeks:
        _power_and_clinching(snapshot)


@once_per_revision
def _power_and_clinching(snapshot: Snapshot) -> tuple[Powers, Sequence[Scenario]]:
    state = league_state(snapshot)
    return power_ranks(state, still_wanted(snapshot)), scenarios(state.standings)


def _before_the_draft(snapshot: Snapshot, rows: Sequence[TableRow]) -> Reply:
    season, earlier = snapshot.league.current, snapshot.league.seasons[-2:-1]
    last = [each for each in earlier if is_finished(each)]
    by_seed = snapshot.league.platform != "sleeper"
    return Reply(
        f"Everyone is 0-0: the {season.year} draft is not done yet.",
        facts=[season_verdict(each) for each in last],
        tables=[
            _records(f"Regular season {each.year}", league_table(each, by_seed=by_seed))
            for each in last
        ],
        notes=[data_age(snapshot)],
        data=_data(season, rows, {}, (), has_pick=False),
        title="Standings",
        tone="info",
        questions=[NextQuestion("League history", "league history")] if last else [],
    )


def _before_any_game(snapshot: Snapshot, rows: Sequence[TableRow], powers: Powers) -> Reply:
    year, ranked = snapshot.league.current.year, _by_power(rows, powers)
    lack = f"No game of {year} is final yet"
    if snapshot.league.platform == "files" or not ranked:
        lack = f"I have no scores for {year}"
    if not ranked:
        return Reply(f"{lack}.")
    table = [[row.team.name, _power(row, powers)] for row in ranked]
    return Reply(
        f"{lack}, but {ranked[0].team.name} has the strongest roster.",
        tables=[Table("Chance to beat an average team", table, ["Team", "Power"])],
        title="Power ranks",
        tone="info",
        avatar=ranked[0].team.avatar,
        details=[_POWER],
    )


def _race(
    season: Season, rows: Sequence[TableRow], powers: Powers, found: Sequence[Scenario]
) -> Reply:
    """Show the regular season's table, parted at the playoff line."""
    leader, strongest = rows[0].team, _by_power(rows, powers)[0].team
    headline = f"{leader.name} leads at {win_loss_record(leader)}"
    level = [row.team for row in rows if win_loss_record(row.team) == win_loss_record(leader)]
    if len(level) > 1:
        headline += " on the tiebreak"
    if strongest is not leader:
        headline += f", but {strongest.name} has the strongest roster"
    places = season.rules.playoffs.teams
    inside = [row for row in rows if row.seed <= places]
    records = [_records("Table", rows)]
    if 0 < places < len(rows):
        outside = [row for row in rows if row.seed > places]
        records = [_records("In a playoff spot", inside), _records("Outside", outside)]
    facts = settled_facts(found)
    if lifted := [row.team.name for row in rows[places:] if row in inside]:
        facts.append(f"In a playoff spot for leading a division: {listing(lifted)}.")
    week = season.last_scored_week
    return Reply(
        f"{headline}.",
        facts=facts,
        tables=[*records, *stakes_table(found, week + 1), *_strength(rows, powers)],
        title=f"Standings after week {week}",
        tone="info",
        avatar=leader.avatar,
        details=[_POWER, _LUCK, _CERTAIN],
    )


def _playoffs(season: Season, rows: Sequence[TableRow], powers: Powers) -> Reply:
    """Show the bracket, under way or finished, above the regular season's table."""
    seeds = {row.team.id: row.seed for row in rows}
    champion, alive = finalists(season)[0], [season.team(id_).name for id_ in still_in(season)]
    if champion or not powers:
        headline, title = season_verdict(season), f"How {season.year} ended"
    elif playoff_teams(season):
        name = round_name(season.rules, round_of(season, season.last_scored_week + 1)[0])
        headline = f"On to the {name}: {listing(alive)} are still in it."
        title = f"The {season.year} playoffs"
    else:
        top = min(rows, key=lambda row: row.seed).team.name
        headline = f"The regular season is over, and {top} is the top seed."
        title = f"The {season.year} playoffs"
    return Reply(
        headline,
        tables=[
            *bracket_tables(season, seeds),
            _records("Regular season", rows),
            *_strength(rows, powers),
        ],
        title=title,
        tone="gold" if champion else "info",
        avatar=champion.avatar if champion else None,
        details=[_POWER, _LUCK] if powers else [_LUCK],
    )


def _guillotine(season: Season, rows: Sequence[TableRow], powers: Powers) -> Reply:
    alive = [row for row in rows if row.team.eliminated is None]
    gone = [row.team for row in rows if row.team.eliminated is not None]
    headline = season_verdict(season)
    header, left = ["Team", "Pts"], [[row.team.name, f"{row.team.points_for:.0f}"] for row in alive]
    if powers:
        headline = (
            f"{count(len(alive), 'team')} left: {alive[0].team.name} has scored most, and"
            f" {_by_power(alive, powers)[-1].team.name} has the weakest roster."
        )
        header.append("Power")
        left = [[*cells, _power(row, powers)] for cells, row in zip(left, alive, strict=True)]
    tables = [Table("Still alive", left, header)]
    if gone:
        chopped = [[team.name, f"{team.points_for:.0f}", str(team.eliminated)] for team in gone]
        tables.append(Table("Chopped", chopped, ["Team", "Pts", "Week"]))
    return Reply(
        headline,
        tables=tables,
        title=f"Standings after week {season.last_scored_week}",
        tone="info" if powers else "gold",
        details=[_POWER] if powers else [],
    )


def _records(title: str, rows: Sequence[TableRow]) -> Table:
    cells = [
        [
            row.team.name,
            win_loss_record(row.team),
            f"{row.team.points_for:.0f}",
            f"{row.team.points_against:.0f}",
            str(row.streak or "-"),
        ]
        for row in rows
    ]
    header = ["Team", "W-L", "PF", "PA", "Run"]
    # With ties in the records, or without streaks, the last column would spill or stand empty.
    width = 5 if any(row.streak for row in rows) and not any(row.team.ties for row in rows) else 4
    return Table(title, [each[:width] for each in cells], header[:width])


def _strength(rows: Sequence[TableRow], powers: Powers) -> list[Table]:
    """Rank the teams by power, or by all-play record once the season is over."""
    if not any(row.all_play.share for row in rows):
        return []
    cells = [
        [
            row.team.name,
            *([_power(row, powers)] if powers else []),
            f"{row.all_play.wins}-{row.all_play.losses}",
            signed(row.luck, 1),
        ]
        for row in _by_power(rows, powers) or sorted(rows, key=lambda row: -row.all_play.share)
    ]
    if powers:
        return [Table("Power and luck", cells, ["Team", "Power", "All-play", "Luck"])]
    return [Table("Luck", cells, ["Team", "All-play", "Luck"])]


def _by_power(rows: Sequence[TableRow], powers: Powers) -> list[TableRow]:
    rated = [row for row in rows if row.team.id in powers]
    return sorted(rated, key=lambda row: -(powers[row.team.id].power or 0))


def _power(row: TableRow, powers: Powers) -> str:
    return chance(powers[row.team.id].power or 0)


def _first_pick(season: Season, powers: Powers) -> Table:
    rows = []
    for team in sorted(season.teams, key=lambda team: -powers[team.id].last_place.value):
        last_place, owner = powers[team.id].last_place, first_round_owner(season, team.id)
        traded = [f"{season.team(owner).name} holds the pick"] if owner != team.id else []
        if last_place.value >= _WORTH_LISTING:
            rows.append([team.name, str(last_place), *traded])
    return Table(
        f"First pick in {season.year + 1}", rows[:_MOST_FOR_FIRST_PICK], ["Team", "Chance"]
    )


def _questions(snapshot: Snapshot) -> list[NextQuestion]:
    if snapshot.league.platform == "files":
        return []
    first = NextQuestion("Odds", "league odds")
    if is_finished(snapshot.league.current):
        first = NextQuestion("Season wrapped", "league wrapped")
    return [first, NextQuestion("League history", "league history")]


def _data(
    season: Season,
    rows: Sequence[TableRow],
    powers: Powers,
    found: Sequence[Scenario],
    *,
    has_pick: bool,
) -> dict[str, object]:
    def of(row: TableRow) -> dict[str, object]:
        team, rated = row.team, powers.get(row.team.id)
        own = [scenario for scenario in found if scenario.team.id == team.id]
        return {
            "id": team.id,
            "name": team.name,
            "seed": row.seed,
            "wins": team.wins,
            "losses": team.losses,
            "ties": team.ties,
            "points_for": team.points_for,
            "points_against": team.points_against,
            "streak": str(row.streak) if row.streak else None,
            "all_play_wins": row.all_play.wins + row.all_play.ties / 2,
            "all_play_losses": row.all_play.losses + row.all_play.ties / 2,
            "luck": round(row.luck, 2),
            "power": round(rated.power, 3) if rated and rated.power is not None else None,
            "first_pick": rated.last_place.value if rated and has_pick else None,
            "eliminated": team.eliminated,
            "clinching": list(map(scenario_words, own)),
        }

    bracket = title_games(season.bracket) if playoff_teams(season) else ()
    return {
        "season": season.year,
        "teams": list(map(of, rows)),
        "bracket": [
            {"round": g.round, "teams": list(g.teams), "winner": g.winner} for g in bracket
        ],
    }


def warm_up() -> None:
    """Load the season simulator ahead of the first question."""
    compile_kernels()
