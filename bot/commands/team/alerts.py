"""/team alerts."""

from analytics.words import listing
from bot.commands.context import Context
from bot.replies.reply import NextQuestion, Reply
from storage.store import outbox
from storage.store.alerts import Alert, opted_in, set_alert

_WHEN: dict[Alert, str] = {
    "lineup": "before kickoff if a starter is out",
    "draft": "when you are on the clock in a draft",
}


def alerts(context: Context, lineup: str | None, draft: str | None) -> Reply:
    """Answer /team alerts: switch the caller's direct messages, and say which are on."""
    store, league, member = context.store, context.entry.id, context.caller.member
    if context.caller.in_terminal:
        return Reply("Alerts are direct messages: each manager types /team alerts in Discord.")
    if "on" in (lineup, draft):
        context.my_team()
    for alert, switch in zip(_WHEN, (lineup, draft), strict=True):
        if switch:
            set_alert(store, league, member, alert, switch == "on")
    on = [a for a in _WHEN if any(link.member == member for link in opted_in(store, a, league))]
    facts = [
        f"For a message {when}: {context.spell('team alerts', **{alert: 'on'})}"
        for alert, when in _WHEN.items()
        if alert not in on
    ]
    settled = [post for post in outbox.messages_to(store, league, member) if post.sent_at]
    if on and settled and settled[-1].problem:
        facts.insert(0, f"My last message did not reach you. {settled[-1].problem}")
    return Reply(
        f"I will message you {listing([_WHEN[alert] for alert in on])}."
        if on
        else "Your alerts are off.",
        facts=facts,
        tone="good" if on else "even",
        questions=[_switch(alert, is_on=alert in on) for alert in _WHEN],
        notes=["They come as direct messages, so allow those from this server."] if on else [],
        data={"alerts": {alert: alert in on for alert in _WHEN}},
    )


def _switch(alert: Alert, *, is_on: bool) -> NextQuestion:
    """Make the button that turns an alert the other way."""
    setting = "off" if is_on else "on"
    return NextQuestion(f"Turn {alert} alerts {setting}", "team alerts", {alert: setting})
