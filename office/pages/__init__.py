"""Signing in, and running a club."""
