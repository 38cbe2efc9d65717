import pytest

from analytics.errors import InputError
from bot.commands import scheduling
from bot.commands.catalog.admin_posts import POSTS
from bot.commands.context import Channel, Context
from bot.posts import planning
from bot.posts.kinds import KINDS
from storage.store.log import changes
from testbed.asking import ADMIN, GENERAL, ask, press

NEWS = Channel("20", "news")


def settings(bot, key):
    return {kind: own[key] for kind, own in bot.schedule().data["schedule"].items()}


def switched_on(bot):
    return [kind for kind, is_on in settings(bot, "enabled").items() if is_on]


def test_every_kind_can_be_chosen():
    assert tuple(KINDS) == POSTS


def test_a_channel_starts_two_posts_a_week_and_trades(bot):
    context = Context(bot.app, ADMIN)
    scheduling.set_zone(context, "London")
    assert planning.next_posts(context.snapshot) == []
    scheduling.set_channel(context, GENERAL)
    assert switched_on(bot) == ["weekly", "recap", "trades", "new-season"]
    assert list(map(str, planning.next_posts(context.snapshot))) == [
        "the weekly post on Thursday, November 12 at 10:00 am",
        "the recap on Tuesday, November 17 at 10:00 am",
    ]
    assert bot.at("2026-11-10 15:01") == []


def test_each_post_has_settings_of_its_own_and_changes_are_logged(bot):
    bot.schedule(post="trade-deadline", day="Fri", time="8pm", zone="Denver")
    assert bot.schedule(post="trade-deadline").facts == ["Next: Friday, November 27 at 8:00 pm."]
    bot.schedule(post="trades", channel=NEWS, zone="London")
    assert [kind for kind, at in settings(bot, "channel").items() if at != "10"] == ["trades"]
    assert settings(bot, "zone")["recap"] == "America/Denver"
    said = changes(bot.app.store, 1)[0]
    assert (said.who, "trade post to #news" in said.what) == ("Commish", True)
    with pytest.raises(InputError, match="no day or time"):
        bot.schedule(post="trades", day="Monday")
    assert "is off" in bot.schedule(switch="off").headline and switched_on(bot) == []


def test_send_now_is_for_the_league_that_was_previewed(bot):
    bot.only("trade-deadline")
    preview = ask(bot.app, "admin post", post="trade-deadline")
    ask(bot.app, "admin connect", league="demo", here=True)
    press(bot.app, preview.actions[-1])
    bot.at("2026-11-10 15:00")
    assert [(post.league, reply.headline) for post, reply in bot.arrived] == [(1, preview.headline)]
