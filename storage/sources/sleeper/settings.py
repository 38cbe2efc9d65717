"""Every setting that Sleeper is known to send, and what becomes of it."""

from analytics.league.slots import POSITIONS
from storage.sources.settings import SettingsTable

_LIMITS = tuple(f"position_limit_{position.lower()}" for position in POSITIONS)

# `settings` of a league, with its `scoring_settings` as the group `scoring`.
LEAGUE = SettingsTable(
    used=(
        "type", "playoff_type", "best_ball", "max_keepers", "divisions",
        "leg", "last_scored_leg", "start_week", "league_average_match",
        "playoff_teams", "playoff_week_start", "playoff_round_type", "playoff_seed_type",
        "disable_adds", "offseason_adds", "bench_lock", *_LIMITS,
        "waiver_type", "waiver_budget", "waiver_bid_min",
        "disable_trades", "pick_trading", "trade_deadline",
        "reserve_slots", "reserve_allow_cov", "reserve_allow_dnr", "reserve_allow_doubtful",
        "reserve_allow_na", "reserve_allow_out", "reserve_allow_sus",
        "taxi_slots", "taxi_years", "taxi_allow_vets", "taxi_deadline",
        # Points are the sum of each of these times the stat of the same name.
        *(f"scoring.{stat}" for stat in (
            "pass_*", "rush_*", "rec", "rec_*", "bonus_*", "fum", "fum_*", "kr_yd", "pr_yd", "st_*",
            "fgm", "fgm_*", "fgmiss", "fgmiss_*", "xpm", "xpmiss", "idp_*",
            "def_*", "pts_allow*", "yds_allow*", "blk_kick", "blk_kick_ret_yd", "fg_ret_yd", "ff",
            "int", "int_ret_yd", "qb_hit", "sack", "sack_yd", "safe", "tkl", "tkl_*",
        )),
    ),
    harmless=(
        # When claims and trades go through, and who may object.
        "daily_waivers", "daily_waivers_base", "daily_waivers_days", "daily_waivers_hour",
        "daily_waivers_last_ran", "waiver_clear_days", "waiver_day_of_week", "trade_review_days",
        "veto_auto_poll", "veto_show_votes", "veto_votes_needed",
        # Counted from the rosters and the draft, which are more reliable.
        "num_teams", "draft_rounds",
        # The rosters say who was chopped, and when.
        "last_chopped_leg",
        # Details of `max_subs`.
        "sub_lock_if_starter_active", "sub_start_time_eligibility",
        # Invitations, and the app's own features.
        "capacity_override", "commissioner_direct_invite", "faab_suggestions", "last_report",
        "squads", "was_auto_archived",
    ),
    disclosed={"max_subs": "automatic substitutes"},
)  # fmt: skip

DRAFT = SettingsTable(
    used=("rounds", "teams", "reversal_round", "player_type", "budget", *_LIMITS),
    harmless=(
        # Copies of the league's lineup.
        "slots_*",
        # Limits bind the roster afterwards in any case, so advice keeps to them.
        "enforce_position_limits",
        # The draft room's clocks and lists.
        "afk_rounds_*", "alpha_sort", "autopause_enabled", "autopause_end_time",
        "autopause_start_time", "autostart", "cpu_autopick", "nomination_timer", "pick_timer",
    ),
)  # fmt: skip
