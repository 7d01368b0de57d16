"""The routes of publishing."""
