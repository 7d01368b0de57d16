"""A tournament's prizes, and the club's records."""
