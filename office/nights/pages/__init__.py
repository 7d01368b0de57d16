"""The club night's page."""
