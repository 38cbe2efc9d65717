"""A check that the store's views agree with the leagues as the bot loads them."""

from analytics.season.recap import scoreboard
from storage.store import leagues
from storage.store.views import view_rows


def assert_views_match(store):
    for entry in leagues.all_leagues(store):
        seasons = leagues.load_league(store, entry).seasons
        expected = {
            ("teams", "season, id, name, wins, points_for"): [
                (s.year, t.id, t.name, t.wins, t.points_for) for s in seasons for t in s.teams
            ],
            ("picks", "draft, round, pick, team_id, player_id, keeper"): [
                (d.id, d.round_of(p.number), p.number, p.team, p.player, int(p.keeper))
                for s in seasons
                for d in s.drafts
                for p in d.picks
                if d.status == "complete"
            ],
            ("games", "season, week, team, points, opponent, result"): [
                (s.year, w, s.team(a.team).name, a.points, s.team(b.team).name, _result(s, a))
                for s in seasons
                for w in range(1, s.last_scored_week + 1)
                for pair in s.games(w)
                for a, b in (pair, pair[::-1])
            ],
            ("transactions", "id, player_id, from_id, to_id"): [
                (move.id, *asset) for s in seasons for move in s.transactions for asset in _of(move)
            ],
        }
        for (view, columns), rows in expected.items():
            found = [tuple(row.values()) for row in view_rows(store, view, entry.id, columns)]
            assert sorted(found, key=repr) == sorted(rows, key=repr), view


def _result(season, side):
    if side.week < season.rules.playoffs.first_week:
        return scoreboard(season, side.week)[side.team][1][0]
    return None


def _of(move):
    yield from ((p, move.drops.get(p), move.adds.get(p)) for p in {*move.adds, *move.drops})
    yield from ((None, pick.previous_owner, pick.owner) for pick in move.picks)
    yield from ((None, paid.sender, paid.receiver) for paid in move.faab)
