"""Who sees a tournament, and how its names show. It is kept outside its stream, so a closed one stays signed."""

from msgspec import UNSET
from msgspec.structs import replace

from clubs.privacy.services import TournamentPrivacyChanges, choose_for_tournament
from eventlog import store
from tournaments.projections import project
from tournaments.selectors.loading import LoadedTournament
from tournaments.services.editing import Edit, Sender, editing


def choose_privacy(sender: Sender, changes: TournamentPrivacyChanges) -> LoadedTournament:
    with editing(sender, even_if_closed=True) as edit:
        return apply_privacy(edit, changes)


def apply_privacy(edit: Edit, changes: TournamentPrivacyChanges) -> LoadedTournament:
    if changes.public == edit.row.public:
        changes = replace(changes, public=UNSET)
    choose_for_tournament(edit.club, edit.actor, edit.id, changes)
    project(edit.row, edit.state, edit.state, edit.row.head)
    store.publish(edit.club, edit.id)
    return edit
