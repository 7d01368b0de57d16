"""Who may do what at the desk and with the record."""

from games.rules.dockets import Docket
from web.permissions import Permission, declare

WORK_THE_DESK = declare("work_the_desk", "referee")
READ_AUDIT = declare("read_audit", "viewer")
VERIFY_LOG = declare("verify_log", "referee")
LODGE_PROTESTS = declare("lodge_protests", "scorekeeper")
MAKE_REMARKS = declare("make_remarks", "referee")
ERASE_REMARKS = declare("erase_remarks", "director")
CHANGE_WORDS = declare("change_words", "referee")


def to_see_case(docket: Docket) -> Permission:
    """Until it is ruled on, a case's evidence tells whether a word is listed."""
    return READ_AUDIT if docket.hearings and docket.status != "open" else WORK_THE_DESK
