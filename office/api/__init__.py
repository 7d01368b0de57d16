"""The club's own routes."""
