"""/trade find: trades that are fair by value and help both sides."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.league.legal import Move, Situation, not_free, why_illegal
from analytics.league.names import position_code, without_notes
from analytics.league.team_names import find_team
from analytics.season.certainty import decided
from analytics.season.state import SeasonState
from analytics.trades.appraise import Gain
from analytics.trades.deal import Package, owners_of, picks_on_offer
from analytics.trades.fairness import Fairness, what_evens
from analytics.trades.horizon import season_ahead
from analytics.trades.pricing import TradePricing
from analytics.trades.search import TradeSearch, Wish
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.trade.check import names_in
from bot.commands.trade.players import check_question, data_notes, reserve_first, room_lines
from bot.replies.reply import Reply, Table
from bot.replies.trade_gains import a_week, contents, gain_data, value_warnings
from bot.replies.trade_outcome import fairness_data
from bot.snapshot.odds import season_stock
from bot.snapshot.pick_values import pick_values, simulated_finishes
from bot.snapshot.season import still_wanted
from bot.snapshot.shared import once_per_revision
from bot.snapshot.trade_inputs import present_pricing
from bot.snapshot.view import Snapshot

# A change in odds that shows in whole percentages.
_VISIBLE = 0.02


def find(
    context: Context,
    partner: str | None = None,
    position: str | None = None,
    shop: str | None = None,
    target: str | None = None,
) -> Reply:
    """Answer /trade find: fair trades that help both the caller's team and another."""
    context.refresh()
    season, team = context.league.current, context.my_team()
    wish, named = _read_wish(context, team, partner, position, shop, target)
    situation = Situation(season, context.nfl.players(), context.now)
    for trader in filter(None, (team, named)):
        for obstacle in why_illegal(situation, Move(trader.id, "trade")):
            if obstacle.kind == "closed":
                return Reply(obstacle.sentence, data={"trades": []})
    if not season_ahead(season)[1]:
        return _no_search(context, "There are no rosters to improve until the next draft is done.")
    pricing = present_pricing(context.snapshot)
    state, has_later = pricing.state, season.rules.kind != "redraft"
    if wish.position and wish.position not in state.stand_ins:
        raise InputError(
            f"This league starts no {wish.position}. Try {listing([*state.stand_ins], 'or')}."
        )
    # A team that is out has nothing to gain from this season alone.
    if decided(state.standings).title[state.index[team.id]] is False and not has_later:
        reason = "You are out of the title race, so a trade could only help the other team."
        return _no_search(context, reason)
    partners = (named.id,) if named else _partners(state, team.id)
    search, trades = _search(context.snapshot, team.id, wish, partners)
    reply = _offers(search, trades) if trades else _none_found(search, named)
    return replace(reply, notes=[*reply.notes, *data_notes(context, pricing)])


def _partners(state: SeasonState, team: int) -> tuple[int, ...]:
    """List the other teams that have something to play for."""
    has_later = state.rules.kind != "redraft"
    return tuple(
        other.id
        for other, title in zip(state.season.teams, decided(state.standings).title, strict=True)
        if other.id != team and (has_later or title is not False)
    )


@once_per_revision
def _search(
    snapshot: Snapshot, team: int, wish: Wish, partners: tuple[int, ...]
) -> tuple[TradeSearch, list[tuple[Gain, Gain]]]:
    """Search for a team's trades, and return the search with what it found."""
    picks = {}
    if snapshot.league.current.rules.kind != "redraft":
        picks = {each: picks_on_offer(snapshot.league, each) for each in (team, *partners)}
    every_pick = [pick for held in picks.values() for pick in held]
    pricing = replace(present_pricing(snapshot), picks=pick_values(snapshot, every_pick))
    search = TradeSearch(pricing, season_stock(snapshot), team, wish, picks)
    trades = search.find(partners, check=still_wanted(snapshot))
    # Members' wishes are many, so the copies that are kept leave out what was noted on the way.
    return replace(search, pricing=replace(pricing)), trades


def prepare(snapshot: Snapshot) -> None:
    """Simulate the seasons against which trades are played, before anybody asks."""
    season, plays = season_ahead(snapshot.league.current)
    if plays and any(team.players for team in season.teams):
        season_stock(snapshot)
        simulated_finishes(snapshot)


def prepare_team(snapshot: Snapshot, team: Team) -> None:
    """Make a team's usual search, before its manager asks."""
    if season_ahead(snapshot.league.current)[1] and team.players:
        _search(snapshot, team.id, Wish(), _partners(present_pricing(snapshot).state, team.id))


