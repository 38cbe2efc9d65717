"""Daily-fantasy contests: the crowd, portfolios and their speed."""
