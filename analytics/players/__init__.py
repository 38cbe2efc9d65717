"""The one model of how players score.

    model = shipped_model()                                                       # .model
    lines = betting_lines(games, week)                                            # .outlook
    outlooks = estimate_outlooks(                                                 # .levels
        model, players, scoring, week, projections, stats, lines=lines
    )
    weeks = opponents_by_week(games, range(week, 18))                             # .outlook
    forecast = Forecast(model, list(outlooks.values()), weeks, scoring)           # .forecast
    points, projected = forecast.draw(500, rng)                   # [simulation, week, player]

Only `Forecast.draw` imports numba.
"""
