"""The forms of the club's own pages."""
