"""Changing seasons."""
