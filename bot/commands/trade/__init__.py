"""/trade: is this trade fair?"""
