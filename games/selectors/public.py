"""A game as the public sees it."""

from typing import NamedTuple

from msgspec.structs import replace

from clubs.privacy.messages import public_message
from clubs.privacy.names import PublicName, names_across, names_in_tournament, stricter_displays
from clubs.privacy.selectors import club_display, display_of
from games.models import GameRow
from games.selectors.documents import GameDocument, game_document
from games.selectors.loading import LoadedGame, folds
from games.selectors.sheet import Sheet, score_sheet
from games.services.notices import Notice


class ShownGame(NamedTuple):
    """`ids` are those that the public may be given, by seat."""

    loaded: LoadedGame
    ids: list[str]

    def document(self) -> GameDocument:
        whole = game_document(self.loaded, None)
        seats = [replace(seat, player=shown) for seat, shown in zip(whole.seats, self.ids, strict=True)]
        return replace(whole, seats=seats, notice=whole.notice and self._public(whole.notice))

    def _public(self, notice: Notice) -> Notice:
        row = self.loaded.row
        return replace(notice, message=public_message(row.club_id, row.tournament or "", notice.message))

    def sheet(self) -> Sheet:
        return score_sheet(self.loaded.game, self.loaded.names)


def shown_game(row: GameRow, staff_only: bool = False) -> ShownGame:
    public = _names(row, staff_only)
    seats = [public[player] for player in row.players]
    names = tuple(seat.display_name for seat in seats)
    head, game = folds.fold(row.pk, erasures=row.erasures)
    loaded = LoadedGame(row, game, head, names, plain_names=tuple(seat.name for seat in seats))
    return ShownGame(loaded, [seat.id for seat in seats])


def _names(row: GameRow, staff_only: bool) -> dict[str, PublicName]:
    club = row.club_id
    if row.tournament:
        return names_in_tournament(club, row.players, row.tournament, display_of(club, row.tournament, staff_only))
    return names_across(club, row.players, club_display(club, staff_only), stricter_displays(club))
