"""Who may do what with prizes."""

from web.permissions import declare

READ_PRIZES = declare("read_prizes", "viewer")
LIST_PRIZES = declare("list_prizes", "director")
