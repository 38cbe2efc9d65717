"""Views with plain columns over the stored JSON, for any SQLite tool. See docs/store.md.

DISTINCT and GROUP BY here keep SQLite from parsing a season again for every row of a join.
"""

from sqlite_utils import Database

# Each season, with the one list that a view is about, and its teams' names by id.
_SEASONS = """
    SELECT league, year, iif(platform = 'demo', 'demo', 'nfl') AS world,
        json_extract(body, '$.{}') AS items,
        json_extract(body, '$.last_scored_week') AS last_scored_week,
        json_extract(body, '$.rules.playoffs.first_week') AS first_playoff_week,
        json_extract(body, '$.rules.guillotine') AS guillotine,
        (
            SELECT json_group_object(
                CAST(json_extract(value, '$.id') AS TEXT), json_extract(value, '$.name')
            )
            FROM json_each(body, '$.teams')
        ) AS names
    FROM seasons JOIN leagues ON leagues.id = league GROUP BY league, year
"""

_PLAYERS = """
SELECT DISTINCT world, key AS id,
    json_extract(value, '$.name') AS name,
    json_extract(value, '$.positions[0]') AS position,
    json_extract(value, '$.team') AS nfl_team,
    json_extract(value, '$.injury') AS injury,
    json_extract(value, '$.rookie_season') AS rookie_season,
    json_extract(value, '$.birth_year') AS birth_year
FROM nfl_feeds, json_each(CAST(body AS TEXT)) WHERE feed = 'players'
"""

_TEAMS = """
SELECT DISTINCT league, year AS season,
    json_extract(team.value, '$.id') AS id,
    json_extract(team.value, '$.name') AS name,
    (SELECT group_concat(value, ', ') FROM json_each(team.value, '$.managers')) AS managers,
    json_extract(team.value, '$.wins') AS wins,
    json_extract(team.value, '$.losses') AS losses,
    json_extract(team.value, '$.ties') AS ties,
    json_extract(team.value, '$.points_for') AS points_for,
    json_extract(team.value, '$.points_against') AS points_against
FROM seasons, json_each(body, '$.teams') AS team ORDER BY league, year, team.key
"""

_GAMES = f"""
WITH scores AS (
    SELECT league, year AS season, names, first_playoff_week,
        json_extract(value, '$.week') AS week,
        json_extract(value, '$.game') AS game,
        json_extract(value, '$.team') AS team_id,
        json_extract(value, '$.points') AS points,
        json_extract(value, '$.outcome') AS outcome
    FROM ({_SEASONS.format("team_weeks")}), json_each(items)
    WHERE week <= last_scored_week AND (game IS NOT NULL OR guillotine AND points)
), sides AS (
    SELECT *,
        max(team_id) FILTER (WHERE game IS NOT NULL) OVER rival AS opponent_id,
        max(points) FILTER (WHERE game IS NOT NULL) OVER rival AS opponent_points
    FROM scores
    WINDOW rival AS (
        PARTITION BY league, season, week, game
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW
    )
)
SELECT league, season, week, week >= first_playoff_week AS playoffs,
    team_id, json_extract(names, '$.' || team_id) AS team, points,
    opponent_id, json_extract(names, '$.' || opponent_id) AS opponent, opponent_points,
    CASE
        WHEN week >= first_playoff_week OR opponent_id IS NULL THEN NULL
        WHEN outcome IS NOT NULL THEN outcome
        WHEN points > opponent_points THEN 'W'
        WHEN points < opponent_points THEN 'L'
        ELSE 'T'
    END AS result
FROM sides
"""

