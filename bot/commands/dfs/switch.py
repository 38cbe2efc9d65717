"""The commissioner's switch for daily fantasy. It covers the server, and needs no league."""

from analytics.errors import InputError
from bot.commands.context import Context
from storage.store.dfs_switch import dfs_is_on, switch_dfs


def set_dfs(context: Context, on: bool) -> str:
    switch_dfs(context.store, context.caller.server, on=on)
    return f"Daily fantasy is {'on' if on else 'off'} for this whole server."


def require_dfs(context: Context) -> None:
    if not dfs_is_on(context.store, context.caller.server):
        raise InputError(
            "Daily fantasy is switched off in this server. The commissioner can switch it on with"
            f" {context.spell('admin rules', dfs='on')}."
        )
