"""Wording that the answers about players and rosters share."""

from analytics.league.legal import MoveKind, Situation, is_open, not_free
from analytics.league.names import describe
from analytics.league.nfl import Player
from analytics.picks.assets import PickAsset
from analytics.trades.horizon import season_ahead
from analytics.value.values import Horizon, Values
from analytics.words import ordinal
from bot.replies.data_age import data_age
from bot.replies.reply import NextQuestion
from bot.replies.small_print import missing_nfl_data
from bot.snapshot.player_names import owners_of
from bot.snapshot.player_weeks import has_week_ahead
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

WHAT_VALUE_IS = (
    "Value is the points that a player adds to a starting lineup over a free agent, under this"
    " league's scoring and slots. Trades use the same figure."
)
WHAT_RANGE_IS = "A range holds 8 weeks in 10, and counts the chance that he does not play."


def position_rank(values: Values, player: str, horizon: Horizon = "whole") -> str:
    """Write a player's place at his position, such as "RB4", or his bare position without one."""
    if player not in values.state.players:
        return ""
    rank = values.rank(player, horizon, at_position=True)
    return f"{values.state.players[player].position}{rank or ''}"


def horizon_words(values: Values, horizon: Horizon = "whole") -> str:
    """Say what time a value covers, such as "for the rest of the season"."""
    state = values.state
    if horizon == "week":
        return f"for week {state.weeks.start}"
    if horizon == "dynasty" or (horizon == "whole" and state.rules.kind == "dynasty"):
        return "in dynasty"
    span = (
        "for the rest of the season"
        if state.season.last_scored_week
        else f"for {state.season.year}"
    )
    if horizon == "whole" and counts_later_seasons(values):
        return f"{span} and beyond"
    return span


def counts_later_seasons(values: Values) -> bool:
    """Tell whether anybody's value in this league goes beyond the season ahead."""
    return any(values.of(player).later for player in values.ranked())


def is_free(snapshot: Snapshot, player: Player) -> bool:
    """Tell whether a player is a free agent: on no roster, and no rookie who awaits a draft."""
    return player.id not in not_free(snapshot.league.current, [player])


def owner_words(snapshot: Snapshot, player: Player) -> str:
    """Name the team that holds a player, or say why none does."""
    season = snapshot.league.current
    if owner := owners_of(snapshot).get(player.id):
        was_just_picked = player.id not in owner.players
        if season_ahead(season)[1] or was_just_picked or season.status == "drafting":
            return owner.name
        return f"{owner.name}, until the next draft"
    if is_free(snapshot, player) and season.current_week:
        return "Free agent"
    return "Nobody yet"


def pick_words(pick: PickAsset, holder: int | None = None) -> str:
    """Name a pick briefly, for a table: "2027 1.04", "2027 1st (early)", "2027 1st (Kilo)"."""
    if pick.number:
        return f"{pick.season} {pick.draft.label(pick.number)}"
    whose = pick.part if pick.origin == holder else pick.origin_name
    return f"{pick.season} {ordinal(pick.round)}" + (f" ({whose})" if whose else "")


def can_trade(snapshot: Snapshot) -> bool:
    """Tell whether the league's teams have players to trade, and the viewer may trade now."""
    return season_ahead(snapshot.league.current)[1] and _is_open_to_viewer(snapshot, "trade")


def _is_open_to_viewer(snapshot: Snapshot, kind: MoveKind) -> bool:
    situation, mine = Situation(snapshot.league.current, {}, snapshot.now), snapshot.find_my_team()
    return is_open(situation, mine.id if mine else None, kind)


def move_for(snapshot: Snapshot, player: Player, name: str = "him") -> list[NextQuestion]:
    """Offer the button that gets or shops a player, if such a move can be made now."""
    owners, season, typed = owners_of(snapshot), snapshot.league.current, describe(player)
    if player.id not in owners:
        will_score = sum(league_values(snapshot).points_by_week(player.id).values()) >= 1
        may_add = is_free(snapshot, player) and _is_open_to_viewer(snapshot, "add")
        if owners and season.current_week and will_score and may_add:
            return [NextQuestion(f"Pick {name} up?", "week waivers", {"player": typed})]
        return []
    if not can_trade(snapshot):
        return []
    if owners[player.id] == snapshot.find_my_team():
        return [NextQuestion(f"Shop {name}", "trade find", {"shop": typed})]
    return [NextQuestion(f"Trade for {name}", "trade find", {"target": typed})]


def value_notes(snapshot: Snapshot) -> list[str]:
    """Write the small print of an answer about values: what data they lack, and its age."""
    state = league_values(snapshot).state
    if has_week_ahead(snapshot) and state.season.last_scored_week:
        return [*missing_nfl_data(state), data_age(snapshot)]
    if {*state.from_scoring} >= {*league_values(snapshot).replacement}:
        early = f"{state.season.year} has no projections yet, so this rests on past scoring."
        return [early, data_age(snapshot)]
    return [data_age(snapshot)]