# As `keeper_marks.with_marks` reads them: the platform's picks or else those recorded by hand,
# with declared keepers flagged, and an admin's marks over both.
_PICKS = f"""
WITH drafts AS (
    SELECT league, world, names,
        json_extract(value, '$.id') AS draft,
        json_extract(value, '$.season') AS season,
        json_extract(value, '$.teams') AS size,
        json_extract(value, '$.picks') AS listed_picks
    FROM ({_SEASONS.format("drafts")}), json_each(items)
    WHERE json_extract(value, '$.status') = 'complete'
), held AS NOT MATERIALIZED (
    SELECT DISTINCT league, world, names, draft, season, size,
    iif(listed_picks != '[]', listed_picks, (
        SELECT json_group_array(json(pick.value))
        FROM json_each((
            SELECT json_extract(body, '$.keepers', '$.picks') FROM draft_records AS record
            WHERE record.league = drafts.league AND year = season
                AND record.draft IN (drafts.draft, '')
            ORDER BY record.draft DESC
        )) AS part, json_each(part.value) AS pick
    )) AS made
    FROM drafts
), entries AS (
    SELECT league, world, names, draft, season, size, value AS entry,
        json_extract(value, '$.number') AS number
    FROM held, json_each(made)
), corrected AS (
    SELECT entries.*, coalesce(marked, entry) AS final,
        marked IS NULL AND EXISTS (
            SELECT 1 FROM keeper_declarations AS kept
            WHERE (kept.league, year, team, player) = (
                entries.league, season,
                json_extract(entry, '$.team'), json_extract(entry, '$.player')
            )
        ) AS declared
    FROM entries LEFT JOIN keeper_marks AS mark
        ON (mark.league, mark.draft, mark.number) = (entries.league, entries.draft, entries.number)
        AND (json_extract(entry, '$.player') IS json_extract(listed, '$.player')
            OR json_extract(entry, '$.player') IS json_extract(marked, '$.player'))
    UNION ALL
    SELECT league, world, names, draft, season, size, NULL, number, marked, 0
    FROM held JOIN keeper_marks USING (league, draft)
    WHERE json_extract(listed, '$.player') IS NULL AND number NOT IN (
        SELECT json_extract(value, '$.number') FROM json_each(made)
    )
)
SELECT league, season, draft, (number - 1) / size + 1 AS round, number AS pick,
    json_extract(final, '$.team') AS team_id,
    json_extract(names, '$.' || json_extract(final, '$.team')) AS team,
    json_extract(final, '$.player') AS player_id,
    coalesce(
        nullif(json_extract(final, '$.name'), ''), name, json_extract(final, '$.player')
    ) AS player,
    coalesce(nullif(json_extract(final, '$.position'), ''), position) AS position,
    json_extract(final, '$.keeper') OR declared AS keeper,
    json_extract(final, '$.price') AS price
FROM corrected LEFT JOIN players
    ON players.world = corrected.world AND players.id = json_extract(final, '$.player')
ORDER BY league, season, draft, number
"""

_TRANSACTIONS = f"""
WITH assets AS (
    SELECT league, year AS season, world, names, move.key AS place, move.value AS move,
        part.key AS part_place, item.id AS item_place,
        iif(part.value IN ('adds', 'drops'), item.key, NULL) AS player_id,
        CASE part.value
            WHEN 'picks' THEN json_extract(item.value, '$.season')
                || ' round ' || json_extract(item.value, '$.round')
            WHEN 'faab' THEN
                '$' || coalesce(nullif(json_extract(item.value, '$.amount'), 0), '?') || ' FAAB'
        END AS other_asset,
        CASE part.value
            WHEN 'picks' THEN json_extract(item.value, '$.previous_owner')
            WHEN 'faab' THEN json_extract(item.value, '$.sender')
            ELSE json_extract(move.value, '$.drops."' || item.key || '"')
        END AS from_id,
        CASE part.value
            WHEN 'picks' THEN json_extract(item.value, '$.owner')
            WHEN 'faab' THEN json_extract(item.value, '$.receiver')
            ELSE json_extract(move.value, '$.adds."' || item.key || '"')
        END AS to_id
    FROM ({_SEASONS.format("transactions")}), json_each(items) AS move,
        json_each('["adds", "drops", "picks", "faab"]') AS part,
        json_each(move.value, '$.' || part.value) AS item
    -- A traded player is among both the adds and the drops.
    WHERE part.value != 'drops' OR to_id IS NULL
)
SELECT league, season,
    json_extract(move, '$.week') AS week,
    strftime('%Y-%m-%dT%H:%M:%f000Z', json_extract(move, '$.time')) AS time,
    json_extract(move, '$.id') AS id,
    json_extract(move, '$.kind') AS kind,
    coalesce(other_asset, name, player_id) AS asset, player_id,
    from_id, json_extract(names, '$.' || from_id) AS from_team,
    to_id, json_extract(names, '$.' || to_id) AS to_team,
    json_extract(move, '$.bid') AS bid
FROM assets LEFT JOIN players ON players.world = assets.world AND players.id = player_id
ORDER BY league, season, place, part_place, item_place
"""


def apply(db: Database) -> None:
    """Create the five views."""
    db.create_view("players", _PLAYERS)
    db.create_view("teams", _TEAMS)
    db.create_view("games", _GAMES)
    db.create_view("picks", _PICKS)
    db.create_view("transactions", _TRANSACTIONS)
