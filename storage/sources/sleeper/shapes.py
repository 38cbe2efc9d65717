"""The fields that we read from Sleeper's replies. Any of the optional ones may be null."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, model_validator

from analytics.league.nfl import team_code

# A defence's id is its team's code of the day, such as OAK.
PlayerId = Annotated[str, AfterValidator(lambda text: team_code(text) if text.isalpha() else text)]


class SleeperShape(BaseModel):
    """A part of a platform's reply, in which null counts as absent."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return data


class KeptWhole(SleeperShape):
    """Settings, with all that was sent, so that those without a field can be disclosed."""

    sent: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _keep(cls, data: Any) -> Any:
        return {**data, "sent": data} if isinstance(data, dict) else data


class LeagueSettings(KeptWhole):
    """The `settings` of a Sleeper league."""

    type: int = 0
    leg: int = 1
    last_scored_leg: int = 0
    start_week: int = 1
    playoff_teams: int = 0
    playoff_week_start: int = 0
    playoff_round_type: int = 0
    playoff_seed_type: int = 0
    playoff_type: int = 0
    league_average_match: bool = False
    best_ball: bool = False
    divisions: int = 0
    max_keepers: int = 0
    reserve_slots: int = 0
    taxi_slots: int = 0
    waiver_type: int = 0
    waiver_budget: int = 0
    waiver_bid_min: int = 0
    trade_deadline: int = 99
    disable_trades: bool = False
    pick_trading: bool = True
    disable_adds: bool = False
    offseason_adds: bool = True
    bench_lock: bool = False
    taxi_years: int = 0
    taxi_allow_vets: bool = True
    taxi_deadline: int = 0


class LeagueLink(SleeperShape):
    """A season's id, and that of the season before it."""

    league_id: str
    previous_league_id: str = "0"


class SleeperLeague(LeagueLink):
    """One season of a league, as Sleeper sends it."""

    season: int
    status: str
    total_rosters: int
    roster_positions: list[str]
    scoring_settings: dict[str, float | None]
    settings: LeagueSettings
    name: str = ""
    sport: str = "nfl"
    metadata: dict[str, Any] = {}


class User(SleeperShape):
    """A member of a Sleeper league."""

    user_id: str
    display_name: str = ""
    avatar: str | None = None
    metadata: dict[str, Any] = {}


class SleeperRosterSettings(SleeperShape):
    """A Sleeper roster's record and budget."""

    wins: int = 0
    losses: int = 0
    ties: int = 0
    fpts: float = 0
    fpts_decimal: float = 0
    fpts_against: float = 0
    fpts_against_decimal: float = 0
    division: int | None = None
    eliminated: int = 0
    waiver_budget_used: int = 0
    locked: bool = False


class SleeperRoster(SleeperShape):
    """A team and its players, as Sleeper sends it."""

    roster_id: int
    owner_id: str = ""
    co_owners: list[str] = []
    players: list[PlayerId] = []
    starters: list[PlayerId | None] = []
    reserve: list[PlayerId] = []
    taxi: list[PlayerId] = []
    keepers: list[PlayerId] = []
    settings: SleeperRosterSettings = SleeperRosterSettings.model_construct()
    metadata: dict[str, Any] = {}


class SleeperMatchup(SleeperShape):
    """One team's week, as Sleeper sends it."""

    roster_id: int
    matchup_id: int | None = None
    points: float = 0
    custom_points: float | None = None
    starters: list[PlayerId | None] = []
    players: list[PlayerId] = []
    players_points: dict[PlayerId, float | None] = {}


class SleeperTradedPick(SleeperShape):
    """A pick that has changed hands. `roster_id` is its first owner."""

    season: int
    round: int
    roster_id: int
    owner_id: int
    previous_owner_id: int | None = None


class BudgetMove(SleeperShape):
    """FAAB dollars sent in a trade."""

    sender: int
    receiver: int
    amount: int


class SleeperTransaction(SleeperShape):
    """A trade, claim or signing, whether or not it went through."""

    transaction_id: str
    type: str
    status: str
    leg: int = 1
    created: int = 0
    status_updated: int = 0
    roster_ids: list[int] = []
    adds: dict[PlayerId, int] = {}
    drops: dict[PlayerId, int] = {}
    draft_picks: list[SleeperTradedPick] = []
    waiver_budget: list[BudgetMove] = []
    settings: dict[str, Any] = {}


class SleeperBracketGame(SleeperShape):
    """A playoff game: its round, two teams, winner and the place at stake."""

    r: int
    # Before a round is set, its teams are references to earlier games.
    t1: int | dict[str, Any] | None = None
    t2: int | dict[str, Any] | None = None
    w: int | None = None
    p: int | None = None


class SleeperDraftSettings(KeptWhole):
    """The `settings` of a Sleeper draft."""

    rounds: int
    teams: int = 0
    reversal_round: int = 0
    player_type: int = 0
    budget: int | None = None


class SleeperDraft(SleeperShape):
    """A draft without its picks, as Sleeper sends it."""

    draft_id: str
    season: int
    type: str
    status: str
    settings: SleeperDraftSettings
    start_time: int | None = None
    draft_order: dict[str, int] = {}
    slot_to_roster_id: dict[int, int | None] = {}


class PickDetails(SleeperShape):
    """The player and price, as a Sleeper pick lists them."""

    first_name: str = ""
    last_name: str = ""
    position: str = ""
    amount: str = ""


class SleeperPick(SleeperShape):
    """A pick that has been made, as Sleeper sends it."""

    pick_no: int
    roster_id: int | None = None
    player_id: PlayerId = ""
    is_keeper: bool = False
    metadata: PickDetails = PickDetails.model_construct()


class State(SleeperShape):
    """Where Sleeper says the NFL's year stands."""

    season: int
    season_type: str
    week: int = 0


class PlayerDetails(SleeperShape):
    """The `metadata` of a Sleeper player."""

    rookie_year: str = ""


class SleeperPlayer(SleeperShape):
    """A record in Sleeper's list of players."""

    first_name: str = ""
    last_name: str = ""
    position: str = ""
    fantasy_positions: list[str] = []
    team: str = ""
    injury_status: str = ""
    years_exp: int | None = None
    birth_date: str = ""
    espn_id: str = ""
    metadata: PlayerDetails = PlayerDetails.model_construct()


class ProjectionRow(SleeperShape):
    """One player's projected stats, as Sleeper sends them."""

    player_id: PlayerId
    team: str = ""
    stats: dict[str, Any] = {}
