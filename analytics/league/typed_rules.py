"""The rules of a league from files: those typed as options, those it had, or stated defaults."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from analytics.errors import InputError
from analytics.league.history import Season
from analytics.league.names import position_code
from analytics.league.nfl import weeks_in
from analytics.league.rules import Playoffs, Rules
from analytics.league.slots import SLOT_POSITIONS, started_positions
from analytics.players.model import shipped_model
from analytics.players.scaling import REFERENCE_SCORING

_USUAL_SLOTS = ("QB", "RB", "RB", "WR", "WR", "TE", "FLEX", "K", "DEF")
_DEFENDERS = ("DL", "LB", "DB")
_MOST_SLOTS = 40
# With at least so many teams, so many make the playoffs.
_PLAYOFF_PLACES = ((10, 6), (4, 4), (0, 2))
_SLOT_NAMES = {
    **dict.fromkeys(("W/R/T", "RB/WR/TE", "WR/RB/TE", "FLX"), "FLEX"),
    **dict.fromkeys(("W/R", "RB/WR", "WR/RB"), "WRRB_FLEX"),
    **dict.fromkeys(("W/T", "WR/TE"), "REC_FLEX"),
    **dict.fromkeys(("Q/W/R/T", "SUPERFLEX", "SF", "OP"), "SUPER_FLEX"),
    "IDP": "IDP_FLEX",
}
_PER_CATCH = {"standard": 0.0, "std": 0.0, "nonppr": 0.0, "half": 0.5, "halfppr": 0.5}
_PER_CATCH |= {"0.5ppr": 0.5, "ppr": 1.0, "fullppr": 1.0}
# Sleeper has many rare stats in these families, which the model of players does not list.
_FAMILIES = ("bonus_", "def_", "fg", "fum", "idp_", "st_", "pts_allow_", "yds_allow_")


@dataclass(frozen=True)
class TypedRules:
    """The rules typed as options of an import; None where one was left out."""

    slots: str | None
    scoring: str | None
    last_week: int | None
    dynasty: bool | None


def rules_for(
    year: int, teams: int, positions: Sequence[str], typed: TypedRules, before: Season | None
) -> Rules:
    """Work out a season's rules from the typed options, the nearest season or defaults.

    `positions` are those of all players held; `before` is the nearest stored season.
    """
    if typed.slots:
        slots = parse_slots(typed.slots)
    else:
        held = Counter(positions)
        defenders = (p for p in _DEFENDERS for _ in range(round(held[p] / teams)))
        slots = before.rules.slots if before else (*_USUAL_SLOTS, *defenders)
    if typed.scoring or not before:
        scoring = parse_scoring(typed.scoring or "half", slots)
    else:
        scoring = dict(before.rules.scoring)
    if typed.last_week:
        last = min(typed.last_week, weeks_in(year))
    elif before:
        last = weeks_in(year) - max(weeks_in(before.year) - before.rules.weeks[-1], 0)
    else:
        last = weeks_in(year) - 1
    places = next(places for fewest, places in _PLAYOFF_PLACES if teams >= fewest)
    rounds = math.ceil(math.log2(places))
    is_dynasty = typed.dynasty
    if is_dynasty is None:
        is_dynasty = before is not None and before.rules.kind == "dynasty"
    rules = Rules(
        teams,
        slots,
        max(round(len(positions) / teams) - len(slots), 0),
        scoring,
        Playoffs(places, last - rounds + 1, (1,) * rounds),
    )
    return replace(rules, kind="dynasty") if is_dynasty else rules


def parse_slots(text: str) -> tuple[str, ...]:
    """Read starting slots from text such as "QB, 2 RB, WR x3, W/R/T".

    The bench is left out, as the size of the draft shows it.
    """
    slots: list[str] = []
    compact = re.sub(r"SUPER[ -]FLEX", "SUPER_FLEX", text.upper())
    compact = re.sub(r"\s*[X*:=]\s*(\d+)\b(?!\s*X\b)", r":\1", re.sub(r"FLEX", "FLX", compact))
    compact = re.sub(r"(?<![:\d])(\d+)\s*(?:X\s*)?(?=[A-Z])", r"\1", compact).replace("FLX", "FLEX")
    for part in re.findall(r"[^\s,;]+", compact):
        found = re.fullmatch(r"(\d{0,2})([A-Z/_]+)(?::(\d\d?))?", part)
        name = found[2] if found else part
        if name in ("BN", "BENCH", "IR"):
            continue
        slot = _SLOT_NAMES.get(
            name, name if "/" in name and name != "D/ST" else position_code(name)
        )
        if not found or slot not in SLOT_POSITIONS:
            raise InputError(
                f'"{part[:20]}" is no lineup slot. Write them like "QB, 2 RB, 3 WR, TE, FLEX,'
                ' SUPERFLEX, K, DEF"; RB/WR, WR/TE, DL, LB, DB and IDP work too.'
            )
        slots += [slot] * int(found[1] or found[3] or 1)
    if not 0 < len(slots) <= _MOST_SLOTS:
        raise InputError(f"slots must name 1 to {_MOST_SLOTS} starters, not {len(slots)}.")
    return tuple(slots)


def parse_scoring(text: str, slots: Sequence[str]) -> dict[str, float]:
    """Read scoring from text such as "ppr, pass_td=6": a usual one or "none", then changes."""
    has_defenders = any(position in _DEFENDERS for position in started_positions(slots))
    scoring = {s: float(v) for s, v in REFERENCE_SCORING.items() if has_defenders or "idp" not in s}
    scoring["rec"] = _PER_CATCH["half"]
    changes = {}
    for part in filter(None, map(str.strip, re.split(r"[,;]", text.casefold()))):
        base = re.sub(r"[\s_-]", "", part)
        if base == "none":
            scoring = {}
        elif base in _PER_CATCH:
            scoring["rec"] = _PER_CATCH[base]
        elif found := re.fullmatch(r"(\w+)\s*[=:]\s*([-+]?(?:\d{1,3}\.?\d*|\.\d+))", part):
            changes[_stat(found[1])] = float(found[2])
        else:
            raise InputError(
                f'I can\'t read "{part[:30]}" as scoring. Write standard, half or ppr, then any'
                ' changes: "ppr, pass_td=6, bonus_rec_te=0.5".'
            )
    scoring = {stat: value for stat, value in sorted((scoring | changes).items()) if value}
    if not scoring:
        raise InputError("That scoring gives no points at all. Write standard, half or ppr.")
    return scoring


def _stat(name: str) -> str:
    known = {stat for position in shipped_model().positions.values() for stat in position.stats}
    if name in known or name in REFERENCE_SCORING or name.startswith(_FAMILIES):
        return name
    raise InputError(
        f'"{name[:30]}" is no stat that I know. Use Sleeper\'s names, such as pass_td, pass_int,'
        " rec, rec_fd, bonus_rec_te or fum_lost."
    )
