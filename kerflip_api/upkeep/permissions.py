"""Who may look after the server."""

from clubs.models import Club
from eventlog.refusals import Forbidden
from web.permissions import declare

KEEP_SERVER = declare("keep_server", "director", private=True)


def has_one_club() -> bool:
    """Then the server is that club's own. With several it is its operator's, who has the command line."""
    return Club.objects.count() == 1


def check_may_back_up() -> None:
    if not has_one_club():
        detail = "A backup holds every club on this server, so only its operator may take one, with `kerflip backup`."
        raise Forbidden("operator_only", detail)
