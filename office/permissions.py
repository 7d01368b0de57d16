"""Who may do what to the club itself."""

from web.permissions import declare

KEEP_OWN_TOKENS = declare("keep_own_tokens", "viewer")
KEEP_EQUIPMENT = declare("keep_equipment", "referee")
CHOOSE_EQUIPMENT = declare("choose_equipment", "director")
CHECK_WORDS = declare("check_words", "referee")
ADD_PLAYERS = declare("add_players", "scorekeeper")
RENAME_PLAYERS = declare("rename_players", "referee")
MERGE_PLAYERS = declare("merge_players", "director")
ERASE_NAMES = declare("erase_names", "director")
MANAGE_PEOPLE = declare("manage_people", "director")
MANAGE_WEBHOOKS = declare("manage_webhooks", "director")
