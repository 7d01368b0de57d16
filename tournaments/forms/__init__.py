"""The forms of the director's pages."""
