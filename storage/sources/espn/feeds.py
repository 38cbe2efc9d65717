"""Everything that ESPN says of one season. Each view is asked for alone, and may be missing."""

import asyncio
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from storage.sources.calls import together
from storage.sources.espn import convert, shapes
from storage.sources.espn.api import Espn
from storage.sources.espn.games import Periods
from storage.sources.espn.players import NOBODY

_BOX_SCORE = ("mMatchupScore", "mBoxscore", "mSettings", "mRosterSettings")
_TRADE_ROWS = ("TRADE_ACCEPT", "TRADE_UPHOLD")
_STANDING = ("", "PENDING", "EXECUTED")
_CARDS_A_REQUEST = 40


@dataclass
class Feeds:
    """The replies of all ESPN's views of one season."""

    teams: Sequence[shapes.EspnTeam]
    members: Sequence[shapes.EspnMember]
    rosters: Mapping[int, shapes.EspnRoster]
    # None where the view did not answer.
    picks: Sequence[shapes.EspnPick] | None
    schedule: Sequence[shapes.EspnMatchup]
    # By (week, team).
    lineups: Mapping[tuple[int, int], shapes.EspnRoster]
    # None where no week answered.
    moves: list[shapes.EspnMove] | None
    # The weeks that did.
    move_weeks: Collection[int]
    # False where `schedule` has only what box scores gave.
    has_whole_schedule: bool

    def entries(self) -> Iterator[shapes.RosterEntry]:
        """Yield every entry of every lineup and roster."""
        for roster in (*self.lineups.values(), *self.rosters.values()):
            yield from roster.entries

    def players(self) -> list[shapes.EspnPlayer]:
        """List the players whom the lineups and rosters describe."""
        return [player for entry in self.entries() if (player := entry.player_pool_entry.player)]

    def player_ids(self) -> set[int]:
        """Collect the ESPN id of every player who is mentioned anywhere."""
        return {
            *(entry.player_id for entry in self.entries()),
            *(pick.player_id for pick in self.picks or ()),
            *(item.player_id for move in self.moves or () for item in move.items),
            *(kept for team in self.teams for kept in team.draft_strategy.keeper_player_ids),
        }.difference(NOBODY)


async def fetch_feeds(
    espn: Espn, year: int, periods: Periods, box_weeks: Collection[int], move_weeks: range
) -> Feeds:
    """Fetch a season's teams, rosters, draft and schedule, and those weeks' scores and moves."""

    def box_score(week: int, period: int) -> asyncio.Future[shapes.EspnLeague | None]:
        only = {"schedule": {"filterMatchupPeriodIds": {"value": [period]}}}
        return asyncio.ensure_future(espn.optional(year, _BOX_SCORE, week=week, only=only))

    boxes = {w: box_score(w, p) for p, weeks in periods.items() for w in weeks if w in box_weeks}
    wanted = {"transactions": {"filterType": {"value": [*convert.KINDS, "TRADE_UPHOLD"]}}}
    teams, rosters, draft, scores, *others = await together(
        [
            espn.view(year, ["mTeam"]),
            *(espn.if_offered(year, view) for view in ("mRoster", "mDraftDetail", "mMatchupScore")),
            *boxes.values(),
            *(espn.optional(year, ["mTransactions2"], week=w, only=wanted) for w in move_weeks),
        ]
    )
    by_week = zip(move_weeks, others[len(boxes) :], strict=True)
    listed = {week: reply for week, reply in by_week if reply}
    moves = [move for reply in listed.values() for move in reply.transactions]
    schedule = {game.id: game for game in (scores.schedule if scores else ())}
    lineups = {}
    for week, box in zip(boxes, others, strict=False):
        for game in box.schedule if box else ():
            # A box score has the points of games that are under way.
            if week in periods.get(game.matchup_period_id, ()):
                schedule[game.id] = game
                for side in game.sides:
                    if (lineup := side.roster_for_current_scoring_period) and lineup.entries:
                        lineups[week, side.team_id] = lineup
            schedule.setdefault(game.id, game)
    has_picks = draft and (draft.draft_detail.picks or not draft.draft_detail.drafted)
    return Feeds(
        teams=sorted(teams.teams, key=lambda team: team.id) if teams else (),
        members=teams.members if teams else (),
        rosters={
            team.id: team.roster for team in (rosters.teams if rosters else ()) if team.roster
        },
        picks=draft.draft_detail.picks if draft and has_picks else None,
        schedule=[game for _, game in sorted(schedule.items())],
        lineups=lineups,
        moves=moves if listed else None,
        move_weeks=listed.keys(),
        has_whole_schedule=bool(scores and scores.schedule),
    )


def standing_trades(feeds: Feeds) -> set[str]:
    """Return the ids of the trades that ESPN lists, and nowhere as cancelled or failed."""
    rows = [move for move in feeds.moves or () if move.type in _TRADE_ROWS]
    undone = {convert.move_id(row) for row in rows if row.status not in _STANDING}
    return set(map(convert.move_id, rows)) - undone


async def fill_in_trades(espn: Espn, year: int, feeds: Feeds, known: Collection[str]) -> bool:
    """Add to `feeds` the players of other people's trades, which only players' cards name.

    False where some cards did not come, and so no trade was filled in.
    """
    moves = feeds.moves or []
    whole = {*known, *map(convert.move_id, convert.went_through(moves))}
    if all(convert.move_id(move) in whole for move in moves if move.type in _TRADE_ROWS):
        return True
    ids = sorted(feeds.player_ids())
    least_stats = {"value": 1, "additionalValue": [f"00{year}"]}
    replies = await together(
        espn.optional(
            year,
            ["kona_playercard"],
            only={
                "players": {
                    "filterIds": {"value": ids[start : start + _CARDS_A_REQUEST]},
                    "filterStatsForTopScoringPeriodIds": least_stats,
                }
            },
        )
        for start in range(0, len(ids), _CARDS_A_REQUEST)
    )
    # Half a trade would be announced as a gift.
    if not all(replies):
        return False
    cards = (card for reply in replies if reply for card in reply.players)
    moves += [move for card in cards for move in card.transactions if move.type == "TRADE_ACCEPT"]
    return True
