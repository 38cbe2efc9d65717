"""Finding players by name, however a site, a vendor or a thumb spells it.

Case, accents, punctuation and suffixes do not count. A typo is never guessed at, and namesakes
are told apart only by team, position or suffix. People, but not files, may use nicknames.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Generic, Protocol, TypeVar

from analytics.errors import InputError
from analytics.league.nfl import NEXT_SEASON, Player, team_code
from analytics.league.nicknames import USUAL_NICKNAMES, initials, is_clipped
from analytics.words import listing

DEFENCE = "DEF"

# Each team's place, then its nicknames, past ones too.
_TEAMS = {
    "ARI": ("arizona", "cardinals"),
    "ATL": ("atlanta", "falcons"),
    "BAL": ("baltimore", "ravens"),
    "BUF": ("buffalo", "bills"),
    "CAR": ("carolina", "panthers"),
    "CHI": ("chicago", "bears"),
    "CIN": ("cincinnati", "bengals"),
    "CLE": ("cleveland", "browns"),
    "DAL": ("dallas", "cowboys"),
    "DEN": ("denver", "broncos"),
    "DET": ("detroit", "lions"),
    "GB": ("green bay", "packers"),
    "HOU": ("houston", "texans"),
    "IND": ("indianapolis", "colts"),
    "JAX": ("jacksonville", "jaguars"),
    "KC": ("kansas city", "chiefs"),
    "LAC": ("los angeles", "chargers"),
    "LAR": ("los angeles", "rams"),
    "LV": ("las vegas", "raiders"),
    "MIA": ("miami", "dolphins"),
    "MIN": ("minnesota", "vikings"),
    "NE": ("new england", "patriots"),
    "NO": ("new orleans", "saints"),
    "NYG": ("new york", "giants"),
    "NYJ": ("new york", "jets"),
    "PHI": ("philadelphia", "eagles"),
    "PIT": ("pittsburgh", "steelers"),
    "SEA": ("seattle", "seahawks"),
    "SF": ("san francisco", "49ers"),
    "TB": ("tampa bay", "buccaneers", "bucs"),
    "TEN": ("tennessee", "titans"),
    "WAS": ("washington", "commanders", "redskins", "football team"),
}
_PLACES = Counter(place for place, *_ in _TEAMS.values())
_BY_PLACE = {place: code for code, (place, *_) in _TEAMS.items() if _PLACES[place] == 1}
_BY_NICKNAME = {name: code for code, (_, *names) in _TEAMS.items() for name in names}
_TEAM_PREFIXES = {
    *_PLACES,
    *map(str.lower, _TEAMS),
    *("", "ny", "la", "oakland", "san diego", "st louis"),
}

_POSITIONS = {
    **dict.fromkeys(("D", "DST", "D/ST", "DEFENSE", "DEFENCE"), DEFENCE),
    **dict.fromkeys(("FB", "HB"), "RB"),
    "PK": "K",
}
_DEFENCE_WORDS = re.compile(r" (d st|dst|def|d|defen[sc]e( special teams)?)$")
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "v"})
# Short first names that are not simply the start of the long one.
_LONG_NAMES = {
    "andy": "andrew",
    "bill": "william",
    "bob": "robert",
    "drew": "andrew",
    "gabe": "gabriel",
    "hollywood": "marquise",
    "jake": "jacob",
    "joe": "joseph",
    "kenny": "kenneth",
    "mike": "michael",
    "nate": "nathan",
    "nick": "nicholas",
    "robbie": "robby",
    "scotty": "scott",
    "tony": "anthony",
}
# Sleeper's other tags, such as IR and Out, are shown as they are.
_TAGS = {
    "Questionable": "Q",
    "Sus": "suspended",
    "NA": "inactive",
    "DNR": "not reported",
    "COV": "Out",
}
# What `suggestion` and `tagged_name` add inside the brackets.
_NOTES = re.compile(
    r" ·[^()]*(?=\))|(?:, |(?<=\())"
    r"(?:Q|IR|PUP|Out|Doubtful|suspended|inactive|not reported|(?:was|out) [^()]*)(?=\))"
)
_LONGEST_OWNER = 20
# A short name that fits several players means the one who is this many times as notable as any.
_CLEARLY_MORE_NOTABLE = 3
# How alike, out of 100, a typo and a name must be.
_ALIKE = 78


class Named(Protocol):
    """Anything that names a player, such as a Player or a row of a slate."""

    @property
    def name(self) -> str:
        """His full name."""

    @property
    def team(self) -> str | None:
        """His NFL team's code."""

    @property
    def position(self) -> str | None:
        """His main position."""


P = TypeVar("P", bound=Named)


