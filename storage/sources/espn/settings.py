"""Every setting that ESPN is known to send, and what becomes of it."""

from storage.sources.settings import SettingsTable


def _within(group: str, *keys: str) -> tuple[str, ...]:
    return tuple(f"{group}Settings.{key}" for key in keys)


LEAGUE = SettingsTable(
    used=(
        "name", "size",
        *_within(
            "acquisition", "acquisitionBudget", "acquisitionLimit", "acquisitionType",
            "isUsingAcquisitionBudget", "matchupAcquisitionLimit", "minimumBid",
        ),
        *_within(
            "draft", "auctionBudget", "date", "isTradingEnabled", "keeperCount",
            "keeperCountFuture", "orderType", "pickOrder", "type",
        ),
        *_within(
            "roster", "isUsingUndroppableList", "lineupLocktimeType", "lineupSlotCounts",
            "positionLimits",
        ),
        *_within(
            "schedule", "divisions", "matchupPeriodCount", "matchupPeriods", "playoffReseed",
            "playoffSeedingRule", "playoffTeamCount",
        ),
        *_within(
            "scoring", "homeTeamBonus", "playoffHomeTeamBonus", "scoringEnhancementType",
            "scoringItems", "scoringType",
        ),
        *_within("trade", "deadlineDate", "max"),
    ),
    harmless=(
        # Who may join or look, and real money.
        "isCustomizable", "isPublic", "restrictionType", "financeSettings",
        # When claims and trades go through, and who may object.
        *_within(
            "acquisition", "waiverHours", "waiverOrderReset", "waiverProcessDays",
            "waiverProcessHour",
        ),
        *_within("trade", "revisionHours", "vetoVotesRequired"),
        # A matchup is one scoring period, outside the playoffs.
        "acquisitionSettings.matchupLimitPerScoringPeriod",
        # The draft room. What keepers cost comes from `/admin rules`.
        *_within("draft", "availableDate", "keeperOrderType", "timePerSelection"),
        # The roster's size is the sum of its slots either way.
        "rosterSettings.isBenchUnlimited",
        # `matchupPeriods` spells these out.
        *_within(
            "schedule", "matchupPeriodLength", "periodTypeId", "playoffMatchupPeriodLength",
            "variablePlayoffMatchupPeriodLength",
        ),
        # ESPN names the winner of a level game, and one to come is too rare to move the odds.
        *_within(
            "scoring", "matchupTieRule", "matchupTieRuleBy", "playoffMatchupTieRule",
            "playoffMatchupTieRuleBy",
        ),
        # The order of ESPN's own lists.
        "scoringSettings.playerRankType",
    ),
    disclosed={
        "acquisitionSettings.isUsingVickeryRules": "winners paying the second-highest bid",
        "draftSettings.keeperDeadlineDate": "ESPN's keeper deadline",
        "draftSettings.leagueSubType": "a special kind of draft",
        "rosterSettings.moveLimit": "the limit on roster moves",
        "rosterSettings.rosterLocktimeType": "when rosters lock for adds and drops",
        "rosterSettings.universeIds": "a restricted pool of players",
        "scheduleSettings.playoffSeedingRuleBy": "a stat that breaks ties in the standings",
        "scoringSettings.allowOutOfPositionScoring": "points scored out of position",
        "tradeSettings.allowOutOfUniverse": "trades for players outside the pool",
    },
    usual={
        "rosterSettings.rosterLocktimeType": "INDIVIDUAL_GAME",
        "rosterSettings.universeIds": [0],
    },
)  # fmt: skip
