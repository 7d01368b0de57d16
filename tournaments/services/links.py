"""A tournament's links: one for each table, or online one for each entrant. Each follows its holder's game."""

import uuid

from clubs.models import Link
from eventlog.store import writing
from tournaments.rules import table_sizes
from tournaments.selectors.loading import Loaded


def link_for(tournament: Loaded, holder: int | str) -> Link:
    """`holder` is a table's number or an entrant's id. The link is made on first use."""
    key = str(uuid.uuid5(uuid.UUID(tournament.id), str(holder)))
    with writing(tournament.club):
        return Link.objects.get_or_create(
            pk=key, club_id=tournament.club, player=holder if isinstance(holder, str) else ""
        )[0]


def holders_of(tournament: Loaded) -> list[int | str]:
    """Everyone and every table that needs a link, before any round is paired too."""
    state = tournament.state
    if state.setup.mode == "online":
        return [*state.active]
    needed = len(table_sizes(max(len(state.active), 2), state.setup.table_size))
    return [*range(1, max([needed, *(table.number for stage in state.stages for table in stage.tables)]) + 1)]
