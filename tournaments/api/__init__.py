"""The tournament routes."""
