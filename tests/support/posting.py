"""A bot that is restarted before every turn, and the channels that it posts to."""

from datetime import UTC, datetime

from bot.background.scheduler import Scheduler
from bot.posts.channels import ClosedError
from testbed.asking import ask
from testbed.generated import LEAGUE


class Killed(BaseException):
    pass


class Bot:
    def __init__(self, app, clock, service):
        self.app, self.clock, self.service = app, clock, service
        self.arrived, self.edits, self.deleted = [], [], set()
        self.obstacle = self.dies = None
        self.closed_inboxes = set()

    def check(self, server, channel):
        if self.obstacle:
            raise ClosedError(self.obstacle)

    def inbox(self, server, member):
        return f"@{member}"

    def has_arrived(self, post, reply, tried_ago):
        return any(post.id == earlier.id for earlier, _ in self.arrived)

    def deliver(self, post, reply, tried_ago):
        if post.member in self.closed_inboxes:
            raise ClosedError("Allow direct messages.")
        if self.dies == "before sending":
            raise Killed
        if tried_ago is None or not self.has_arrived(post, reply, tried_ago):
            self.arrived.append((post, reply))
        if self.dies == "after sending":
            raise Killed
        return post.id

    def edit(self, post, reply):
        self.edits.append(reply)
        return post.message not in self.deleted

    def at(self, moment, forecasts=False):
        """The headline of every public post so far, after a turn at that moment (UTC)."""
        self.clock.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
        scheduler = Scheduler(self.app, self)
        try:
            for turn in (scheduler.send_waiting, *scheduler.turns, scheduler.send_waiting):
                if forecasts or turn != scheduler.keep_forecasts:
                    turn()
        finally:
            scheduler.close()
        return [reply.headline for post, reply in self.arrived if post.member is None]

    def sent_to(self, channel):
        """A member's inbox is "@" and their id."""
        return [reply for post, reply in self.arrived if post.channel == channel]

    def schedule(self, **options):
        return ask(self.app, "admin schedule", **options)

    def only(self, post, **options):
        self.schedule(switch="off", zone="UTC")
        return self.schedule(post=post, switch="on", **options)

    def make_final(self, week):
        self.service.replies[LEAGUE]["settings"]["last_scored_leg"] = week

    def play(self, week, points=None):
        """`points` is by team, in the order of `pairs`; by default the first of each pair wins."""
        sides = [side for pair in self.pairs(week) for side in pair]
        for side, score in zip(sides, points or range(150, 0, -3), strict=False):
            side["points"] = float(score)

    def finish(self, week, points=None):
        """Play the week and close it, with the records that follow."""
        self.play(week, points)
        self.make_final(week)
        for pair in self.pairs(week):
            self.count(*pair)

    def count(self, one, other, times=1):
        lead = one["points"] - other["points"]
        for side, own in ((one, lead), (other, -lead)):
            record = self.roster(side["roster_id"])["settings"]
            result = "wins" if own > 0 else "losses" if own < 0 else "ties"
            record[result] = record.get(result, 0) + times

    def roster(self, team):
        return self.service.replies[f"{LEAGUE}/rosters"][team - 1]

    def move(self, kind, moment, week=10, **fields):
        stamp = int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() * 1000)
        move = {"transaction_id": str(stamp), "type": kind, "status": "complete", "leg": week}
        moves = self.service.replies.setdefault(f"{LEAGUE}/transactions/{week}", [])
        moves.append(move | {"status_updated": stamp} | fields)

    def trade(self, moment, week=10):
        """Teams 1 and 2 swap their first running backs."""
        first, second = (self.roster(team)["starters"][1] for team in (1, 2))
        for team, old, new in ((1, first, second), (2, second, first)):
            for players in (self.roster(team)["players"], self.roster(team)["starters"]):
                players[players.index(old)] = new
        adds, drops = {second: 1, first: 2}, {first: 1, second: 2}
        self.move("trade", moment, week, roster_ids=[1, 2], adds=adds, drops=drops)

    def pairs(self, week):
        sides = sorted(self.service.replies[f"{LEAGUE}/matchups/{week}"], key=_game)
        return list(zip(sides[::2], sides[1::2], strict=True))


def _game(side):
    return side["matchup_id"]
