"""Numbers in, numbers out: no Discord, SQL, network, clock or global random state."""
