"""The draft picks that people name, in one league's drafts."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import League, Team
from analytics.league.team_names import find_team, plain_name, teams_like
from analytics.picks.drafts import draft_in, next_draft, pick_number, require_picks
from analytics.picks.spelling import THIRDS, TypedPick, read_pick
from analytics.words import count, ordinal

MOST_PICKS = 20
EXAMPLES = "45, 4.09, 4th or 2027 2nd"

_YEARS_AHEAD = 5
# The platforms let a dynasty trade the picks of so many drafts.
_DYNASTY_DRAFTS = 3
# What stands between a pick and the team that it comes from, as in "2027 1st (via Kilo)".
_AROUND_TEAM = re.compile(r"^[ (]*(?:(?:from|via|of) )?|(?:['\u2019]s?)?[ )]*$", re.IGNORECASE)


@dataclass(frozen=True)
class PickAsset:
    """A draft pick that can be traded, whose slot may not be known yet."""

    draft: Draft = field(repr=False, compare=False)
    season: int
    # The overall numbers that it may turn out to be, equally likely: one when the slot is known.
    numbers: tuple[int, ...]
    # "early", "mid" or "late", where that was said of a pick whose slot is not known.
    part: str = ""
    # The team whose finish decides its slot, where that is known and the slot is not.
    origin: int | None = None
    origin_name: str = field(default="", compare=False)

    def coming_from(self, team: Team) -> "PickAsset":
        """Return the pick as that team's own."""
        return replace(self, origin=team.id, origin_name=team.name)

    @property
    def round(self) -> int:
        """The round that the pick is in."""
        return self.draft.round_of(self.numbers[0])

    @property
    def number(self) -> int | None:
        """The overall number, or None while the slot is not known."""
        return self.numbers[0] if len(self.numbers) == 1 else None

    @property
    def label(self) -> str:
        """The pick as a reply names it, such as "2027 2nd (any slot)"."""
        if self.number:
            return f"{self.season} {self.draft.label(self.number)} (pick {self.number})"
        return (
            f"{self.season} {ordinal(self.round)} ({self.part or self.origin_name or 'any slot'})"
        )


def whole_round(draft: Draft, round_: int) -> PickAsset:
    """Make a pick that may turn out to be any slot of a round."""
    first = (round_ - 1) * draft.teams + 1
    return PickAsset(draft, draft.season, tuple(range(first, first + draft.teams)))


def own_pick(draft: Draft, round_: int, team: Team) -> PickAsset:
    """Make a team's own pick of a round, whose slot is known once the order is drawn."""
    if number := pick_number(draft, round_, team.id):
        return PickAsset(draft, draft.season, (number,))
    return whole_round(draft, round_).coming_from(team)


def picks_in(league: League, draft: Draft, team: int) -> list[PickAsset]:
    """List the picks that a team has yet to make in a draft, by round and with its own first."""
    season, made = league.current, {pick.number for pick in draft.picks}
    moved = {
        (t.round, t.original_team): t.owner for t in season.traded_picks if t.season == draft.season
    }
    held = (
        own_pick(draft, round_, origin)
        for round_ in range(1, draft.rounds + 1)
        for origin in sorted(season.teams, key=lambda each: each.id != team)
        if moved.get((round_, origin.id), origin.id) == team
    )
    return [pick for pick in held if pick.number not in made]


def picks_held(league: League, team: int) -> list[PickAsset]:
    """List every pick that a team holds, the soonest first.

    They are those of the next draft, of a dynasty's two after it, and of any with a traded pick.
    """
    season, first = league.current, next_draft(league).season
    last = first + (_DYNASTY_DRAFTS - 1 if season.rules.kind == "dynasty" else 0)
    last = max([last, *(traded.season for traded in season.traded_picks)])
    drafts = (draft_in(league, year) for year in range(first, last + 1))
    return [
        p for draft in drafts if draft.style != "auction" for p in picks_in(league, draft, team)
    ]


def parse_pick(text: str, league: League) -> PickAsset | None:
    """Read a typed pick, or return None if the text is nothing like one.

    A team may be named before or after a round. It raises InputError if there is no such pick.
    """
    typed = read_pick(text)
    if not typed.form and (named := _named_by_team(text, league)):
        return named
    year, overall = typed.year, typed.overall
    if typed.round is not None:
        return _in_round(text, typed, typed.round, _draft(league, year, text))
    if overall is None:
        if year and not typed.rest:
            raise InputError(f'"{text}" is only a year. Add the round, as in {year} 2nd.')
        return None
    draft = _draft(league, year, text)
    if re.fullmatch(r"0[1-9]", typed.rest):
        raise InputError(f'"{text}" looks like half a pick. Join round and slot as in 4.09.')
    if year and typed.rest.isdigit():
        raise InputError(
            f'"{text}" could be a round or a pick. Type {year} {ordinal(overall)} for the'
            f" round, or {year} pick {overall}."
        )
    _check(text, overall, draft.size, f"the {draft.season} draft has picks")
    return PickAsset(draft, draft.season, (overall,))


