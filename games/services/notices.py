"""What a tournament shows on its games' screens."""

from collections.abc import Sequence

import msgspec

from eventlog import store
from games.models import GameRow


class PaperFinish(msgspec.Struct, frozen=True):
    total: int
    place: int


class Notice(msgspec.Struct, frozen=True):
    """What a tournament shows on a game's screens. While its round clock is stopped, `seconds_left` is set.

    `paper` is, by seat, the result that counts in place of this game, which is then void.
    """

    title: str = ""
    public: bool = False
    message: str = ""
    ends_at: str | None = None
    seconds_left: int | None = None
    paper: tuple[PaperFinish, ...] | None = None


def post_notice(club: int, game_ids: Sequence[str], notice: Notice | None) -> None:
    """Part of the tournament's projection: it writes no event. Call it inside `writing`."""
    GameRow.objects.filter(club=club, pk__in=game_ids).update(notice=msgspec.to_builtins(notice))
    store.publish(club, *game_ids)