def _read_wish(
    context: Context,
    team: Team,
    partner: str | None,
    position: str | None,
    shop: str | None,
    target: str | None,
) -> tuple[Wish, Team | None]:
    """Read what is asked of the offers, and the one team that they must be with, if any."""
    season, names = context.league.current, names_in(context)
    named = find_team(season.teams, partner) if partner else None
    if named and named.id == team.id:
        raise InputError("That is your own team. Name another as partner, or leave it out.")
    sold, wanted = (names.find(without_notes(text)) if text else None for text in (shop, target))
    code = position_code(position) if position else None
    if sold and sold.id not in team.players:
        raise InputError(f"{sold.name} is not on your team. To trade for him, name him as target.")
    if wanted:
        owner = owners_of(season).get(wanted.id)
        if owner is None and wanted.id in not_free(season, [wanted]):
            raise InputError(f"{wanted.name} is on no roster until the draft is done.")
        if owner is None:
            waivers = context.spell("week waivers")
            raise InputError(f"{wanted.name} is a free agent, so it takes no trade: see {waivers}.")
        if owner.id == team.id:
            raise InputError(f"{wanted.name} is already yours. To sell him, name him as shop.")
        if named and named.id != owner.id:
            raise InputError(f"{wanted.name} is on {owner.name}. Leave out partner.")
        if code and code not in wanted.positions:
            raise InputError(f"{wanted.name} is no {code}. Leave out position.")
        named = owner
    return Wish(code, sold.id if sold else None, wanted.id if wanted else None), named


def _no_search(context: Context, reason: str) -> Reply:
    hint = f"{context.spell('trade check')} still weighs any trade."
    return Reply(reason, facts=[hint], data={"trades": []})


def _none_found(search: TradeSearch, partner: Team | None) -> Reply:
    """Say that no trade is worth making, and what a player who was named is worth."""
    pricing, wish, state = search.pricing, search.wish, search.pricing.state
    scopes = (
        ("of", wish.shop and state.name(wish.shop)),
        ("for", wish.target and state.name(wish.target)),
        ("at", wish.position),
        ("with", partner and partner.name),
    )
    scope = "".join(f" {word} {what}" for word, what in scopes if what)
    facts, questions = ["I tried up to two players or picks a side."], []
    for player in filter(None, (wish.shop, wish.target)):
        facts.append(f"{state.name(player)} is worth {pricing.asset(player).value:,.0f}.")
    if wish.target and partner:
        gift = Fairness((), (pricing.asset(wish.target),), pricing.scale)
        holdings = pricing.holdings(search.team, search.picks.get(search.team, ()))
        if price := what_evens(gift, holdings):
            offer = contents(state, Package.of(asset.item for asset in price))
            facts.append(f"If you want him anyway, {offer} would be about his price.")
            questions.append(
                check_question("Check that", state, gift.with_added(price), partner.id)
            )
    return Reply(
        f"I found no fair trade{scope} that is worth it for both sides.",
        facts=facts,
        title="No trade to offer",
        tone="even",
        questions=questions,
        data={"trades": []},
    )


def _offers(search: TradeSearch, trades: Sequence[tuple[Gain, Gain]]) -> Reply:
    """Word the trades that were found, the best first."""
    pricing, state = search.pricing, search.pricing.state
    tables, questions, data = [], [], []
    for number, (mine, theirs) in enumerate(trades, 1):
        trade = pricing.fairness(mine.side)
        reason = f"You {_reason(search, mine)}; they {_reason(search, theirs)}."
        rows = [
            ["Give", contents(state, mine.side.gives), f"worth {trade.given:,.0f}"],
            ["Get", contents(state, mine.side.gets), f"worth {trade.got:,.0f}"],
            ["Why", " ".join([reason, *room_lines(pricing, mine, theirs)])],
        ]
        tables.append(Table(f"{number}. With {_name(pricing, theirs)}", rows))
        questions.append(check_question(f"Check offer {number}", state, trade, theirs.side.team))
        teams = [gain_data(state, gain) for gain in (mine, theirs)]
        data.append({"teams": teams, "reason": reason, **fairness_data(trade, state.plain_name)})
    best, theirs = trades[0]
    return Reply(
        f"Offer {contents(state, best.side.gives)} to {_name(pricing, theirs)} for"
        f" {contents(state, best.side.gets)}{_odds(best, state.standings.prize)}.",
        facts=reserve_first(pricing, search.team),
        tables=tables,
        notes=value_warnings(pricing, trades[0]),
        title="Fair trades that help both sides",
        tone="good",
        details=["Each offer stands alone, and is even by value."],
        questions=questions,
        data={"trades": data},
    )


def _reason(search: TradeSearch, gain: Gain) -> str:
    """Word what a side gets out of a trade, after "you" or "they"."""
    pricing, state = search.pricing, search.pricing.state
    if gain.side.team in search.rebuilding:
        return f"are rebuilding, and gain {gain.later:,.0f} in later seasons"
    change = defaultdict[str, float](float)
    for sign, package in ((1, gain.side.gets), (-1, gain.side.gives)):
        for player in package.players:
            change[state.players[player].position] += sign * pricing.values.of(player).season
    words = f"gain {a_week(state, gain):.1f} points a week"
    stronger = max(change, key=change.__getitem__, default="")
    if change[stronger] > 0:
        words += f" with more at {stronger}"
    if gain.later <= -pricing.scale.small / 4:
        words += f", for {-gain.later:,.0f} less later"
    return words


def _odds(gain: Gain, prize: str) -> str:
    """Word the odds that a trade raises most, where that is beyond doubt."""
    odds = [(c, name) for name, c in (("title", gain.title), (prize, gain.playoffs)) if c]
    change, name = max(odds, key=lambda each: each[0].gain)
    if change.gain < max(_VISIBLE, 3 * change.error):
        return ""
    return f": your {name} odds go from {change.before} to {change.after}"


def _name(pricing: TradePricing, gain: Gain) -> str:
    return pricing.state.season.team(gain.side.team or 0).name