def position_code(text: str) -> str:
    """Turn "D/ST", "wr12" or "RB/FLEX" into Sleeper's word for the position."""
    code = text.strip().upper().rstrip("0123456789")
    first = code.partition("/")[0]
    return _POSITIONS.get(code) or _POSITIONS.get(first, first)


def team_named(text: str) -> str | None:
    """Find the code of the team in "JAC", "Bears", "Chicago D/ST" or "Oakland Raiders"."""
    plain = _DEFENCE_WORDS.sub("", " ".join(_words(text)))
    if (code := team_code(plain)) in _TEAMS:
        return code
    for nickname, code in _BY_NICKNAME.items():
        if plain.endswith(nickname) and plain.removesuffix(nickname).strip() in _TEAM_PREFIXES:
            return code
    return _BY_PLACE.get(plain)


def describe(player: Named) -> str:
    """Write a player's name, position and team in a form that `NameIndex.find` accepts."""
    details = " ".join(filter(None, (player.position, player.team)))
    return f"{player.name} ({details})" if details else player.name


def injury_tag(player: Player) -> str:
    """Write a player's injury in brief, such as "IR", "Q" or "out until week 12"; "" if fit."""
    if player.out_until == NEXT_SEASON:
        return "out for the season"
    if player.out_until:
        return f"out until week {player.out_until}"
    if player.injury:
        return _TAGS.get(player.injury, player.injury)
    return f"was {player.stale_injury}" if player.stale_injury else ""


def tagged_name(player: Player, *details: str | None) -> str:
    """Name a player as every reply, post and chart does: "Sam Reed (IR)", "Sam Reed (WR, IR)"."""
    notes = ", ".join(filter(None, (*details, injury_tag(player))))
    return f"{player.name} ({notes})" if notes else player.name


def suggestion(player: Player, owner: str = "") -> str:
    """Label a player for autocomplete: "Sam Reed (WR KC · IR · Kilo)", which `find` accepts."""
    plain_owner = " ".join(re.sub(r"[(),·]", " ", owner).split())[:_LONGEST_OWNER].strip()
    notes = "".join(f" · {note}" for note in (injury_tag(player), plain_owner) if note)
    return f"{describe(player).removesuffix(')')}{notes})"


def without_notes(text: str) -> str:
    """Take the injuries and owners out of suggested or tagged names, before a list is split."""
    return _NOTES.sub("", text).replace(" ()", "")


def has_team(player: Named) -> bool:
    """Say whether a player is on an NFL team, which is the least sign that he is notable."""
    return bool(player.team)


