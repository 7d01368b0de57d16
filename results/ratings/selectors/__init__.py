"""Reading ratings, and a player's history."""
