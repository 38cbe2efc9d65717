"""The fields that we read from ESPN's replies. Each view fills some of a League's."""

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from storage.sources.sleeper import shapes


# BaseModel is named again for the linter, which looks no further than this file.
class EspnShape(shapes.SleeperShape, BaseModel):
    """A part of an ESPN reply, whose keys are in camel case."""

    model_config = ConfigDict(alias_generator=to_camel)


class ScoringItem(EspnShape):
    """The points for one of ESPN's numbered stats."""

    stat_id: int
    points: float = 0
    # By position id.
    points_overrides: dict[int, float] = {}


class ScoringSettings(EspnShape):
    """How an ESPN league scores and decides games."""

    scoring_items: list[ScoringItem] = []
    scoring_type: str = "H2H_POINTS"
    scoring_enhancement_type: str = ""
    home_team_bonus: float = 0
    playoff_home_team_bonus: float = 0


class EspnRosterSettings(EspnShape):
    """An ESPN league's slots, limits and locks."""

    lineup_slot_counts: dict[int, int]
    # By position id. Those without a limit have -1, and those that the league lacks 0.
    position_limits: dict[int, int] = {}
    is_using_undroppable_list: bool = True
    lineup_locktime_type: str = "INDIVIDUAL_GAME"


class ScheduleSettings(EspnShape):
    """An ESPN league's weeks, divisions and playoffs."""

    divisions: list[object] = []
    # Of the regular season. A matchup period lasts one or more weeks.
    matchup_period_count: int
    matchup_periods: dict[int, list[int]]
    playoff_team_count: int = 0
    playoff_reseed: bool = False
    playoff_seeding_rule: str = "TOTAL_POINTS_SCORED"


class EspnDraftSettings(EspnShape):
    """An ESPN league's draft and keepers."""

    type: str = "SNAKE"
    date: int = 0
    auction_budget: int | None = None
    keeper_count: int = 0
    keeper_count_future: int | None = None
    order_type: str = "MANUAL"
    pick_order: list[int] = []
    is_trading_enabled: bool = True


class AcquisitionSettings(EspnShape):
    """An ESPN league's waivers and budget."""

    is_using_acquisition_budget: bool = False
    acquisition_budget: int = 0
    minimum_bid: int = 0
    acquisition_type: str = ""
    # No limit is -1 for the season, but can be 0 for a matchup.
    acquisition_limit: int = -1
    matchup_acquisition_limit: float = 0


class TradeSettings(EspnShape):
    """An ESPN league's trade deadline and limit."""

    deadline_date: int = 0
    max: int = -1


class EspnSettings(EspnShape, shapes.KeptWhole):
    """All of an ESPN league's settings."""

    name: str = ""
    size: int = 0
    # Views other than mSettings send a few of these, or none.
    scoring_settings: ScoringSettings | None = None
    roster_settings: EspnRosterSettings | None = None
    schedule_settings: ScheduleSettings | None = None
    draft_settings: EspnDraftSettings = EspnDraftSettings.model_construct()
    acquisition_settings: AcquisitionSettings = AcquisitionSettings.model_construct()
    trade_settings: TradeSettings = TradeSettings.model_construct()


class EspnStatus(EspnShape):
    """The week that an ESPN season has reached, and the league's earlier years."""

    first_scoring_period: int = 1
    latest_scoring_period: int = 0
    previous_seasons: list[int] = []


class EspnPick(EspnShape):
    """A pick, made or not, as ESPN sends it."""

    overall_pick_number: int
    team_id: int = 0
    player_id: int = 0
    keeper: bool = False
    bid_amount: int = 0


class DraftDetail(EspnShape):
    """An ESPN draft's progress and picks."""

    drafted: bool = False
    in_progress: bool = False
    picks: list[EspnPick] = []


class EspnPlayer(EspnShape):
    """An NFL player, as ESPN sends him."""

    id: int
    full_name: str = ""
    default_position_id: int = 0
    pro_team_id: int = 0
    droppable: bool = True


