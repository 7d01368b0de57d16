"""Who may do what at the desk and with the record."""

from web.permissions import declare

WORK_THE_DESK = declare("work_the_desk", "referee")
READ_AUDIT = declare("read_audit", "viewer")
VERIFY_LOG = declare("verify_log", "referee")
