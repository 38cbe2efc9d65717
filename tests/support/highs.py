"""Lineups by integer programming, and random rules to hold the solver against it."""

from collections import Counter
from itertools import permutations

import highspy

from analytics.dfs.slate import Exposure, PlayerGroup, PlayerRole

SMALL = ("QB", "RB", "RB", "WR", "WR", "WR", "TE", "DEF")


def highs_best(slate, wishes, points, earlier, pinned, only=None, keeping=None):
    """The best points by integer programming, with the rules stated as the sites state them.

    With `only`, that lineup's points if it is legal. With `keeping`, a lineup, each of its
    players who stays in his role earns 1,000 more.
    """
    rules, players = slate.format, slate.players
    model = highspy.Highs()
    model.silent()
    model.setOptionValue("mip_rel_gap", 0)
    model.setOptionValue("threads", 1)
    kinds = Counter(rules.slots)
    x = {
        (i, slot): model.addBinary()
        for slot in kinds
        for i, player in enumerate(players)
        if player.position in slot.positions
    }
    zero = model.addVariable(0, 0)

    def total(keep):
        return model.qsum([zero, *(v for (i, slot), v in x.items() if keep(i, slot))])

    def of(team, *positions):
        wanted = {i for i, p in enumerate(players) if p.team == team}
        return total(lambda i, _: i in wanted and players[i].position in positions)

    def at_least(number, label):
        flags = []
        for value in {label(player) for player in players}:
            flags.append(model.addBinary())
            model.addConstr(total(lambda i, _, v=value: label(players[i]) == v) >= flags[-1])
        model.addConstr(model.qsum(flags) >= number)

    for kind, number in kinds.items():
        model.addConstr(total(lambda _, slot, kind=kind: slot == kind) == number)
    model.addConstr(model.qsum(v * players[i].salary_in(s) for (i, s), v in x.items()) <= rules.cap)
    for place, index in [*pinned.items(), *enumerate(only or ())]:
        model.addConstr(x[index, rules.slots[place]] == 1)
    counted = [*earlier, *wishes.elsewhere]
    uses = Counter(index for lineup in counted for index in lineup)
    own_limit = {
        e.who.player for e in wishes.exposures if e.who.role == "any" and e.most is not None
    }
    for index in range(len(players)):
        held = index in wishes.locked or index in pinned.values()
        spent = wishes.appearances and uses[index] >= wishes.appearances and index not in own_limit
        picked = total(lambda i, _, index=index: i == index)
        model.addConstr(
            picked == 1 if held else picked <= int(not spent and index not in wishes.banned)
        )
    held = wishes.locked | set(pinned.values())

    def taken(who):
        captain = {"any": (True, False), "captain": (True,), "flex": (False,)}[who.role]
        return total(lambda i, slot: i == who.player and slot.is_captain in captain)

    for limit in wishes.exposures:
        exempt = held if limit.who.role == "any" else pinned.values()
        is_full = limit.most is not None and sum(map(limit.who.is_in, counted)) >= limit.most
        if is_full and limit.who.player not in exempt:
            model.addConstr(taken(limit.who) == 0)
    for group in wishes.groups:
        members = model.qsum(map(taken, group.members))
        waived = 20 - 20 * taken(group.when) if group.when else zero
        model.addConstr(members + waived >= group.least)
        if group.most is not None:
            model.addConstr(members - waived <= group.most)
    for one, other in permutations(range(len(players)), 2) if wishes.defence_apart else ():
        defence, player = players[one], players[other]
        meet = defence.position == "DEF" != player.position and defence.opponent == player.team
        if meet and not {one, other} <= held:
            model.addConstr(taken(PlayerRole(one)) + taken(PlayerRole(other)) <= 1)
    for (index, slot), variable in x.items() if wishes.flex else ():
        is_pinned_there = any(rules.slots[p] == slot and i == index for p, i in pinned.items())
        if slot.name == "FLEX" and players[index].position not in wishes.flex:
            model.addConstr(variable <= int(is_pinned_there))
    if rules.has_captain:
        at_least(2, lambda player: player.team)
    elif rules.site == "DraftKings":
        at_least(2, lambda player: player.game)
    else:
        at_least(3, lambda player: player.team)
        for team in {player.team for player in players}:
            model.addConstr(total(lambda i, _, team=team: players[i].team == team) <= 4)
    if wishes.stack or wishes.bring_back:
        leads = []
        for team, opponent in {p.team: p.opponent for p in players}.items():
            leads.append(lead := model.addBinary())
            model.addConstr(of(team, "QB") >= lead)
            model.addConstr(of(team, "WR", "TE") >= wishes.stack * lead)
            model.addConstr(of(opponent, "RB", "WR", "TE") >= wishes.bring_back * lead)
        model.addConstr(model.qsum(leads) >= 1)
    for lineup in earlier:
        roles = {(i, slot.is_captain) for i, slot in zip(lineup, rules.slots, strict=True)}
        model.addConstr(total(lambda i, s, r=roles: (i, s.is_captain) in r) <= rules.size - 1)
        if wishes.overlap is not None:
            model.addConstr(total(lambda i, _, them=lineup: i in them) <= wishes.overlap)
    kept = {(i, slot.is_captain) for i, slot in zip(keeping or (), rules.slots, strict=False)}
    model.maximize(
        model.qsum(
            v * (points[i] * (1.5 if s.is_captain else 1) + 1000 * ((i, s.is_captain) in kept))
            for (i, s), v in x.items()
        )
    )
    solved = model.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return model.getObjectiveValue() if solved else None


def random_control(slate, points, rng):
    """Groups, exposures and the rules on defences and the FLEX, about players who matter."""
    best = sorted(range(len(points)), key=lambda index: -points[index])[:12]
    roles = ["any", "captain", "flex"] if slate.format.has_captain else ["any"]

    def who():
        player = rng.choice(best) if rng.random() < 0.7 else rng.integers(len(points))
        return PlayerRole(int(player), str(rng.choice(roles)))

    def group():
        members = frozenset(who() for _ in range(rng.integers(1, 5)))
        least, most = [(0, 1), (1, None), (2, None), (1, 1), (0, 0)][rng.integers(5)]
        when = who() if rng.random() < 0.5 else None
        return PlayerGroup(members, min(least, len(members)), most, when)

    capped = dict.fromkeys(who() for _ in range(rng.integers(4)))
    flexes = [None, None, {"RB"}, {"TE"}, {"RB", "WR"}]
    flex = flexes[rng.integers(len(flexes))]
    return {
        "groups": tuple(group() for _ in range(rng.integers(4))),
        "exposures": tuple(Exposure(each, 0, int(rng.integers(3))) for each in capped),
        "defence_apart": bool(rng.integers(2)),
        "flex": flex and frozenset(flex),
    }
