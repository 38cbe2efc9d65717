"""The generated league once more, as ESPN would send it, beside its Sleeper and nflverse.

No recording has rosters or transactions. Those follow what the espn-api package reads, and
`test_espn_api_package.py` has that package read them.
"""

import csv
import json
import re
from dataclasses import replace
from functools import cache, reduce

from storage.sources.demo.football import TEAMS
from storage.sources.demo.service import PAST_SEASONS
from storage.sources.espn.players import PRO_TEAMS
from testbed.generated import GeneratedService
from testbed.replay_espn import ESPN_ROOT, merged

ESPN_LEAGUE_ID = "424242"
ADDRESS = f"https://fantasy.espn.com/football/team?leagueId={ESPN_LEAGUE_ID}&teamId=3"

_REAL = dict(zip(TEAMS, PRO_TEAMS.values(), strict=True))
_TEAM_IDS = {code: number for number, code in PRO_TEAMS.items()}
_POSITIONS = {"QB": 1, "RB": 2, "WR": 3, "TE": 4, "K": 5, "DEF": 16}
_SLOTS = {"QB": 0, "RB": 2, "WR": 4, "TE": 6, "FLEX": 23, "K": 17, "DEF": 16, "BN": 20}
_STATS = {
    "pass_yd": 3, "pass_td": 4, "rush_yd": 24, "rush_td": 25, "rec": 53, "rec_yd": 42,
    "rec_td": 43, "fgm_30_39": 80, "xpm": 86, "sack": 99, "int": 95,
}  # fmt: skip


def espn_id(player):
    return -16000 - _TEAM_IDS[player] if player in _TEAM_IDS else int(player) + 3_000_000


@cache
def _with_real_teams():
    """ESPN numbers defences by their NFL team."""

    def real(code):
        return f'"{_REAL.get(code[1], code[1])}"'

    replies = GeneratedService().replies
    texts = {path: replies.body(path).decode() for path in replies}
    return {path: re.sub('"([A-Z]{4})"', real, text).encode() for path, text in texts.items()}


def swid(team):
    return f"{{ABCDEF00-0000-4000-8000-{team:012}}}"


