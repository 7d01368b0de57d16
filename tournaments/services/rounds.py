"""Pairing a round, moving entrants, and opening each table's game."""

from collections.abc import Sequence

from clubs.links import point_link
from games import services as games
from games.models import GameRow
from games.rules.commands import Void
from games.services.creation import GameOptions, create_game
from tournaments.rules import seating
from tournaments.rules.events import TableOpened
from tournaments.selectors.loading import Loaded
from tournaments.services.editing import Edit, Sender, editing
from tournaments.services.links import link_for


def pair(sender: Sender, final: bool = False) -> Loaded:
    with editing(sender) as edit:
        edit.check_all_done()
        edit.record(seating.draft(edit.state, final))
        return edit


def release(sender: Sender, number: int) -> Loaded:
    with editing(sender) as edit:
        released = seating.release(edit.state, number, edit.name)
        edit.check_all_done()
        edit.record(released)
        _open_tables(edit, number)
        return edit


def move(sender: Sender, number: int, moves: Sequence[seating.Move]) -> Loaded:
    with editing(sender) as edit:
        stage = edit.state.stage(number)
        rows = GameRow.objects.exclude(phase="void").in_bulk([table.game for table in stage.tables])
        begun = {row.pk for row in rows.values() if row.round or not row.running}
        void = {table.game for table in stage.tables if table.game and table.game not in rows}
        edit.record(seating.move(edit.state, number, moves, begun, void, edit.name))
        for replaced in rows.keys() - {table.game for table in edit.state.stage(number).tables}:
            games.execute(rows[replaced], edit.actor, Void("The table was seated again."))
        if stage.released:
            _open_tables(edit, number)
        return edit


def _open_tables(edit: Edit, number: int) -> None:
    setup, stage, opened = edit.state.setup, edit.state.stage(number), []
    options = GameOptions(mode=setup.mode, dictionary=setup.dictionary, tile_set=setup.tile_set, rules=setup.rules)
    for table in stage.tables:
        if table.game is None:
            label = "Final table" if stage.final else f"Table {table.number}, game {number}"
            game = create_game(edit.club, edit.actor, table.entrants, options, label, edit.id).row.pk
            for holder in table.entrants if setup.mode == "online" else [table.number]:
                point_link(link_for(edit, holder), game)
            opened.append(TableOpened(number, table.number, game))
    edit.record(*opened)
