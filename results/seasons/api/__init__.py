"""The REST routes of seasons."""
