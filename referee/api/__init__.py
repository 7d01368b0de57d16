"""Routes for a referee's own app."""
