"""The rating list, a player's page, and a tournament's seeding."""
