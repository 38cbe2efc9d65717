"""What an answer about the season lacks."""

from analytics.season.state import SeasonState
from analytics.words import listing
from bot.replies.data_age import data_age
from bot.snapshot.view import Snapshot


def small_print(snapshot: Snapshot, state: SeasonState) -> list[str]:
    """Write the notes on what an answer about the season lacks, and how old its data is."""
    if not state.weeks:
        return [data_age(snapshot)]
    notes = missing_nfl_data(state)
    if state.standings.guessed_schedule:
        notes.append("The league's schedule is not out, so I assumed a round robin.")
    return [*notes, data_age(snapshot)]


def missing_nfl_data(state: SeasonState) -> list[str]:
    """Write a note for each kind of projection or schedule that a season under way lacks."""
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
    return notes
