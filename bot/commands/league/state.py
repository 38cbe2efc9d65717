"""From the store to the simulator's inputs, for commands and backtests alike."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from analytics.league.history import Season, Team
from analytics.league.nfl import WHOLE_SEASON, weeks_in
from analytics.players.model import shipped_model
from analytics.season.state import NflKnowledge, SeasonState, build_state
from analytics.words import listing
from bot.commands.context import Context
from bot.reply import Reply
from storage.store.nfl import NflStore


def league_state(context: Context, season: Season | None = None) -> SeasonState:
    """The league as it stands now, or another season of it, such as a `fresh_season`."""
    season = season or context.league.current
    fetched = context.entry.synced_at
    # The demo league never plays on, so its clock stands still too.
    now = fetched if context.league.world == "demo" else context.now
    return build_state(season, read_nfl(context.nfl, season, now), shipped_model(), now, fetched)


def read_nfl(
    nfl: NflStore, season: Season, now: datetime | None = None, *, rewound: bool = False
) -> NflKnowledge:
    """What is known before the season's next week. This is where projections come in.

    For a `rewound` season, today's teams and injuries lie in the future and are left out.
    Without `now`, they are taken as listed.
    """
    year, week = season.year, max(season.last_scored_week + 1, season.rules.first_week)
    nfl = nfl.as_of(week) if rewound else nfl
    projections = {
        w: lines for w in range(WHOLE_SEASON, week + 1) if (lines := nfl.projections(year, w))
    }
    players = nfl.players()
    if rewound:
        teams = {p: team for lines in projections.values() for p, team in lines.teams.items()}
        teams |= {p.id: p.team for p in players.values() if p.position == "DEF" and p.team}
        players = {i: replace(p, team=teams.get(i), injury=None) for i, p in players.items()}
    elif now:
        players = nfl.players_in(year, week, now)
    return NflKnowledge(
        players=players,
        games=nfl.games(year),
        projections=projections,
        stats={w: lines for w in range(1, week) if (lines := nfl.stats(year, w))},
        last_season=[
            lines for w in range(1, weeks_in(year - 1) + 1) if (lines := nfl.stats(year - 1, w))
        ],
        imported_in=nfl.imported_in(year),
    )


def awaits_draft(season: Season) -> bool:
    """Whether the rosters say nothing yet of this season. A dynasty's carry over."""
    undrafted = season.status in ("pre_draft", "drafting") and season.rules.kind != "dynasty"
    starters = len(season.rules.slots) * len(season.teams)
    empty = sum(len(team.players) for team in season.teams) < starters / 2
    return undrafted or (empty and season.status != "complete" and not season.last_scored_week)


def weekly_advice(
    advise: Callable[[Context, SeasonState, Team], Reply],
) -> Callable[[Context], Reply]:
    """A handler that advises the caller's team on fresh data, if there is a week to play."""

    def handler(context: Context) -> Reply:
        context.my_team()
        context.refresh()
        season = context.league.current
        if awaits_draft(season):
            return Reply(
                f"There is no week to advise on until the {season.year} draft is done.",
                facts=[f"For the draft itself, try {context.spell('draft suggest')}."],
            )
        if (team := context.my_team()).eliminated is not None:
            return Reply(
                f"{team.name} was chopped in week {team.eliminated}, so I have no advice for it.",
                facts=[f"Follow the teams that are left with {context.spell('league odds')}."],
            )
        state = league_state(context)
        if not state.weeks:
            ending = [f"See how it ended with {context.spell('league odds')}."]
            return Reply(
                f"The {season.year} season is over, so there is no week to advise on.",
                facts=[] if context.entry.platform == "files" else ending,
            )
        return advise(context, state, team)

    return handler


def still_wanted(context: Context) -> Callable[[], object]:
    """For the simulator to call between chunks: it raises once the asker has cancelled."""
    return lambda: context.progress("Playing out the season")


def small_print(context: Context, state: SeasonState) -> list[str]:
    """What the answer lacks, and how old its data is."""
    if not state.weeks:
        return [context.data_age()]
    notes = []
    if len(state.from_scoring) == len(state.stand_ins):
        notes.append("No projections came, so this rests on recent scoring.")
    else:
        if not state.has_weekly_projections:
            notes.append(f"Week {state.weeks.start} has no projections yet: I used earlier ones.")
        if state.from_scoring:
            notes.append(
                f"{listing(state.from_scoring)}: no projections, so I used recent scoring."
            )
    if not state.nfl_weeks[0]:
        notes.append("I have no NFL schedule, so byes and kickoffs are unknown.")
    if state.standings.guessed_schedule:
        notes.append("The league's schedule is not out, so I assumed a round robin.")
    return [*notes, context.data_age()]
