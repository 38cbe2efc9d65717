from storage.sources.files.rosters import read_rosters


def test_a_curled_apostrophe_makes_no_second_team():
    content = "Owner,Player\nAnn's,Al Ace\nAnn\u2019s,Bo Bell\nBob,Cy Cole".encode()
    rosters = read_rosters("r.csv", content)
    assert {team: len(players) for team, players in rosters.items()} == {"Ann's": 2, "Bob": 1}
