"""Whom to draft.

prospects = assess(model, rules, players, projections, adp, weeks, games=17)    # .prospects
board = board_of(prospects, season, draft, team)                                # .board
room = room_for(prospects, board, habits)                                       # .room
advice = advise(prospects, board, room, board.row[team])                        # .agent

Every draft, real or imagined, is played by `kernel.play`.
"""