class GeneratedEspn(GeneratedService):
    """Edit `seasons[year][view]`. Weekly views are filed as "mBoxscore.3".

    A status in place of a view, or of a whole season, is sent as it is.
    """

    def __init__(self, seasons=PAST_SEASONS + 1):
        super().__init__()
        self.replies.update(_with_real_teams())
        self.games = [replace(g, home=_REAL[g.home], away=_REAL[g.away]) for g in self.games]
        # Set it to make the league private.
        self.cookie = None
        self._players = self.replies["v1/players/nfl"]
        self.listed = [self._player(player) for player in self._players]
        # A third are found through each of the crosswalk, Sleeper's espn_id and their names.
        self.crosswalk = {}
        for number, (player, record) in enumerate(self._players.items()):
            if number % 3 == 0 and player.isdecimal():
                self.crosswalk[espn_id(player)] = player
            elif number % 3 == 1:
                record["espn_id"] = espn_id(player)
        paths = [f"v1/league/100000{n}" for n in range(1, PAST_SEASONS + 2)][-seasons:]
        years = [int(self.replies[path]["season"]) for path in paths]
        self.seasons = {y: self._season(p, y, years) for y, p in zip(years, paths, strict=True)}

    def __call__(self, request):
        if any(part in request for part in self.faults):
            return super().__call__(request)
        if request.endswith("db_playerids.csv"):
            on_espn = {ours: theirs for theirs, ours in self.crosswalk.items()}
            ranked = csv.DictReader(self.files["db_playerids.csv"].decode().splitlines())
            known = {row["sleeper_id"]: row["fantasypros_id"] for row in ranked}
            rows = [f"{p},{on_espn.get(p, 'NA')},{known.get(p, 'NA')}" for p in known | on_espn]
            return "\n".join(["sleeper_id,espn_id,fantasypros_id", "NA,1,NA", *rows]).encode()
        if not request.startswith(ESPN_ROOT):
            return super().__call__(request)
        found = self._answer(request)
        return json.dumps(found).encode() if isinstance(found, dict | list) else found

    def _answer(self, request):
        views = request.query.get("view", [])
        if views == ["players_wl"]:
            return self.listed
        if views == ["proTeamSchedules_wl"]:
            return {"settings": {"proTeams": []}}
        if not request.endswith(f"/{ESPN_LEAGUE_ID}"):
            return None
        modern = re.search(r"seasons/(\d+)", request)
        year = int(modern[1] if modern else request.query["seasonId"][0])
        season = self.seasons.get(year) if bool(modern) == (year >= 2018) else None
        if not isinstance(season, dict):
            return season
        if self.cookie not in (None, request.headers["Cookie"]):
            return 401
        week = request.query.get("scoringPeriodId", [0])[0]
        if {"mBoxscore", "mScoreboard"} & {*views}:
            views = ["mBoxscore"]
        views = ["mMatchupScore" if view == "mMatchup" else view for view in views]
        parts = [season.get(f"{view}.{week}", season.get(view, {})) for view in views]
        if faults := [part for part in parts if isinstance(part, int)]:
            return faults[0]
        reply = reduce(merged, parts, season["always"])
        only = json.loads(request.headers["x-fantasy-filter"] or "{}")
        if "players" in only:
            wanted = only["players"]["filterIds"]["value"]
            reply["players"] = [card for card in reply.get("players", []) if card["id"] in wanted]
        return reply if modern else [reply]

    def _season(self, path, year, years):
        league, draft = self.replies[path], self.replies[f"{path}/drafts"][-1]
        scored, last = league["settings"]["last_scored_leg"], 17
        rosters = self.replies[f"{path}/rosters"]
        users = self.replies[f"{path}/users"]
        weeks = [week for week in range(1, last + 1) if f"{path}/matchups/{week}" in self.replies]
        views = {
            "always": {
                "seasonId": year,
                "scoringPeriodId": scored + 1,
                "draftDetail": {"drafted": True, "inProgress": False},
                "status": {
                    "currentMatchupPeriod": min(scored + 1, last),
                    "firstScoringPeriod": 1,
                    "finalScoringPeriod": last,
                    "latestScoringPeriod": scored + 1,
                    "previousSeasons": [earlier for earlier in years if earlier < year],
                },
            },
            "mSettings": {"settings": _settings(league, draft, last)},
            "mTeam": {
                "members": [
                    {"id": swid(int(u["user_id"])), "displayName": u["display_name"]} for u in users
                ],
                "teams": [*map(_team, rosters, users)],
            },
            "mRoster": {
                "teams": [
                    {"id": r["roster_id"], "roster": self._roster(league, r, r["players"], {}, 0)}
                    for r in rosters
                ]
            },
            "mDraftDetail": {
                "draftDetail": {
                    "picks": [*map(_pick, self.replies[f"v1/draft/{draft['draft_id']}/picks"])]
                }
            },
            "mMatchupScore": {"schedule": [g for w in weeks for g in self._games(path, w, False)]},
        }
        for week in range(1, scored + 1):
            views[f"mBoxscore.{week}"] = {"schedule": self._games(path, week, True)}
            moves = self.replies[f"{path}/transactions/{week}"]
            claims = [_claim(move) for move in moves if move["type"] == "waiver"]
            views[f"mTransactions2.{week}"] = {"transactions": claims}
        return views

    def _games(self, path, week, with_lineups):
        league, pairs = self.replies[path], {}
        for side in self.replies[f"{path}/matchups/{week}"]:
            if side["matchup_id"]:
                pairs.setdefault(side["matchup_id"], []).append(side)
        played = week <= league["settings"]["last_scored_leg"]
        playoffs = week >= league["settings"]["playoff_week_start"]
        games = []
        for number, (home, away) in sorted(pairs.items()):
            game = {
                "id": 10 * week + number,
                "matchupPeriodId": week,
                "playoffTierType": "WINNERS_BRACKET" if playoffs else "NONE",
                "winner": "HOME" if home["points"] >= away["points"] else "AWAY",
            } | ({} if played else {"winner": "UNDECIDED"})
            for name, side in (("home", home), ("away", away)):
                game[name] = {"teamId": side["roster_id"], "totalPoints": side["points"]}
                if with_lineups:
                    points = side["players_points"]
                    lineup = self._roster(league, side, points, points, week)
                    game[name]["rosterForCurrentScoringPeriod"] = lineup
            games.append(game)
        return games

    def _roster(self, league, side, players, points, week):
        slots = dict(zip(side["starters"], league["roster_positions"], strict=False))
        entries = []
        for player in sorted(players, key=lambda p: [*slots, p].index(p)):
            total = points.get(player, 0)
            line = {"seasonId": int(league["season"]), "scoringPeriodId": week, "statSourceId": 0}
            details = self._player(player) | {"stats": [line | {"appliedTotal": total}]}
            entries.append(
                {
                    "playerId": espn_id(player),
                    "lineupSlotId": _SLOTS[slots.get(player, "BN")],
                    "playerPoolEntry": {
                        "id": espn_id(player),
                        "appliedStatTotal": total,
                        "player": details,
                    },
                }
            )
        return {"entries": entries}

    def _player(self, player):
        record = self._players[player]
        return {
            "id": espn_id(player),
            "fullName": f"{record['first_name']} {record['last_name']}",
            "defaultPositionId": _POSITIONS[record["position"]],
            "eligibleSlots": [_SLOTS[record["position"]], 20, 21],
            "proTeamId": _TEAM_IDS[record["team"]],
        }


