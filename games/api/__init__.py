"""The games routes."""
