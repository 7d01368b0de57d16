"""The club night's routes."""
