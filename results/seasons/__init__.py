"""Seasons: several tournaments with one table."""
