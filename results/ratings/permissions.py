"""Who may do what to ratings."""

from web.permissions import declare

MANAGE_RATINGS = declare("manage_ratings", "director")
