"""Keeping the ratings in step with the log."""
