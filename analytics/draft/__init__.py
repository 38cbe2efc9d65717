"""Whom to draft.

    inputs = prepare_draft(sources, season, draft)  # .inputs
    choices = advise(inputs.prospects, inputs.board, inputs.room, inputs.board.row[team])  # .agent

Every draft, real or simulated, is played by `kernel.play`.
"""
