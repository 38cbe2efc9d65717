"""What a league has done over the years: champions, records, rivalries and stories."""
