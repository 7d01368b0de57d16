from web.permissions import declare

MANAGE_SEASONS = declare("manage_seasons", "director")
