"""The routes for ratings, and for a player's history."""
