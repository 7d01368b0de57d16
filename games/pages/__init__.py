"""The score pad, and the pages of players and spectators."""