def _settings(league, draft, last):
    own, slots = league["settings"], league["roster_positions"]
    return {
        "name": league["name"],
        "size": league["total_rosters"],
        "acquisitionSettings": {"isUsingAcquisitionBudget": True, "acquisitionBudget": 100},
        "draftSettings": {
            "type": "SNAKE",
            "keeperCount": own["max_keepers"],
            "pickOrder": [*draft["slot_to_roster_id"].values()],
        },
        "rosterSettings": {"lineupSlotCounts": {_SLOTS[slot]: slots.count(slot) for slot in slots}},
        "scheduleSettings": {
            "matchupPeriodCount": own["playoff_week_start"] - 1,
            "matchupPeriods": {week: [week] for week in range(1, last + 1)},
            "playoffTeamCount": own["playoff_teams"],
            "playoffSeedingRule": "TOTAL_POINTS_SCORED",
        },
        "scoringSettings": {
            "matchupTieRule": "NONE",
            "playoffMatchupTieRule": "NONE",
            "scoringItems": [
                {"statId": _STATS[stat], "points": 0, "pointsOverrides": {16: points}}
                if stat in ("sack", "int")
                else {"statId": _STATS[stat], "points": points}
                for stat, points in league["scoring_settings"].items()
            ],
        },
        "tradeSettings": {"vetoVotesRequired": 4},
    }


def _team(roster, user):
    record = roster["settings"]
    return {
        "id": roster["roster_id"],
        "abbrev": "TEAM",
        "name": user["metadata"]["team_name"],
        "divisionId": 0,
        "playoffSeed": 0,
        "owners": [swid(roster["roster_id"])],
        "transactionCounter": {"acquisitionBudgetSpent": record.get("waiver_budget_used", 0)},
        "record": {
            "overall": {
                **{key: record.get(key, 0) for key in ("wins", "losses", "ties")},
                "pointsFor": record["fpts"] + record["fpts_decimal"] / 100,
                "pointsAgainst": record["fpts_against"] + record["fpts_against_decimal"] / 100,
                "streakLength": 0,
                "streakType": "NONE",
            }
        },
    }


def _pick(pick):
    return {
        "overallPickNumber": pick["pick_no"],
        "teamId": pick["roster_id"],
        "playerId": espn_id(pick["player_id"]),
        "keeper": bool(pick["is_keeper"]),
    }


def _claim(move):
    ((added, team),), (dropped,) = move["adds"].items(), move["drops"]
    return {
        "id": move["transaction_id"],
        "type": "WAIVER",
        "status": "EXECUTED",
        "teamId": team,
        "scoringPeriodId": move["leg"],
        "processDate": move["status_updated"],
        "bidAmount": move["settings"]["waiver_bid"],
        "items": [
            {"type": "ADD", "playerId": espn_id(added), "fromTeamId": 0, "toTeamId": team},
            {"type": "DROP", "playerId": espn_id(dropped), "fromTeamId": team, "toTeamId": 0},
        ],
    }


def add_trade(season, week, status="EXECUTED"):
    """Teams 1 and 2 swap their first players, as outsiders see it: the legs are only on cards."""
    one, two = (team["roster"]["entries"][0] for team in season["mRoster"]["teams"][:2])
    row = {"id": "accepted", "relatedTransactionId": "proposal", "type": "TRADE_ACCEPT"}
    row |= {"status": status, "teamId": 2, "scoringPeriodId": week, "proposedDate": 1794000000000}
    legs = [
        {"type": "TRADE", "playerId": one["playerId"], "fromTeamId": 1, "toTeamId": 2},
        {"type": "TRADE", "playerId": two["playerId"], "fromTeamId": 2, "toTeamId": 1},
    ]
    season[f"mTransactions2.{week}"]["transactions"].append(row)
    cards = [e["playerPoolEntry"] | {"transactions": [row | {"items": legs}]} for e in (one, two)]
    season["kona_playercard"] = {"players": cards}
    return [str(entry["playerId"] - espn_id(0)) for entry in (one, two)]
