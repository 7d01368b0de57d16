"""Who may do what on a club night. A table's own card starts its games, while the night is open."""

from web.permissions import declare

KEEP_TABLE_CARDS = declare("keep_table_cards", "referee")
OPEN_NIGHTS = declare("open_nights", "director")
