"""/league scorecard. It tells of the asker's own lineups, so it is never shared."""

from collections.abc import Iterator
from dataclasses import asdict

from analytics.charts.reliability import reliability_chart
from analytics.league.history import Season
from analytics.season.scorecard import (
    Call,
    Tally,
    chop_call,
    game_calls,
    in_bands,
    lineup_gain,
    playoff_calls,
)
from analytics.words import count, signed, signed_points
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply, Table
from bot.replies.survival import NO_GAMES
from bot.snapshot.hindsight import Hindsight, verdicts_in_hindsight
from storage.store.forecasts import WeekForecast, forecasts_of

_CALLS_A_BAND = 12
_MOST_BANDS = 5
_TRADES_SHOWN = 4
# Playoff odds from here up count as likely, and as far from 0 as unlikely.
_LIKELY = 0.7

Kept = list[tuple[Season, WeekForecast]]


def scorecard(context: Context) -> Reply:
    """Score the bot's kept forecasts, lineups and trade verdicts against what then happened."""
    context.refresh()
    seasons = {season.year: season for season in context.league.seasons}
    forecasts = forecasts_of(context.store, context.entry.id)
    kept = [(seasons[each.year], each) for each in forecasts if each.year in seasons]
    games = [
        call
        for season, each in kept
        for call in game_calls(
            season, each.week, {t: f.win for t, f in each.teams.items() if f.win is not None}
        )
    ]
    playoffs = [
        call
        for season in {season.year: season for season, _ in kept}.values()
        for call in playoff_calls(
            season,
            ({t: f.playoffs for t, f in each.teams.items()} for s, each in kept if s is season),
        )
    ]
    tally, gains = Tally.of(games), list(_lineup_gains(context, kept))
    trades = [
        trade for trade in verdicts_in_hindsight(context.snapshot) if trade.has_held is not None
    ]
    held = sum(bool(trade.has_held) for trade in trades)
    title = f"The side I favoured is ahead in {held} of {count(len(trades), 'trade')}"
    chops = Tally.of(
        [
            call
            for season, each in kept
            for call in chop_call(season, each.week, {t: f.playoffs for t, f in each.teams.items()})
        ]
    )
    current = context.league.current
    return Reply(
        _chops(chops) if current.rules.guillotine else _headline(tally, current),
        title="How my calls have turned out",
        tone="info",
        images=_pictures({"Favourites": games, "Playoffs": playoffs}),
        facts=[*_playoffs(playoffs, bool(games)), *_lineups(context, gains, bool(games))],
        tables=[Table(title, list(map(_trade_row, trades[:_TRADES_SHOWN])))] if trades else [],
        notes=[data_age(context.snapshot)],
        details=["Each week's forecast is kept as I first made it."],
        data={
            "games": asdict(tally),
            "playoffs": asdict(Tally.of(playoffs)),
            "chops": asdict(chops),
            "lineups": {"weeks": len(gains), "gain": round(sum(gains), 2)},
            "trades": {"judged": len(trades), "held": held},
        },
    )


def _headline(games: Tally, season: Season) -> str:
    if not games.calls:
        wait = "this week's" if season.current_week else "the new season's first week"
        return f"No game that I have forecast is final yet. Ask again after {wait}."
    miss = games.happened - games.expected
    verdict = "close enough to be luck"
    if abs(miss) < 0.5:
        verdict = "right on the mark"
    elif abs(miss) > games.margin:
        verdict = f"I have been too {'cautious' if miss > 0 else 'sure'}"
    return (
        f"My favourites won {games.happened:g} of {count(games.calls, 'game')}, and I expected"
        f" {games.expected:.0f}: {verdict}."
    )


def _chops(chops: Tally) -> str:
    if not chops.calls:
        return f"{NO_GAMES}, so I score my calls of who goes. None is final yet."
    return (
        f"The team that I put in most danger was chopped in {chops.happened:g} of"
        f" {count(chops.calls, 'week')}, and I expected {chops.expected:.1f}."
    )


def _playoffs(calls: list[Call], has_games: bool) -> Iterator[str]:
    groups = {
        f"{_LIKELY:.0%} or more": [call for call in calls if call[0] >= _LIKELY],
        f"{1 - _LIKELY:.0%} or less": [call for call in calls if call[0] <= 1 - _LIKELY],
    }
    for words, group in groups.items():
        if group:
            tally = Tally.of(group)
            yield (
                f"Playoff odds of {words} came true {tally.happened:g} times in {tally.calls};"
                f" I expected {tally.expected:.0f}."
            )
    if has_games and not calls:
        yield "Playoff odds are scored once the regular season is over."


def _lineup_gains(context: Context, kept: Kept) -> Iterator[float]:
    """Yield for each final week how far the caller's suggested lineup beat the one started."""
    mine, current = context.find_my_team(), context.league.current
    for season, forecast in kept:
        for entry in season.team_weeks:
            advice = forecast.teams.get(entry.team)
            is_final = entry.week == forecast.week <= season.last_scored_week
            if not (mine and advice and advice.suggested and is_final and any(entry.starters)):
                continue
            team = season.team(entry.team)
            if (team if season.year == current.year else current.successor_of(team)) != mine:
                continue
            stats = context.nfl.stats(season.year, entry.week)
            yield lineup_gain(season, entry, advice.suggested, stats)


def _lineups(context: Context, gains: list[float], has_games: bool) -> list[str]:
    if not gains:
        is_unlinked = has_games and context.find_my_team() is None
        hint = f"To compare my lineups with yours, I need your team. {context.link_hint}"
        return [hint] if is_unlinked else []
    total, weeks = sum(gains), count(len(gains), "week")
    if not any(gains):
        return [f"Your lineups scored the same as mine in {weeks}."]
    return [
        f"Over {weeks}, my lineups for you scored {abs(total):.1f} points"
        f" {'more' if total >= 0 else 'fewer'} than those you started: more in"
        f" {sum(gain > 0 for gain in gains)}, fewer in {sum(gain < 0 for gain in gains)}."
        " Mine date from before the week's last news."
    ]


def _trade_row(trade: Hindsight) -> list[str]:
    side = trade.sides[0]
    return [
        f"{side.name}, {trade.traded_at:%B %Y}",
        f"I expected {signed_points(side.expected)} in all",
        f"{signed(side.so_far)} after {count(trade.weeks, 'week')}",
    ]


def _pictures(calls: dict[str, list[Call]]) -> list[Image]:
    series = {
        name: in_bands(own, min(len(own) // _CALLS_A_BAND, _MOST_BANDS))
        for name, own in calls.items()
        if len(own) >= _CALLS_A_BAND
    }
    spoken = "; ".join(
        f"{name} given {said:.0%} came true {seen:.0%} of the time"
        for name, rows in series.items()
        for said, seen, _ in rows
    )
    return [picture("scorecard", f"{spoken}.", reliability_chart, series)] if series else []
