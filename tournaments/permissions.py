"""Who may do what with tournaments."""

from web.permissions import declare

READ_TOURNAMENTS = declare("read_tournaments", "viewer")
ENTER_RESULTS = declare("enter_results", "referee")
RUN_THE_ROOM = declare("run_the_room", "referee")
SEE_TOURNAMENT_TOKENS = declare("see_tournament_tokens", "referee")
RUN_TOURNAMENTS = declare("run_tournaments", "director")
LODGE_TOURNAMENT_PROTESTS = declare("lodge_tournament_protests", "scorekeeper")
DECIDE_TOURNAMENT_PROTESTS = declare("decide_tournament_protests", "referee")