class MoveItem(EspnShape):
    """One player, pick or sum of money in an ESPN move."""

    type: str = ""
    player_id: int = 0
    from_team_id: int = 0
    to_team_id: int = 0
    overall_pick_number: int = 0
    # The dollars of an ACQUISITION_BUDGET_TRADE. ESPN is reported to leave it out at times.
    acquisition_budget: int = 0


class EspnMove(EspnShape):
    """One row of ESPN's transactions."""

    id: str
    # The proposal, in each of the rows that a trade leaves.
    related_transaction_id: str = ""
    type: str = ""
    status: str = ""
    is_pending: bool = False
    scoring_period_id: int = 0
    process_date: int = 0
    accepted_date: int = 0
    proposed_date: int = 0
    bid_amount: int = 0
    items: list[MoveItem] = []


class PoolEntry(EspnShape):
    """A player with his points and his moves in one league."""

    player: EspnPlayer | None = None
    applied_stat_total: float = 0
    transactions: list[EspnMove] = []


class RosterEntry(EspnShape):
    """A player's slot on an ESPN roster."""

    player_id: int
    lineup_slot_id: int
    player_pool_entry: PoolEntry = PoolEntry.model_construct()


class EspnRoster(EspnShape):
    """An ESPN team's players, now or in one week."""

    entries: list[RosterEntry] = []


class Record(EspnShape):
    """An ESPN team's wins, losses and points."""

    wins: int = 0
    losses: int = 0
    ties: int = 0
    points_for: float = 0
    points_against: float = 0


class Records(EspnShape):
    """An ESPN team's records, of which only the overall one is read."""

    overall: Record = Record.model_construct()


class DraftStrategy(EspnShape):
    """The keepers that an ESPN team has chosen."""

    keeper_player_ids: list[int] = []


class TransactionCounter(EspnShape):
    """What an ESPN team has used of its budget, adds and trades."""

    acquisition_budget_spent: int = 0
    acquisitions: int = 0
    matchup_acquisition_totals: dict[int, int] = {}
    trades: int = 0


class EspnTeam(EspnShape):
    """A fantasy team, as ESPN sends it."""

    id: int
    name: str = ""
    location: str = ""
    nickname: str = ""
    logo: str | None = None
    division_id: int = 0
    owners: list[str] = []
    record: Records = Records.model_construct()
    roster: EspnRoster | None = None
    draft_strategy: DraftStrategy = DraftStrategy.model_construct()
    transaction_counter: TransactionCounter = TransactionCounter.model_construct()


class EspnMember(EspnShape):
    """A manager in an ESPN league."""

    id: str
    display_name: str = ""


class EspnSide(EspnShape):
    """One team's points in an ESPN matchup."""

    team_id: int
    total_points: float = 0
    total_points_live: float | None = None
    adjustment: float = 0
    points_by_scoring_period: dict[int, float] = {}
    roster_for_current_scoring_period: EspnRoster | None = None


class EspnMatchup(EspnShape):
    """A game or a bye in ESPN's schedule."""

    id: int
    matchup_period_id: int
    home: EspnSide | None = None
    away: EspnSide | None = None
    winner: str = "UNDECIDED"
    playoff_tier_type: str = "NONE"

    @property
    def sides(self) -> list[EspnSide]:
        """The teams that play: one alone has a bye."""
        return [side for side in (self.home, self.away) if side]


class EspnLeague(EspnShape):
    """ESPN's reply about a season, of which each view fills some fields."""

    season_id: int | None = None
    settings: EspnSettings = EspnSettings.model_construct()
    status: EspnStatus = EspnStatus.model_construct()
    draft_detail: DraftDetail = DraftDetail.model_construct()
    members: list[EspnMember] = []
    teams: list[EspnTeam] = []
    schedule: list[EspnMatchup] = []
    transactions: list[EspnMove] = []
    players: list[PoolEntry] = []
