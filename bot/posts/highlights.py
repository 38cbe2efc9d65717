"""How the recap words what was remarkable in a week."""

from analytics.history.highlights import Highlight, HighlightKind
from analytics.words import chance, with_article
from bot.replies.history_words import RECORD_NAMES, mark_figure

_WORDS: dict[HighlightKind, str] = {
    "bench": "{team} lost with {figure:.1f} points left on the bench.",
    "blowout": "Blowout: {team} beat {rival} by {figure:.1f}.",
    "close": "Photo finish: {team} edged {rival} by {figure:.2f}.",
    "low score": "Dud of the week: {team} managed just {figure:.1f}.",
    "lucky": "Lucky: {team} won, but outscored only {figure:.0f} of {others} teams.",
    "unlucky": "Unlucky: {team} lost, but outscored {figure:.0f} of {others} teams.",
    "winning streak": "{team} has won {figure:.0f} in a row.",
    "losing streak": "{team} has lost {figure:.0f} in a row.",
    "streak ended": "{rival} stopped {team} after {figure:.0f} wins in a row.",
    "drought ended": "{team} won at last, after {figure:.0f} losses in a row.",
}


def highlight_words(highlight: Highlight, others: int) -> str:
    """Word a highlight. `others` is how many other teams played that week."""
    team, rival, figure = highlight.team.name, highlight.rival.name, highlight.figure
    if highlight.kind == "record":
        new, old = highlight.marks
        return (
            f"League record, {RECORD_NAMES[new.kind].lower()}: {team}, {mark_figure(new)}. The old"
            f" one was {old.figure:.2f}, from {old.year}."
        )
    if highlight.kind == "upset":
        return f"Upset: {team} had {with_article(chance(figure))} chance, and beat {rival}."
    if highlight.kind == "lineup":
        (sat, missed), (started, got) = highlight.players
        return (
            f"{team} benched {sat.name} ({missed:.1f}) for {started.name} ({got:.1f}), and lost by"
            f" {figure:.2f}."
        )
    if highlight.kind == "close" and not figure:
        return f"Photo finish: {team} edged {rival} on the tiebreak."
    return _WORDS[highlight.kind].format(team=team, rival=rival, figure=figure, others=others)
