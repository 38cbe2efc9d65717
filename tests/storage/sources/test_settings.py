"""Every setting in the recordings has a place in its platform's table."""

import json

from storage.sources.espn import settings as espn
from storage.sources.sleeper import settings as sleeper
from testbed.recordings import DATA, needs_recordings


def recorded(pattern):
    for path in sorted((DATA / "leagues").glob(pattern)):
        reply = json.loads(path.read_bytes())
        yield from reply if isinstance(reply, list) else [reply]


def strangers(table, all_settings):
    keys = {key for settings in all_settings for key, _ in table.flatten(settings)}
    assert len(keys) > 30
    return sorted(key for key in keys if not table.knows(key))


@needs_recordings
def test_every_recorded_sleeper_setting_is_accounted_for():
    leagues = recorded("sleeper/*/v1/league/*.json")
    settings = ({**each["settings"], "scoring": each["scoring_settings"]} for each in leagues)
    assert strangers(sleeper.LEAGUE, settings) == []
    drafts = [*recorded("sleeper/*/v1/draft/*.json"), *recorded("sleeper/*/v1/*/*/drafts.json")]
    assert strangers(sleeper.DRAFT, (draft["settings"] for draft in drafts)) == []


@needs_recordings
def test_every_recorded_espn_setting_is_accounted_for():
    leagues = recorded("espn/**/mSettings.json")
    assert strangers(espn.LEAGUE, (league["settings"] for league in leagues)) == []


def test_only_what_is_switched_on_is_disclosed():
    usual = {"moveLimit": -1, "universeIds": [0], "rosterLocktimeType": "INDIVIDUAL_GAME"}
    assert espn.LEAGUE.caveats({"rosterSettings": usual | {"new": False}, "more": {"x": 0}}) == ()
    assert espn.LEAGUE.caveats({"rosterSettings": {"moveLimit": 9}, "more": {"x": "ON"}}) == (
        "My advice does not allow for the limit on roster moves.",
        "Settings that are new to me, which my advice may miss: more.x.",
    )
