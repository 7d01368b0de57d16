"""Who may let results leave the hall."""

from web.permissions import declare

CHOOSE_PRIVACY = declare("choose_privacy", "director")
PUBLISH = declare("publish", "director")
