"""A user's rules from plain text: "captain Allen; Cook 20-50%; at most 1 of Hill, Waddle"."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from analytics.dfs.contest import PRESETS
from analytics.dfs.contest_kinds import preset_named
from analytics.dfs.sites import POSITION_NAMES
from analytics.dfs.slate import Exposure, PlayerGroup, PlayerRole, Slate, SlatePlayer, Wishes
from analytics.errors import InputError
from analytics.league.names import NameIndex, position_code, team_named
from analytics.league.nfl import team_code
from analytics.words import count, listing

MOST_GROUPS = 60
_MOST_MEMBERS = 60
_LONGEST_RULE = 600
_EXAMPLES = (
    '"captain Allen", "Cook 20-50%", "at most 1 of Hill, Waddle", "if Allen then Shakir",'
    ' "no TE in flex" or "no defence against my players", with ; between rules'
)
_NUMBERS = {"none": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER = rf"(\d|{'|'.join(_NUMBERS)})"
_MOST = r"\b(?:at most|max(?:imum)?|no more than|up to|only)|<=?|\u2264"
_LEAST = r"\b(?:at least|min(?:imum)?|no fewer than)|>=?|\u2265"
_SHARE = r"(\d{1,3}(?:\.\d+)?|\.\d+) ?(%?)"
_BOUND = rf"(?:({_LEAST}) ?|(?:{_MOST}) ?|(?<![\w.-])){_SHARE}(?: ?(?:-|\u2013|to) ?{_SHARE})?"
_WORDED_BOUND = rf"(?:{_LEAST}|{_MOST}) ?{_SHARE}"
_EXPOSURE = rf"(.*?)[:=]? ?({_WORDED_BOUND}[ ,]*(?:and )?{_WORDED_BOUND}|{_BOUND})"
_CAPTAIN = r"(?:cpt|capt|captains?|mvp)"
_ROLES: dict[Literal["captain", "flex"], str] = {"captain": _CAPTAIN, "flex": "flex"}
_DEFENCE = r"(?:defen[cs]es?|dst|d/st|def|d)"
_POSITION = r"(?:qb|rb|wr|te|k|dst|def)s?\b"
_POSITIONS = rf"((?:{_POSITION}[ ,/]*(?:or |and )?){{1,6}})"
_POSITIONS_IN_FLEX = rf"(?:only )?(no )?{_POSITIONS}(?:only )?(?:in |at )?(?:the )?flex(?: only)?"
_FLEX_POSITIONS = rf"flex[:= ]+(?:only:? )?(no |not )?{_POSITIONS}(?:only)?"
_AGAINST = r"\b(?:against|vs|versus|facing|opposing)\b"
_OPPOSING_DEFENCE = rf"(no|avoid|never|allow) (?=.*\b{_DEFENCE}(?: |$)).*{_AGAINST}.*"
_GROUP = rf"(?:({_MOST})|({_LEAST})|exactly)? ?{_NUMBER} (of|from):? (.+)"
# A comma ends a rule after a percentage, or before words that can only start one.
_BETWEEN_RULES = re.compile(
    rf"[;\n]|(?<=%) ?,(?! ?(?:{_MOST}|{_LEAST}) ?[\d.]+ ?(?:%|,|;|$))"
    rf"|, ?(?=(?:if|no|allow|lock|ban|captain|contest|exactly|at most \w+ of|at least \w+ of)\b"
    rf"|flex:? {_POSITION})",
    re.IGNORECASE,
)
_BETWEEN_NAMES = r"[;\n]|,(?! *[JS]r\b)"


def slate_names(slate: Slate) -> NameIndex[SlatePlayer]:
    """Index a slate's players by name. The further above the least salary, the more notable."""
    least = min((player.salary for player in slate.players), default=0)
    return NameIndex(slate.players, lambda player: player.salary - least)


