"""What ESPN's stat numbers mean in Sleeper's stats."""

from collections.abc import Container, Mapping

# What to call it, and the stats whose sum, with these factors, it is.
Item = tuple[str, Mapping[str, float]]


def _item(label: str, formula: str) -> Item:
    terms = formula.split()
    return label, {term.lstrip("-"): -1 if term.startswith("-") else 1 for term in terms}


def _table(rows: Mapping[int, tuple[str, str]]) -> dict[int, Item]:
    return {number: _item(*row) for number, row in rows.items()}


PLAYER_ITEMS = _table({
    0: ("pass attempts", "pass_att"),
    1: ("completions", "pass_cmp"),
    2: ("incompletions", "pass_inc"),
    3: ("passing yards", "pass_yd"),
    4: ("passing TDs", "pass_td"),
    15: ("long passing TDs", "pass_td_40p"),
    16: ("long passing TDs", "pass_td_50p"),
    17: ("big passing games", "bonus_pass_yd_300"),
    18: ("big passing games", "bonus_pass_yd_400"),
    19: ("2-point conversions", "pass_2pt"),
    20: ("interceptions thrown", "pass_int"),
    23: ("carries", "rush_att"),
    24: ("rushing yards", "rush_yd"),
    25: ("rushing TDs", "rush_td"),
    26: ("2-point conversions", "rush_2pt"),
    35: ("long rushing TDs", "rush_td_40p"),
    36: ("long rushing TDs", "rush_td_50p"),
    37: ("big rushing games", "bonus_rush_yd_100"),
    38: ("big rushing games", "bonus_rush_yd_200"),
    41: ("catches", "rec"),
    42: ("receiving yards", "rec_yd"),
    43: ("receiving TDs", "rec_td"),
    44: ("2-point conversions", "rec_2pt"),
    45: ("long receiving TDs", "rec_td_40p"),
    46: ("long receiving TDs", "rec_td_50p"),
    53: ("catches", "rec"),
    56: ("big receiving games", "bonus_rec_yd_100"),
    57: ("big receiving games", "bonus_rec_yd_200"),
    58: ("targets", "rec_tgt"),
    59: ("yards after the catch", "rec_yar"),
    62: ("2-point conversions", "rush_2pt pass_2pt rec_2pt"),
    63: ("fumbles recovered for a TD", "fum_rec_td"),
    64: ("sacks taken", "pass_sack"),
    68: ("fumbles", "fum"),
    72: ("fumbles lost", "fum_lost"),
    73: ("turnovers", "fum_lost pass_int"),
    105: ("return TDs", "st_td"),
    114: ("kickoff return yards", "kr_yd"),
    115: ("punt return yards", "pr_yd"),
    211: ("first downs", "pass_fd"),
    212: ("first downs", "rush_fd"),
    213: ("first downs", "rec_fd"),
})  # fmt: skip

# Projections and older stats have no band for 50 to 59 yards.
_MADE_AND_MISSED = {
    (74, 75, 76): ("fgm_50p", "fgmiss_50p"),
    (77, 78, 79): ("fgm_40_49", "fgmiss_40_49"),
    (80, 81, 82): ("fgm_0_19 fgm_20_29 fgm_30_39", "fgmiss_0_19 fgmiss_20_29 fgmiss_30_39"),
    (83, 84, 85): ("fgm", "fgmiss"),
    (86, 87, 88): ("xpm", "xpmiss"),
    (198, 199, 200): ("fgm_50p -fgm_60p", "fgmiss_50p -fgmiss_60p"),
    (201, 202, 203): ("fgm_60p", "fgmiss_60p"),
}
KICKER_ITEMS = {214: _item("field goal yards", "fgm_yds")} | {
    number: _item("kicks", formula)
    for numbers, (made, missed) in _MADE_AND_MISSED.items()
    for number, formula in zip(numbers, (made, f"{made} {missed}", missed), strict=True)
}

