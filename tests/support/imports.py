"""Files to import, made from a connected league."""

import csv
import io
import zipfile
from dataclasses import replace

from analytics.picks.drafts import next_draft
from analytics.picks.history import pick_history, stats_years
from bot.commands.admin.export import export
from bot.commands.context import Context
from bot.replies.reply import File
from storage.sources.files.tables import write_csv
from testbed.asking import ADMIN

# The commissioner of a server that has no league yet.
OTHER = replace(ADMIN, server="2")


def table(name, *rows):
    return File(name, write_csv(rows))


def exported(context, name, without=()):
    """One table of /admin export; untouched unless asked."""
    content = zipfile.ZipFile(io.BytesIO(export(context).files[0].content)).read(name)
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    if not without:
        return File(name, content)
    columns = [column for column in rows[0] if column not in without]
    return table(name, columns, *([row[c] for c in columns] for row in rows))


def options_for(rules):
    scoring = ", ".join(f"{stat}={points}" for stat, points in rules.scoring.items())
    return {"slots": ", ".join(rules.slots), "scoring": f"none, {scoring}"}


def history_of(app, caller, measure):
    context = Context(app, caller)
    league, nfl = context.league, context.nfl
    return pick_history(
        league, next_draft(league), measure, nfl.stats_of(stats_years(league)), nfl.players()
    )


def everything_in(app):
    return list(app.store.db.conn.iterdump())
