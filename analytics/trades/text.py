"""One side of a trade as people type it: players, picks and FAAB, in any order."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property

from analytics.errors import InputError
from analytics.league.history import League, Season
from analytics.league.names import NameIndex, describe, has_team, suggestion, without_notes
from analytics.league.nfl import Player
from analytics.league.slots import started_positions
from analytics.league.team_names import find_team
from analytics.picks.assets import EXAMPLES, MOST_PICKS, parse_pick
from analytics.picks.spelling import SEPARATOR, read_pick, split_assets
from analytics.trades.deal import Package, owners_of

MOST_PLAYERS = 10

_MONEY = r"(?:\$|faab|fab|dollars?|bucks|waiver budget|budget)"
_FAAB = re.compile(rf"((?:{_MONEY}:? ?)*)([0-9]{{1,9}})((?: ?(?:in |of )?{_MONEY})*)")
_LAST_ITEM = re.compile(rf"(.*{SEPARATOR})?(.*)", re.IGNORECASE | re.DOTALL)
_LONGEST_ITEM = 80
_SUGGESTIONS = 25
_LONGEST_SUGGESTION = 100


class Names:
    """Finds and suggests the players who could be traded in a league."""

    def __init__(
        self,
        season: Season,
        players: Mapping[str, Player],
        notability: Callable[[Player], float] = has_team,
    ) -> None:
        self._season, self._players, self._notability = season, players, notability
        self._owners = owners_of(season)

    @cached_property
    def _rostered(self) -> NameIndex[Player]:
        held = (self._players[id_] for id_ in self._owners if id_ in self._players)
        return NameIndex(held, self._notability)

    @cached_property
    def active(self) -> NameIndex[Player]:
        """Those who are rostered or just drafted, or on an NFL team at a position that starts."""
        started, draft = set(started_positions(self._season.rules.slots)), self._season.open_draft
        held = {*self._owners, *(pick.player for pick in (draft.picks if draft else ()))}
        active = (
            player
            for player in self._players.values()
            if player.id in held or (player.team and started.intersection(player.positions))
        )
        return NameIndex(active, self._notability)

    def find(self, text: str) -> Player:
        """Find the player that a typed name means, or raise an error that offers the nearest.

        A whole name must fit one player; a part of one need only be clear among the rostered.
        """
        if self.active.matches(text):
            return self.active.find(text)
        if self._rostered.like(text, whole_words=True) and "(" not in text:
            return self._rostered.find(text)
        if not self.active.like(text, whole_words=True):
            everyone = NameIndex(self._players.values())
            if everyone.matches(text):
                return everyone.find(text)
        return self.active.find(text, f"among the players, nor read it as a pick ({EXAMPLES})")

    def suggest(self, typed: str, team: int | None, *, own: bool) -> list[str]:
        """Complete the last name in a typed list, and return the whole text for each choice.

        `own` puts `team`'s players first, and otherwise they come last.
        """
        head, tail = _split_last(without_notes(typed))
        named = set()
        for item in split_assets(head)[: 2 * MOST_PLAYERS]:
            chosen = self.active.candidates(item) if "(" in item else self.active.matches(item)
            if len(chosen) == 1:
                named.add(chosen[0].id)
                # Only the last name has room for its details.
                head = head.replace(item, self.label(chosen[0])) if "(" in item else head
        if re.match(r"[$#'0-9]", tail) and not self.active.like(tail):
            return [typed]
        found = (self.active if tail else self._rostered).like(tail) or list(
            dict.fromkeys([*self._rostered.nearest(tail, 5), *self.active.nearest(tail, 5)])
        )

        def order(player: Player) -> tuple[bool, bool, bool]:
            owner = self._owners.get(player.id)
            if owner is None:
                return True, True, True
            return False, (owner.id == team) != own, player.id not in owner.starters

        best = sorted((p for p in found if p.id not in named), key=order)[:_SUGGESTIONS]
        return [self._completed(head, player) for player in best]

    def _completed(self, head: str, player: Player) -> str:
        """Add a player to a typed list, with his position, team and owner if they fit."""
        owner = self._owners.get(player.id)
        whole = f"{head} {suggestion(player, owner.name if owner else 'free agent')}".strip()
        return whole if len(whole) <= _LONGEST_SUGGESTION else f"{head} {self.label(player)}"

    def label(self, player: Player) -> str:
        """Name a player as briefly as can be read back: a suggestion holds 100 characters."""
        return player.name if self.active.matches(player.name) == [player] else describe(player)


def parse_package(text: str, league: League, names: Names) -> Package:
    """Read the players, picks and FAAB of one typed side of a trade."""
    text = re.sub(r"(\$[0-9]{1,3}),([0-9]{3})\b", r"\1\2", without_notes(text))
    for team in league.current.teams:
        # A name such as "Salt & Pepper" would be split, so its number stands in.
        if re.search(rf"\w.*{SEPARATOR}.*[^\W\d]", team.name, re.IGNORECASE):
            text = re.sub(re.escape(team.name), f"#{team.id}", text, flags=re.IGNORECASE)
    items = split_assets(re.sub(r",\s*(?=[js]r\b)", " ", text, flags=re.IGNORECASE))
    limits = f"Give each side up to {MOST_PLAYERS} players, {MOST_PICKS} picks and some FAAB"
    if not 1 <= len(items) <= MOST_PLAYERS + MOST_PICKS + 1:
        raise InputError(f"{limits}, such as Sam Reed, 2027 2nd, $10.")
    picks, typed_names, faab = [], [], 0
    for item in items:
        if len(item) > _LONGEST_ITEM:
            raise InputError(f'"{item[:40]}…" is too long. Put commas between players and picks.')
        if (money := _FAAB.fullmatch(item.casefold())) and (money[1] or money[3]):
            faab += _dollars(int(money[2]), league.current)
        elif pick := parse_pick(item, league):
            picks.append(pick)
        else:
            typed_names.append(item)
    if len(typed_names) > MOST_PLAYERS or len(picks) > MOST_PICKS:
        raise InputError(f"That trade is too large. {limits}.")
    return Package(tuple(names.find(name).id for name in typed_names), tuple(picks), faab)


def names_only_picks(text: str) -> bool:
    """Tell whether a typed side of a trade holds nothing but draft picks, in any league."""
    return all(read_pick(item).form for item in split_assets(without_notes(text)))


def check_once(give: Package, get: Package, players: Mapping[str, Player]) -> None:
    """Raise if a trade names a player more than once."""
    for player, times in Counter([*give.players, *get.players]).items():
        if times > 1:
            both = player in give.players and player in get.players
            where = "on both sides" if both else f"listed {times} times"
            raise InputError(f"{players[player].name} is {where}. Name each player once.")


def find_partner(league: League, typed: str | None, first: int | None) -> int | None:
    """Find the id of the team typed as partner, which must not be the `first` team."""
    partner = find_team(league.current.teams, typed).id if typed else None
    if partner is not None and partner == first:
        raise InputError("A team can't trade with itself. Name the other team as partner.")
    return partner


def _dollars(amount: int, season: Season) -> int:
    budget = season.rules.faab_budget
    if not budget:
        raise InputError("This league has no FAAB budget. Leave the dollars out.")
    if not 1 <= amount <= budget * season.rules.teams:
        raise InputError(f"${amount:,} is no amount to trade here: each team gets ${budget:,}.")
    return amount


def _split_last(typed: str) -> tuple[str, str]:
    found = _LAST_ITEM.fullmatch(typed)
    return ((found[1] or "").strip(), found[2].strip()[:_LONGEST_ITEM]) if found else ("", "")