class RuleBook:
    """Gathers a user's rules for so many lineups of a slate, from any number of texts."""

    def __init__(self, slate: Slate, lineups: int) -> None:
        self._slate, self._lineups, self._names = slate, lineups, slate_names(slate)
        self._ids = {p.id: PlayerRole(index) for index, p in enumerate(slate.players) if p.id}
        for index, player in enumerate(slate.players):
            if player.captain_id:
                self._ids[player.captain_id] = PlayerRole(index, "captain")
        self.locked: set[PlayerRole] = set()
        self.banned: set[PlayerRole] = set()
        # None leaves it to the kind of contest.
        self.defence_apart: bool | None = None
        # Presets, by contest id.
        self.contests: dict[str, str] = {}
        self._captains: set[PlayerRole] = set()
        self._groups: list[PlayerGroup] = []
        self._labelled: dict[str, set[PlayerRole]] = {}
        self._exposures: dict[PlayerRole, Exposure] = {}
        self._flex: frozenset[str] | None = None
        # The player on whose line of a file the present rule stands.
        self._subject: int | None = None

    def players(self, text: str | None) -> list[PlayerRole]:
        """Read names or the site's ids between commas. A captain's id, or CPT, means that slot."""
        parts = (part.strip() for part in re.split(_BETWEEN_NAMES, text or ""))
        return [self._who(part) for part in parts if part]

    def read(self, text: str | None, subject: int | None = None) -> None:
        """Add the rules in a text. Those that name nobody are about the `subject`."""
        self._subject = subject
        for part in _BETWEEN_RULES.split(re.sub(r"[^\S\n]+", " ", text or "")):
            if rule := part.strip(" ,").rstrip("."):
                self._read_rule(rule)

    def read_lines(self, rules: Mapping[int, Sequence[str]]) -> None:
        """Add the rules on each player's line of a projections file."""
        for player, texts in sorted(rules.items()):
            try:
                self.read(";".join(texts), player)
            except InputError as error:
                name = self._slate.players[player].name
                raise InputError(f"On {name}'s line of your projections: {error}") from error

    def _read_rule(self, rule: str) -> None:
        forms = (
            (_OPPOSING_DEFENCE, self._defence),
            (_POSITIONS_IN_FLEX, self._flex_rule),
            (_FLEX_POSITIONS, self._flex_rule),
            (r"contest #?([\w-]+)[:= ]+(?:is )?(?:an? )?(.+)", self._contest),
            (r"(?:if )?(.*?),? ?(?:\bthen\b|->|=>|\u2192) ?(.+)", self._conditional),
            (_GROUP, self._group),
            (r"group (.+)", self._label),
            (r"(lock|ban|exclude|no(?! more| fewer))\b:? ?(.*)", self._lock_or_ban),
            (_EXPOSURE, self._exposure),
            (rf"{_CAPTAIN}\b[:= ]*(.*)|(.+?) (?:as |at |is )?{_CAPTAIN}", self._captain),
        )
        for pattern, add in forms if len(rule) <= _LONGEST_RULE else ():
            match = re.fullmatch(pattern, rule, re.IGNORECASE)
            if match and (add != self._exposure or self._is_exposure(match)):
                add(match)
                return
        raise InputError(f'I don\'t understand the rule "{rule[:80]}". Try {_EXAMPLES}.')

    def wishes(self) -> Wishes:
        """Put the rules together, or raise InputError if two of them contradict each other."""
        locked = set(self.locked)
        groups = [
            *self._groups,
            *(PlayerGroup(frozenset(g), 0, 1) for g in self._labelled.values()),
        ]
        if len(groups) > MOST_GROUPS:
            raise InputError(f"I take at most {MOST_GROUPS} groups and if-rules. Drop some.")
        if len(self._captains) == 1:
            locked |= self._captains
        elif self._captains:
            groups.append(PlayerGroup(frozenset(self._captains), 1))
        if len(captains := [who for who in locked if who.role == "captain"]) > 1:
            either = " or ".join(self._slate.players[who.player].name for who in sorted(captains))
            raise InputError(f'A lineup has one captain. Try the rule "captain {either}".')
        for who in sorted(locked):
            limits = (self._exposures.get(each) for each in (who, PlayerRole(who.player)))
            is_limited = any(e and e.most is not None and e.most < self._lineups for e in limits)
            if is_limited or self.banned & {who, PlayerRole(who.player)}:
                done = "limited the exposure of" if is_limited else "banned"
                raise InputError(f"You both locked and {done} {self.name(who)}. Choose one.")
        groups += [PlayerGroup(frozenset([who]), 1) for who in sorted(locked) if who.role != "any"]
        if in_one_role := frozenset(who for who in self.banned if who.role != "any"):
            groups.append(PlayerGroup(in_one_role, 0, 0))
        return Wishes(
            locked=frozenset(who.player for who in locked),
            banned=frozenset(who.player for who in self.banned if who.role == "any"),
            exposures=tuple(self._exposures.values()),
            groups=tuple(groups),
            defence_apart=bool(self.defence_apart),
            flex=self._flex,
        )

    def understood(self) -> list[str]:
        """Say each rule back, but for locks and bans, in the one form that it was taken to have."""
        said = [f"captain {self._listed(self._captains, 'or')}"] if self._captains else []
        labelled = [PlayerGroup(frozenset(members), 0, 1) for members in self._labelled.values()]
        for group in (*self._groups, *labelled):
            if group.least == group.most:
                number = f"exactly {group.least}" if group.least else "none"
            else:
                number = f"at least {group.least}" if group.least else f"at most {group.most}"
            words = f"{number} of {self._listed(group.members, 'and')}"
            if group.least == len(group.members):
                words = self._listed(group.members, "and")
            elif team := self._whole_team(group.members):
                words = f"{number} from {team}"
            elif group.when and (group.least, group.most) == (1, None):
                words = self._listed(group.members, "or")
            said.append(f"if {self.name(group.when)} then {words}" if group.when else words)
        for limit in self._exposures.values():
            most = self._lineups if limit.most is None else limit.most
            if limit.least or most < self._lineups:
                said.append(f"{self.name(limit.who)} in {limit.least} to {count(most, 'lineup')}")
        if self._flex:
            said.append(f"FLEX only {listing(sorted(self._flex), 'or')}")
        if self.defence_apart:
            said.append("no defence against your own players")
        return said

    def name(self, who: PlayerRole) -> str:
        """Name a player, after his slot if only that is meant."""
        return role_name(self._slate, who)

    def _whole_team(self, members: frozenset[PlayerRole]) -> str | None:
        players, named = self._slate.players, {who.player for who in members}
        team = players[min(named)].team
        return team if named == {i for i, p in enumerate(players) if p.team == team} else None

    def _listed(self, members: set[PlayerRole] | frozenset[PlayerRole], joiner: str) -> str:
        return listing([self.name(who) for who in sorted(members)], joiner, most=6)

    def _who(self, text: str) -> PlayerRole:
        text = text.strip()
        role: Literal["any", "captain", "flex"] = "any"
        for named, pattern in _ROLES.items():
            marked = rf"{pattern}\b[: ]*(.*)|(.+?)(?: as| at)? \(?{pattern}\)?"
            if match := re.fullmatch(marked, text, re.IGNORECASE):
                text, role = match[1] or match[2] or "", named
        if role != "any" and not self._slate.format.has_captain:
            raise InputError(
                "Only a single game has a captain and a FLEX of its own, and this slate is"
                f" {self._slate.format.name}. Give the name alone."
            )
        bracketed = re.fullmatch(r".*\(([\w-]+)\)", text)
        if who := self._ids.get(bracketed[1] if bracketed else text):
            return who if role == "any" else PlayerRole(who.player, role)
        if not text and self._subject is not None:
            return PlayerRole(self._subject, role)
        if not text:
            raise InputError(f"One of your rules names no player. Try {_EXAMPLES}.")
        return PlayerRole(self._slate.players.index(self._names.find(text, "on this slate")), role)

    def _several(self, text: str) -> list[PlayerRole]:
        parts = re.split(
            rf"(?i)(?:{_BETWEEN_NAMES})(?: ?(?:or|and) )?| (?:or|and|nor|&|\+|/) ", text
        )
        if len(parts) > _MOST_MEMBERS:
            raise InputError(f"A rule may name at most {_MOST_MEMBERS} players. Name fewer.")
        return [self._who(part) for part in parts if part.strip()] or [self._who("")]

    def _defence(self, match: re.Match[str]) -> None:
        self.defence_apart = match[1].casefold() != "allow"

    def _flex_rule(self, match: re.Match[str]) -> None:
        slots = [slot for slot in self._slate.format.slots if slot.name == "FLEX"]
        if not slots:
            raise InputError("This slate has no FLEX slot. Drop the rule about it.")
        words = re.findall(_POSITION, match[2], re.IGNORECASE)
        named = {position_code(re.sub("(?i)s$", "", word)) for word in words}
        allowed = self._flex or frozenset(slots[0].positions)
        self._flex = allowed - named if match[1] else allowed & named
        if not self._flex:
            names = listing([POSITION_NAMES[each] for each in slots[0].positions], "or")
            raise InputError(f'"{match[0]}" leaves nobody for the FLEX, which takes a {names}.')

    def _contest(self, match: re.Match[str]) -> None:
        kind = match[2].casefold().replace(" ", "-")
        if not (preset := kind if kind in PRESETS else preset_named(match[2])):
            raise InputError(
                f'"{match[2]}" is no kind of contest. Give {listing([*PRESETS], "or")}.'
            )
        self.contests[match[1]] = preset

    def _conditional(self, match: re.Match[str]) -> None:
        if re.search(r"(?i) (and|&|\+) |^(not|no) ", match[1]):
            raise InputError(
                f'"{match[0][:80]}": after "if", name one player, or several with "or".'
            )
        for when in self._several("" if match[1].casefold() == "if" else match[1]):
            then = match[2]
            if counted := re.fullmatch(_GROUP, then, re.IGNORECASE):
                self._group(counted, when)
            elif refused := re.fullmatch(r"(?:not|no|never|neither) (.+)", then, re.IGNORECASE):
                self._groups.append(PlayerGroup(frozenset(self._several(refused[1])), 0, 0, when))
            else:
                members = frozenset(self._several(then))
                least = 1 if re.search(r"(?i) (or|/) ", then) else len(members)
                self._add(PlayerGroup(members, least, None, when), match[0])

    def _group(self, match: re.Match[str], when: PlayerRole | None = None) -> None:
        at_most, at_least, word, kind, names = match.groups()
        number = int(word) if word.isdecimal() else _NUMBERS[word.casefold()]
        team = team_named(names) or team_code(names)
        members = [PlayerRole(i) for i, p in enumerate(self._slate.players) if p.team == team]
        if kind.casefold() == "of" or not members:
            members = self._several(names)
        # "If A then one of B, C" is not against having both.
        is_open = at_least or (when and number and match[0].casefold().startswith(word.casefold()))
        group = PlayerGroup(
            frozenset(members), 0 if at_most else number, None if is_open else number, when
        )
        self._add(group, match[0])

    def _add(self, group: PlayerGroup, rule: str) -> None:
        if group.least > min(len(group.members), self._slate.format.size):
            raise InputError(
                f'"{rule[:80]}" asks for more players than it can have. Ask for fewer.'
            )
        self._groups.append(group)

    def _label(self, match: re.Match[str]) -> None:
        self._labelled.setdefault(match[1].casefold(), set()).add(self._who(""))

    def _lock_or_ban(self, match: re.Match[str]) -> None:
        players = self.locked if match[1].casefold() == "lock" else self.banned
        players.update(self._several(match[2]))

    def _captain(self, match: re.Match[str]) -> None:
        if not self._slate.format.has_captain:
            raise InputError("Only a single game has a captain. To have a player, lock him.")
        named = self._several(match[1] or match[2] or "")
        self._captains.update(PlayerRole(who.player, "captain") for who in named)

    def _is_exposure(self, match: re.Match[str]) -> bool:
        """Tell "CPT 40" on a player's line from "captain 109", whose number is an id."""
        is_captain_alone = re.fullmatch(rf"{_CAPTAIN}( .*(,| or))?", match[1], re.IGNORECASE)
        return not (is_captain_alone and self._subject is None and match[2].strip() in self._ids)

    def _exposure(self, match: re.Match[str]) -> None:
        for who in self._several(re.sub(r"(?i)\b(exposure|in)$", "", match[1])):
            limit = self._exposures.get(who, Exposure(who))
            for bound in re.finditer(_BOUND, match[2], re.IGNORECASE):
                is_least, first, first_sign, second, second_sign = bound.groups()
                share = _share(first, first_sign or second_sign)
                if is_least or second:
                    limit = replace(limit, least=math.ceil(share * self._lineups - 1e-9))
                if second:
                    share = _share(second, second_sign or first_sign)
                if second or not is_least:
                    limit = replace(limit, most=most_lineups(share, self._lineups))
                if second and float(first) > float(second):
                    raise InputError(f'In "{match[0][:80]}", put the smaller share first.')
            if limit.most is not None and limit.least > limit.most + 1:
                raise InputError(f"The least exposure of {self.name(who)} is above his most.")
            if limit.most is not None:
                # Rounding can cross the two, as when both are 25% of ten lineups.
                limit = replace(limit, least=min(limit.least, limit.most))
            self._exposures[who] = limit


def role_name(slate: Slate, who: PlayerRole) -> str:
    """Name a player, after his slot if only that is meant: "CPT Al Ace"."""
    name = slate.players[who.player].name
    if who.role == "any":
        return name
    return f"{slate.format.slots[0 if who.role == 'captain' else 1].name} {name}"


def appearances(exposure: float, lineups: int) -> int:
    """Turn the limit on every player's exposure, a percentage, into a number of lineups."""
    if exposure == 0:
        raise InputError("An exposure of 0 leaves nobody to pick. Give a percentage, such as 50.")
    return most_lineups(_share(str(exposure), ""), lineups)


def most_lineups(share: float, lineups: int) -> int:
    """Round a share of the lineups down, but not to none unless it is none."""
    return max(1, math.floor(share * lineups + 1e-9)) if share else 0


def _share(number: str, percent_sign: str | None) -> float:
    value = float(number)
    if value > 100:
        raise InputError(f"An exposure of {value:g}% is more than all. Give 0 to 100.")
    if value == 1 and not percent_sign:
        raise InputError("An exposure of 1 could mean 1% or all. Give 0.01 for 1%, or 100 for all.")
    # Other tools take a share, and nobody means half of one per cent.
    return value if value < 1 and not percent_sign else value / 100
