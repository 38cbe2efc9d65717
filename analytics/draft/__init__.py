"""Whom to draft.

    fit = shipped_coefficients()                                            # .coefficients
    prospects = assess(                                                     # .prospects
        model, rules, players, projections, adp, weeks, games=17, fit=fit
    )
    board = board_of(prospects, season, draft)                              # .board
    room = room_for(prospects, board, habits_of(league, draft, players), fit)   # .room, .habits
    choices = advise(prospects, board, room, board.row[team])               # .agent

Every draft, real or imagined, is played by `kernel.play`.
"""
