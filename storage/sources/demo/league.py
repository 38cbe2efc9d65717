"""The invented league's seasons, written as Sleeper's replies."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from analytics.league.draft import Draft, TradedPick
from storage.sources.demo import managers
from storage.sources.demo.football import SCORING, Athlete, FootballSeason
from storage.sources.demo.managers import KEEPERS, ROUNDS, SLOTS, TEAMS, AthleteRosters

PLAYOFF_WEEK, LAST_WEEK = 15, 17

_NAMES = (
    *("Fourth and Wrong", "Waiver Wolves", "Hail Marys", "The Replacements", "Bye Week Blues"),
    *("Red Zone Rebels", "Punt Intended", "Sunday Scaries", "Late Rounders", "Blitz Brigade"),
    *("Garbage Time", "Paper Champions"),
)
_TEAM_IDS = range(1, TEAMS + 1)

Replies = dict[str, Any]


class LeagueWriter:
    """Plays the demo league's seasons in turn, carrying over rosters and keeper costs."""

    def __init__(self, athletes: list[Athlete], rng: np.random.Generator) -> None:
        self._athletes = athletes
        self._rng = rng
        self._rosters: AthleteRosters = {team: [] for team in _TEAM_IDS}
        self._drafted_in: dict[int, int] = {}

    def season(
        self, league_id: str, previous_id: str, year: int, football: FootballSeason, scored: int
    ) -> Replies:
        """Draft and play a season through week `scored`, and return its replies by path."""
        path = f"v1/league/{league_id}"
        draft, trades, replies = self._draft(f"{league_id}1", year, football)
        records = {team: Counter[str]() for team in _TEAM_IDS}
        bracket: list[dict[str, int]] = []
        for week in range(1, (LAST_WEEK if scored == LAST_WEEK else PLAYOFF_WEEK - 1) + 1):
            if week <= scored:
                replies[f"{path}/transactions/{week}"] = self._claims(year, week, football, records)
            pairs = _round_robin(week) if week < PLAYOFF_WEEK else _playoff_pairs(records, bracket)
            sides = self._play(week, pairs, football, played=week <= scored)
            replies[f"{path}/matchups/{week}"] = list(sides.values())
            for first, second in pairs if week <= scored else ():
                _record(week, sides[first], sides[second], records, bracket)
        replies[f"{path}/transactions/1"] += _pick_trades(trades, _milliseconds(year, -1))
        return replies | {
            path: _league(league_id, previous_id, year, scored),
            f"{path}/users": [
                {"user_id": str(t), "display_name": f"manager{t}", "metadata": {"team_name": name}}
                for t, name in enumerate(_NAMES, 1)
            ],
            f"{path}/rosters": [self._roster(t, records[t], football, scored) for t in _TEAM_IDS],
            f"{path}/drafts": [draft],
            f"{path}/traded_picks": [_traded(trade) for trade in trades],
            f"{path}/winners_bracket": bracket,
        }

    def open_next_draft(
        self, replies: Replies, league_id: str, year: int, football: FootballSeason
    ) -> None:
        """Draw next year's order and choose keepers early, so that there is a draft to advise."""
        path = f"v1/league/{league_id}"
        draft = _draft_reply(self._drawn(f"{league_id}2", year), "pre_draft")
        replies[f"{path}/drafts"].insert(0, draft)
        replies[f"v1/draft/{draft['draft_id']}"] = draft
        adp = managers.average_picks(self._athletes, football.preseason)
        kept = managers.choose_keepers(self._rosters, self._drafted_in, adp)
        for roster in replies[f"{path}/rosters"]:
            roster["keepers"] = self._ids(list(kept[roster["roster_id"]].values()))

    def _drawn(self, draft_id: str, year: int) -> Draft:
        order = dict(enumerate((self._rng.permutation(TEAMS) + 1).tolist(), 1))
        return Draft(draft_id, year, "snake", "pre_draft", TEAMS, ROUNDS, order=order)

    def _draft(
        self, draft_id: str, year: int, football: FootballSeason
    ) -> tuple[Replies, list[TradedPick], Replies]:
        draft = self._drawn(draft_id, year)
        adp = managers.average_picks(self._athletes, football.preseason)
        kept = managers.choose_keepers(self._rosters, self._drafted_in, adp)
        placed = managers.place_keepers(draft, kept)
        trades = []
        for pair in (self._rng.permutation(TEAMS)[:6] + 1).reshape(3, 2).tolist():
            for giver, taker in (pair, pair[::-1]):
                unspent = [round_ for round_ in range(1, 15) if round_ not in kept[giver]]
                trades.append(TradedPick(year, int(self._rng.choice(unspent)), giver, taker, giver))
        owners = draft.owners(trades)
        picks = managers.run_draft(self._athletes, owners, placed, adp, self._rng)
        self._rosters = {t: [a for n, a in picks.items() if owners[n] == t] for t in _TEAM_IDS}
        self._drafted_in = {athlete: draft.round_of(number) for number, athlete in picks.items()}
        listed = [
            {
                "pick_no": number,
                "roster_id": owners[number],
                "player_id": self._athletes[athlete].id,
                "is_keeper": number in placed or None,
                "metadata": vars(self._athletes[athlete]),
            }
            for number, athlete in picks.items()
        ]
        reply = _draft_reply(draft, "complete")
        return reply, trades, {f"v1/draft/{draft_id}": reply, f"v1/draft/{draft_id}/picks": listed}

    def _claims(
        self, year: int, week: int, football: FootballSeason, records: dict[int, Counter[str]]
    ) -> list[Replies]:
        hopes = football.projected[:, :week].max(axis=1)
        claims = []
        for team in (self._rng.permutation(TEAMS)[:3] + 1).tolist():
            add, drop = managers.best_claim(self._athletes, self._rosters, team, hopes)
            self._rosters[team] = [add if held == drop else held for held in self._rosters[team]]
            bid = min(int(self._rng.exponential(6)), 100 - records[team]["waiver_budget_used"])
            records[team]["waiver_budget_used"] += bid
            claims.append(
                _move("waiver", week, _milliseconds(year, week) + team, [team])
                | {
                    "adds": {self._athletes[add].id: team},
                    "drops": {self._athletes[drop].id: team},
                    "settings": {"waiver_bid": bid},
                }
            )
        return claims

    def _play(
        self, week: int, pairs: list[tuple[int, int]], football: FootballSeason, *, played: bool
    ) -> dict[int, Replies]:
        game_of = {team: number for number, pair in enumerate(pairs, 1) for team in pair}
        sides: dict[int, Replies] = {}
        for team, roster in self._rosters.items():
            sides[team] = {"roster_id": team, "matchup_id": game_of.get(team), "points": 0}
            if played:
                starters = self._lineup(team, football, week)
                points = {
                    self._athletes[a].id: _points(self._athletes[a], football.scored[a, week - 1])
                    for a in roster
                }
                total = round(sum(points.get(starter, 0) for starter in starters), 2)
                sides[team] |= {"starters": starters, "players_points": points, "points": total}
        return sides

    def _roster(
        self, team: int, record: Counter[str], football: FootballSeason, scored: int
    ) -> Replies:
        settings = dict(record)
        for key in ("fpts", "fpts_against"):
            settings[key], settings[f"{key}_decimal"] = divmod(record[key], 100)
        return {
            "roster_id": team,
            "owner_id": str(team),
            "players": self._ids(self._rosters[team]),
            # Half of the managers have not looked at their lineup since last week.
            "starters": self._lineup(team, football, scored + team % 2),
            "settings": settings,
        }

    def _lineup(self, team: int, football: FootballSeason, week: int) -> list[str]:
        hopes = football.projected[:, week - 1]
        lineup = managers.set_lineup(self._athletes, self._rosters[team], hopes)
        return ["0" if athlete is None else self._athletes[athlete].id for athlete in lineup]

    def _ids(self, athletes: list[int]) -> list[str]:
        return [self._athletes[athlete].id for athlete in athletes]


