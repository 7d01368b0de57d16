"""The routes of prizes and records."""