_YARDS_ALLOWED = "0_100 100_199 200_299 300_349 350_399 400_449 450_499 500_549 550p"
DEFENCE_ITEMS = _table({
    **dict.fromkeys((89, 188), ("points allowed", "pts_allow_0")),
    **dict.fromkeys((90, 189), ("points allowed", "pts_allow_1_6")),
    **dict.fromkeys((91, 190), ("points allowed", "pts_allow_7_13")),
    **dict.fromkeys((123, 194), ("points allowed", "pts_allow_28_34")),
    **dict.fromkeys((120, 187), ("points allowed", "pts_allow")),
    **dict.fromkeys((205, 206), ("2-point returns", "def_2pt")),
    **{
        number: ("yards allowed", f"yds_allow_{band}")
        for number, band in enumerate(_YARDS_ALLOWED.split(), 128)
    },
    94: ("defensive TDs", "def_td"),
    95: ("interceptions", "int"),
    96: ("fumbles recovered", "fum_rec def_st_fum_rec"),
    97: ("blocked kicks", "blk_kick"),
    98: ("safeties", "safe"),
    99: ("sacks", "sack"),
    105: ("return TDs", "def_td def_st_td"),
    106: ("fumbles forced", "ff def_st_ff"),
    107: ("assisted tackles", "tkl_ast"),
    108: ("solo tackles", "tkl_solo"),
    109: ("tackles", "tkl"),
    113: ("passes defended", "def_pass_def"),
    114: ("kickoff return yards", "def_kr_yd"),
    115: ("punt return yards", "def_pr_yd"),
    127: ("yards allowed", "yds_allow"),
})  # fmt: skip

DEFENDER_ITEMS = _table({
    94: ("defensive TDs", "idp_def_td"),
    95: ("interceptions", "idp_int"),
    96: ("fumbles recovered", "idp_fum_rec"),
    97: ("blocked kicks", "idp_blk_kick"),
    98: ("safeties", "idp_safe"),
    99: ("sacks", "idp_sack"),
    105: ("return TDs", "idp_def_td"),
    106: ("fumbles forced", "idp_ff"),
    107: ("assisted tackles", "idp_tkl_ast"),
    108: ("solo tackles", "idp_tkl_solo"),
    109: ("tackles", "idp_tkl"),
    113: ("passes defended", "idp_pass_def"),
})  # fmt: skip

_YARD_STEPS = (5, 10, 20, 25, 50, 100)
# Items that pay for every so many of another: that item, and how many.
EVERY: Mapping[int, tuple[int, float]] = {
    number: (unit, step)
    for first, unit, steps in (
        (5, 3, _YARD_STEPS),
        (11, 1, (5, 10)),
        (13, 2, (5, 10)),
        (27, 24, _YARD_STEPS),
        (33, 23, (5, 10)),
        (47, 42, _YARD_STEPS),
        (54, 53, (5, 10)),
        (100, 99, (0.5,)),
        (110, 109, (3, 5)),
        (116, 114, (10, 25)),
        (118, 115, (10, 25)),
        (217, 214, _YARD_STEPS),
    )
    for number, step in enumerate(steps, first)
}

_WR, _LINEBACKER, _DEFENCE = 3, 11, 16
_KICK_RETURNS = {101: 0.4, 102: 0.4, 93: 0.2}
_TAKEAWAYS = {103: 0.6, 104: 0.4}
_BANDS = "points allowed, as ESPN's bands differ"
# Stats that span several items: a name, whose rates apply, and each item's rough share. A blend
# is exact where its items pay the same. ESPN has two sets of items for points allowed.
BLENDS: list[tuple[str, str, int, Mapping[int, float]]] = [
    ("st_td", "kinds of return TD", _WR, {101: 0.5, 102: 0.5}),
    ("def_st_td", "kinds of return TD", _DEFENCE, _KICK_RETURNS),
    ("def_td", "kinds of return TD", _DEFENCE, _TAKEAWAYS),
    ("idp_def_td", "kinds of return TD", _LINEBACKER, _TAKEAWAYS),
    ("pts_allow_14_20", _BANDS, _DEFENCE, {92: 4 / 7, 121: 3 / 7}),
    ("pts_allow_14_20", _BANDS, _DEFENCE, {191: 4 / 7, 192: 3 / 7}),
    ("pts_allow_21_27", _BANDS, _DEFENCE, {121: 1 / 7, 122: 6 / 7}),
    ("pts_allow_21_27", _BANDS, _DEFENCE, {192: 1 / 7, 193: 6 / 7}),
    ("pts_allow_35p", _BANDS, _DEFENCE, {124: 0.85, 125: 0.15}),
    ("pts_allow_35p", _BANDS, _DEFENCE, {195: 0.85, 196: 0.15}),
]

UNCOUNTED: Mapping[str, Container[int]] = {
    "averages and percentages": (21, 22, 39, 40, 60, 61, 126, 137, 197),
    "fumbles by kind of play": (65, 66, 67, 69, 70, 71),
    "stuffs": (112,),
    "punting": range(138, 155),
    "wins and margins": range(155, 175),
    "bonuses for TDs under 40 yards": range(175, 187),
    "2-point returns by the offence": (204,),
    "1-point safeties": (207, 208, 209),
    "games played": (210,),
    "yards of missed or tried field goals": (215, 216, *range(223, 235)),
}