def _points(athlete: Athlete, raw: float) -> float:
    return round(sum(SCORING[stat] * n for stat, n in athlete.stat_line(float(raw)).items()), 2)


def _round_robin(week: int) -> list[tuple[int, int]]:
    circle = [1, *np.roll(np.arange(2, TEAMS + 1), week).tolist()]
    return [(circle[index], circle[-1 - index]) for index in range(TEAMS // 2)]


def _playoff_pairs(
    records: dict[int, Counter[str]], bracket: list[dict[str, int]]
) -> list[tuple[int, int]]:
    seeds = sorted(records, key=lambda team: (-records[team]["wins"], -records[team]["fpts"]))
    winners = [game["w"] for game in bracket]
    if not winners:
        return [(seeds[3], seeds[4]), (seeds[2], seeds[5])]
    if len(winners) == 2:
        return [(seeds[0], winners[0]), (seeds[1], winners[1])]
    return [(winners[2], winners[3])]


def _record(
    week: int,
    first: Replies,
    second: Replies,
    records: dict[int, Counter[str]],
    bracket: list[dict[str, int]],
) -> None:
    winner = max(first, second, key=lambda side: side["points"])
    if week >= PLAYOFF_WEEK:
        game = {"t1": first["roster_id"], "t2": second["roster_id"], "w": winner["roster_id"]}
        bracket.append(
            game | {"r": week - PLAYOFF_WEEK + 1} | ({"p": 1} if week == LAST_WEEK else {})
        )
        return
    for side, other in ((first, second), (second, first)):
        record = records[side["roster_id"]]
        record["wins" if side is winner else "losses"] += 1
        record["fpts"] += round(100 * side["points"])
        record["fpts_against"] += round(100 * other["points"])


def _league(league_id: str, previous_id: str, year: int, scored: int) -> Replies:
    return {
        "league_id": league_id,
        "previous_league_id": previous_id,
        "name": "Demo League (invented)",
        "season": str(year),
        "status": "complete" if scored == LAST_WEEK else "in_season",
        "total_rosters": TEAMS,
        "roster_positions": [*SLOTS, *["BN"] * (ROUNDS - len(SLOTS))],
        "scoring_settings": SCORING,
        "settings": {
            "type": 1,
            "max_keepers": KEEPERS,
            "waiver_type": 2,
            "waiver_budget": 100,
            "playoff_teams": 6,
            "playoff_week_start": PLAYOFF_WEEK,
            "trade_deadline": 12,
            "last_scored_leg": scored,
            "leg": min(scored + 1, LAST_WEEK),
        },
    }


def _draft_reply(draft: Draft, status: str) -> Replies:
    return {
        "draft_id": draft.id,
        "season": str(draft.season),
        "type": draft.style,
        "status": status,
        "settings": {"rounds": draft.rounds, "teams": draft.teams},
        "draft_order": {str(team): column for column, team in draft.order.items()},
        "slot_to_roster_id": dict(draft.order),
    }


def _traded(pick: TradedPick) -> Replies:
    return {
        "season": str(pick.season),
        "round": pick.round,
        "roster_id": pick.original_team,
        "owner_id": pick.owner,
        "previous_owner_id": pick.previous_owner,
    }


def _pick_trades(picks: list[TradedPick], time: int) -> list[Replies]:
    return [
        _move("trade", 1, time + given.owner, [given.original_team, given.owner])
        | {"draft_picks": [_traded(given), _traded(got)]}
        for given, got in zip(picks[::2], picks[1::2], strict=True)
    ]


def _move(kind: str, week: int, time: int, teams: list[int]) -> Replies:
    return {
        "transaction_id": str(time),
        "type": kind,
        "status": "complete",
        "leg": week,
        "status_updated": time,
        "roster_ids": teams,
    }


def _milliseconds(year: int, week: int) -> int:
    return int(1000 * (datetime(year, 9, 1, tzinfo=UTC) + timedelta(weeks=week)).timestamp())