class NameIndex(Generic[P]):
    """Looks players up by name. `notability`, from 0 up, says whom people most likely mean."""

    def __init__(self, players: Iterable[P], notability: Callable[[P], float] = has_team) -> None:
        self._notability = notability
        self._players = sorted(players, key=lambda player: -notability(player))
        self._by_name: dict[str, list[P]] = defaultdict(list)
        self._by_team: dict[str | None, list[P]] = defaultdict(list)
        for player in self._players:
            self._by_name["".join(_bare(player.name))].append(player)
            self._by_team[player.team].append(player)

    def matches(
        self,
        name: str,
        team: str | None = None,
        position: str | None = None,
        *,
        may_have_moved: bool = False,
    ) -> list[P]:
        """List everyone whom a row of a file could mean. Only a list of one is a match.

        A team that disagrees rules a player out, as the row may mean an absent namesake. An index
        of the whole NFL has no absent namesakes, and can pass `may_have_moved`.
        """
        team = team and (team_named(team) or team_code(team))
        position = position and position_code(position)
        namesakes = self._by_name.get("".join(_bare(name)), [])
        if position == DEFENCE or not namesakes:
            club = team_named(name) or (team if position == DEFENCE else None)
            if club:
                return [p for p in self._by_team.get(club, ()) if p.position == DEFENCE]
        found = [p for p in namesakes if not team or p.team == team]
        if team and found:
            # Sources disagree on the positions of some players, so here it only breaks ties.
            found = [p for p in found if p.position == position] or found
        else:
            if team:
                found = [p for p in self._by_team.get(team, ()) if _short_for(name, p.name)]
            if may_have_moved and not found:
                found = namesakes
            found = [p for p in found if not position or p.position == position]
        # Sources drop suffixes, so only one that is written out tells anybody apart.
        if len(found) > 1 and _words(name) != _bare(name):
            found = [p for p in found if _words(p.name) == _words(name)] or found
        return list(found)

    def candidates(self, text: str) -> list[P]:
        """List whom a typed name, nickname or suggestion could mean, the most notable first."""
        text = without_notes(text)
        typed = _words(text)
        spelled = f" {' '.join(typed)} "
        if named := self.matches(text) or [p for p, words in self._spelled if words == spelled]:
            return named
        found = self.like(text, whole_words=True)
        if len(found) > 1:
            best, second = sorted(map(self._notability, found), reverse=True)[:2]
            if best > _CLEARLY_MORE_NOTABLE * second:
                return [max(found, key=self._notability)]
        return found

    def find(self, text: str, where: str = "among the players") -> P:
        """Find the one player meant by "reed", "SR" or "Sam Reed WR KC", or raise InputError."""
        found = self.candidates(text)
        if len(found) == 1:
            return found[0]
        if found:
            options = listing([describe(player) for player in found], "or", most=6)
            raise InputError(f'"{text}" fits several players. Which one: {options}?')
        close = listing([describe(player) for player in self.nearest(text)], "or")
        advice = f"Did you mean {close}?" if close else "Check the spelling."
        raise InputError(f'I can\'t find "{text}" {where}. {advice}')

    def like(self, text: str, *, whole_words: bool = False) -> list[P]:
        """List those whose name, position and team hold every typed word, or its start.

        A nickname counts too. Initials and short forms do where no name holds the words.
        """
        typed = _words(without_notes(text))
        nickname = USUAL_NICKNAMES.get("".join(typed), "").replace(" ", "")
        known_as = self._by_name.get(nickname, []) if nickname else []

        if whole_words and not typed:
            return []
        parts = [f" {part} " if whole_words else f" {part}" for part in typed]
        fitting = self._spelled
        for part in parts:
            fitting = [(player, words) for player, words in fitting if part in words]
        found = [*known_as, *(player for player, _ in fitting if player not in known_as)]
        if found and whole_words:
            return found
        shortened = [p for p in self._players if _is_short_form(typed, p) and p not in found]
        return [*known_as, *sorted([*found[len(known_as) :], *shortened], key=self._by_notability)]

    def nearest(self, text: str, most: int = 3) -> list[P]:
        """List whom a typo may have meant: to suggest, never to use."""
        from rapidfuzz import fuzz

        typed = _bare(without_notes(text).partition("(")[0])

        def likeness(player: P) -> float:
            words = _bare(player.name)
            # One typed word is held against each of the name's, and several against the whole.
            forms = [*words, "".join(words)] if len(typed) == 1 else [" ".join(words)]
            return max(fuzz.ratio(" ".join(typed), form) for form in forms)

        scores = [likeness(player) for player in self._players]
        least = max(_ALIKE, max(scores, default=0) - 3)
        return [p for p, score in zip(self._players, scores, strict=True) if score >= least][:most]

    @cached_property
    def _spelled(self) -> list[tuple[P, str]]:
        """Each player with the words of his name, position and team, each between spaces."""
        return [(p, f" {' '.join(_words(describe(p)))} ") for p in self._players]

    def _by_notability(self, player: P) -> float:
        return -self._notability(player)


def _is_short_form(typed: tuple[str, ...], player: Named) -> bool:
    """Say whether typed words are a player's initials, or as "DHop", "P. Reed" or "Pat Reed"."""
    if not typed or player.position == DEFENCE:
        return False
    words = _bare(player.name)
    if len(words) < 2:
        return False
    if len(typed) > 1 and typed[1:] == words[1:]:
        return typed[0] == words[0][0] or _short_for(" ".join(typed), player.name)
    word = "".join(typed)
    if word[0] != words[0][0]:
        return False
    return word in initials(player.name) or is_clipped(word, words[0], words[1])


@lru_cache(maxsize=16384)
def _words(name: str) -> tuple[str, ...]:
    """Split a name into plain lower-case words, first name first."""
    last, comma, first = name.partition(",")
    if comma and first.strip(" .").casefold() not in _SUFFIXES:
        name = f"{first} {last}"
    letters = unicodedata.normalize("NFKD", name.casefold())
    return tuple(
        re.findall(r"[^\W_]+", re.sub("['`.\u2018\u2019\u02bc\u0300-\u036f]", "", letters))
    )


@lru_cache(maxsize=16384)
def _bare(name: str) -> tuple[str, ...]:
    """Split a name into words, without a suffix such as Jr."""
    words = _words(name)
    return words[:-1] if len(words) > 2 and words[-1] in _SUFFIXES else words


def _short_for(one: str, other: str) -> bool:
    """Say whether two names differ only as Mitch and Mitchell Trubisky do."""
    first, second = _bare(one), _bare(other)
    if len(first) < 2 or first[1:] != second[1:]:
        return False
    short, long = sorted((first[0], second[0]), key=len)
    if _LONG_NAMES.get(long) == short or long.startswith(_LONG_NAMES.get(short, " ")):
        return True
    # One missing letter is a typo.
    return 3 <= len(short) < len(long) - 1 and long.startswith(short)
