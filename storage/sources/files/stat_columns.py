"""Which stat each column of a file of projections holds."""

import re

# A heading such as "Passing Yards" is a play and a measure. FantasyPros gives the measure alone.
_PLAYS = {
    "pass": ("pass", "passing", "pa", "p"),
    "rush": ("rush", "rushing", "run", "rsh", "ru"),
    "rec": ("rec", "receiving", "reception", "recv", "rcv", "re"),
}
_MEASURES = {
    **dict.fromkeys(("att", "atts", "attempts"), "att"),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), "yd"),
    **dict.fromkeys(("td", "tds", "touchdown", "touchdowns"), "td"),
    **dict.fromkeys(("fd", "1d", "firstdowns"), "fd"),
    **dict.fromkeys(("2pt", "2ptconversions"), "2pt"),
}
_COMPLETIONS = ("cmp", "comp", "comps", "completions")
_INTERCEPTIONS = ("int", "ints", "interceptions")
_CATCHES = ("rec", "recs", "recpt", "rcpt", "reception", "receptions", "catches")
_TARGETS = ("tgt", "tgts", "tar", "targets")
_CARRIES = ("car", "carries", "rushes")
_MEASURES_OF = {
    "pass": dict.fromkeys(_COMPLETIONS, "cmp") | dict.fromkeys(_INTERCEPTIONS, "int"),
    "rush": dict.fromkeys(_CARRIES, "att"),
    "rec": dict.fromkeys(_TARGETS, "tgt"),
}
# Words around a stat's name that do not change it: "Proj Rec", "MISC_FL", "YDS_MID".
_PADDING = re.compile(r"^(projected|proj|misc|total)|(projected|proj|mid)$")
_OFFENCE = {
    **dict.fromkeys(_COMPLETIONS, "pass_cmp"),
    **dict.fromkeys(_INTERCEPTIONS, "pass_int"),
    **{play + word: "rec" for play in ("", *_PLAYS["rec"]) for word in _CATCHES},
    **dict.fromkeys(_TARGETS, "rec_tgt"),
    **dict.fromkeys(("fl", "fuml", "fumlost", "fumbleslost", "lostfumbles"), "fum_lost"),
    **dict.fromkeys(_CARRIES, "rush_att"),
}
_KICKING = {
    **dict.fromkeys(("fg", "fgm", "fgmade", "fieldgoals", "fieldgoalsmade"), "fgm"),
    **dict.fromkeys(("xpt", "xp", "xpm", "epm", "pat", "xpmade", "patmade", "extrapoints"), "xpm"),
    **dict.fromkeys(("fga", "fgatt", "fieldgoalattempts"), "fga"),
}
_DEFENCE = {
    **dict.fromkeys(("sack", "sacks"), "sack"),
    **dict.fromkeys(_INTERCEPTIONS, "int"),
    **dict.fromkeys(("td", "tds", "deftd", "deftds"), "def_td"),
    **dict.fromkeys(("safety", "safeties", "safe"), "safe"),
    **dict.fromkeys(("pa", "ptsallow", "pointsallowed"), "pts_allow"),
    **dict.fromkeys(("ydsagn", "ydsallow", "yardsallowed"), "yds_allow"),
    **dict.fromkeys(("fr", "fumrec", "fumblesrecovered", "fumblerecoveries"), "fum_rec"),
    **dict.fromkeys(("ff", "forcedfumbles", "fumblesforced"), "ff"),
}


def stat_columns(headings: list[str]) -> dict[str, int]:
    """Find the place of each stat among a table's headings, under Sleeper's name for it."""
    headings = [_PADDING.sub("", name) for name in headings]
    # A table of defences has no plays of its own, and gives "INT" and "TD" another meaning.
    of_defences = {"sack", "pts_allow"} <= {_DEFENCE.get(name) for name in headings}
    named = _DEFENCE if of_defences else {**_OFFENCE, **_KICKING}
    columns: dict[str, int] = {}
    play = ""
    for place, name in enumerate(headings):
        stat = named.get(name)
        if stat is None and not of_defences:
            stat = _play_stat(name)
        if stat == "rec":
            play = "rec"
        elif stat == "pass_cmp":
            play = "pass"
        elif name in _CARRIES:
            play = "rush"
        elif stat is None and name in _MEASURES and not of_defences:
            if _MEASURES[name] == "att":
                beside = [_OFFENCE.get(each) for each in headings[max(place - 1, 0) : place + 2]]
                play = "pass" if "pass_cmp" in beside else "rush"
            stat = f"{play}_{_MEASURES[name]}"
            follows = {"yd": ("att", "cmp", "rec", "tgt"), "td": ("yd",)}.get(_MEASURES[name])
            previous = next(reversed(columns), "")
            in_order = not follows or (previous.startswith(play) and previous.endswith(follows))
            if not play or not in_order or stat in columns:
                # In an order that I don't know, there is no telling whose yards are whose.
                return {}
        if stat:
            columns.setdefault(stat, place)
    return columns


def _play_stat(name: str) -> str | None:
    """From a play and a measure in either order: "receivingrec", "yardsrushing"."""
    for play, spelling in _PLAYS.items():
        for measure, stat in (_MEASURES | _MEASURES_OF[play]).items():
            for word in spelling:
                if name in (word + measure, measure + word):
                    return f"{play}_{stat}"
    return None
