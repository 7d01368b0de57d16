"""A club's players: who a name is, and changing, merging and telling apart those who are known."""