def _named_by_team(text: str, league: League) -> PickAsset | None:
    """Read "Team Kilo 2027 1st" or "2027 1st (via Kilo)" as that team's own pick."""
    teams, readings = league.current.teams, []
    for space in re.finditer(" ", text):
        first, last = text[: space.start()], text[space.end() :]
        for name, rest in ((first, last), (last, first)):
            if read_pick(rest).round is not None:
                readings += [(name.strip("()"), rest), (_AROUND_TEAM.sub("", name), rest)]
    exact = {plain_name(name) for team in teams for name in (team.name, f"#{team.id}")}
    known = [r for r in readings if plain_name(r[0]) in exact] or [
        r for r in readings if re.search(r"[^\W\d]{3}", r[0]) and teams_like(teams, r[0])
    ]
    if not known:
        return None
    name, rest = max(known, key=lambda reading: len(reading[0]))
    team, pick = find_team(teams, name), parse_pick(rest, league)
    if pick is None or pick.number or pick.part:
        return pick
    return own_pick(pick.draft, pick.round, team)


def _in_round(text: str, typed: TypedPick, round_: int, draft: Draft) -> PickAsset:
    _check(text, round_, draft.rounds, f"the {draft.season} draft has rounds")
    numbers = whole_round(draft, round_).numbers
    if typed.slot is not None:
        _check(text, typed.slot, draft.teams, "each round has picks")
        number = numbers[typed.slot - 1]
        if typed.overall not in (None, number):
            raise InputError(
                f'"{text}" names two picks: {draft.label(number)} is pick {number} here. Type one.'
            )
        return PickAsset(draft, draft.season, (number,))
    if typed.part:
        size = -(-draft.teams // 3)
        start = THIRDS[typed.part] * (draft.teams - size) // 2
        numbers = numbers[start : start + size]
    return PickAsset(draft, draft.season, numbers, typed.part)


def held_by(league: League, draft: Draft, team: int) -> list[int] | None:
    """List the pick numbers that a team holds, its own first, or None until the order is drawn."""
    owners = draft.owners(league.current.traded_picks)
    held = [number for number, owner in owners.items() if owner == team]
    return (
        sorted(held, key=lambda n: draft.order.get(draft.column_of(n)) != team) if owners else None
    )


def narrow_to_team(
    league: League, team: int, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> tuple[list[PickAsset], list[PickAsset]]:
    """Narrow picks named by their round to the slots that they can be for a team.

    A round that a team gives is its own pick in that round, or else another that it holds. Once
    the order is drawn, a round that it gets is somebody else's.
    """
    named = {(pick.season, pick.number) for pick in (*give, *get)}
    taken = {*give, *get}

    def undrawn(pick: PickAsset) -> PickAsset:
        for each in picks_in(league, pick.draft, team):
            if each.round == pick.round and each not in taken:
                taken.add(each)
                return each
        return pick

    def narrowed(pick: PickAsset, giving: bool) -> PickAsset:
        if pick.number or pick.origin is not None:
            return pick
        if (held := held_by(league, pick.draft, team)) is None:
            return undrawn(pick) if giving and not pick.part else pick
        made = {each.number for each in pick.draft.picks}
        free = [n for n in pick.numbers if n not in made and (pick.season, n) not in named]
        if not giving:
            return replace(pick, numbers=tuple(n for n in free if n not in held) or pick.numbers)
        for number in held:
            if number in free:
                named.add((pick.season, number))
                return replace(pick, numbers=(number,), part="")
        return pick

    return [narrowed(pick, True) for pick in give], [narrowed(pick, False) for pick in get]


def check_distinct(give: Collection[PickAsset], get: Collection[PickAsset]) -> None:
    """Raise if a trade moves a pick twice. A team may still hold two 2027 firsts."""
    for pick in give:
        if pick in get:
            raise InputError(
                f"{pick.label} is on both sides. Leave it out, or say whose each one is."
            )
    everything = [*give, *get]
    rounds = Counter((pick.season, pick.round) for pick in everything)
    for pick, times in Counter(everything).items():
        if (pick.number or pick.origin is not None) and times > 1:
            raise InputError(f"{pick.label} is listed {times} times. Name each pick once.")
        if rounds[pick.season, pick.round] > pick.draft.teams:
            raise InputError(
                f"Round {pick.round} of {pick.season} has only {count(pick.draft.teams, 'pick')}."
                " Name fewer."
            )


def _draft(league: League, year: int | None, text: str) -> Draft:
    coming = next_draft(league).season
    if year and not coming <= year <= coming + _YEARS_AHEAD:
        problem = "is over" if year < coming else "is too far off"
        raise InputError(
            f'"{text}": the {year} draft {problem}. Name a pick from {coming}'
            f" to {coming + _YEARS_AHEAD}."
        )
    return require_picks(draft_in(league, year or coming))


def _check(text: str, number: int, most: int, what: str) -> None:
    if not 1 <= number <= most:
        raise InputError(f'There is no pick "{text}": {what} 1 to {most}. Choose one of those.')
