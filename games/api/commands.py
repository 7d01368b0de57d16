"""Routes that send commands to a game, or show what one would do."""

from typing import Annotated, Any
from urllib.parse import unquote

from msgspec import Meta, Struct
from msgspec.structs import replace

from clubs.callers import Caller
from clubs.players.scorekeepers import scorekeeper_id
from eventlog.chain import Record
from eventlog.facts import Actor
from eventlog.refusals import Malformed
from eventlog.store import writing
from games import permissions, services
from games.models import GameRow
from games.rules.commands import COMMANDS, Command, Correct, Number, SeatWord, Tiles
from games.selectors.corrections import CorrectionEffect, effect_of_correction
from games.selectors.documents import GameDocument
from games.selectors.loading import find_game
from games.selectors.outcomes import document_after
from web.api.endpoints import ApiView, endpoint
from web.parsing import convert, expected_versions

LONGEST_BATCH = 100


class Outcome(Struct):
    events: list[Record]
    game: GameDocument


class CommandView(ApiView):
    def actor(self, caller: Caller, row: GameRow) -> Actor:
        """A table may say who is keeping score, in a percent-encoded `Scorekeeper` header, for the audit trail."""
        said = unquote(self.request.META.get("HTTP_SCOREKEEPER", "")).strip()
        if caller.actor.kind != "table" or not said:
            return caller.actor
        player = scorekeeper_id(caller.club, row.players, said)
        return Actor("table", player) if player else caller.actor

    def outcome(self, caller: Caller, change: services.Change) -> Outcome:
        self.tag_version(change.after.game.version)
        return Outcome(change.records, document_after(change, caller.actor))


def view_for(command: type[Command]) -> type[CommandView]:
    def post(self: CommandView, caller: Caller, body: Command, game: str) -> Outcome:
        expected = expected_versions(self.request)
        with writing(caller.club):
            loaded = find_game(caller, game)
            change = services.execute(loaded, self.actor(caller, loaded.row), body, expected=expected)
        return self.outcome(caller, change)

    post.__annotations__["body"] = command
    post.__doc__ = command.__doc__
    return type(
        f"{command.__name__}View", (CommandView,), {"post": endpoint(permissions.SEND_COMMANDS, status=201)(post)}
    )


class BatchItem(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=40)]
    body: dict[str, Any] = {}


class Batch(Struct, forbid_unknown_fields=True):
    """`round` is the round that the sender sees before the first command."""

    commands: Annotated[list[BatchItem], Meta(min_length=1, max_length=LONGEST_BATCH)]
    round: Number | None = None


def _command(index: int, item: BatchItem) -> Command:
    if item.name not in COMMANDS:
        raise Malformed("malformed", f"There is no command named “{item.name}”.", index=index)
    try:
        return convert(item.body, COMMANDS[item.name])
    except Malformed as error:
        raise Malformed("malformed", f"In command {index} ({item.name}): {error.detail}", index=index) from None


class BatchView(CommandView):
    @endpoint(permissions.SEND_COMMANDS, status=201)
    def post(self, caller: Caller, body: Batch, game: str) -> Outcome:
        """Send several commands, all or nothing. A refusal's `index` says which one failed, from 0."""
        with writing(caller.club):
            loaded = find_game(caller, game)
            commands = [_command(index, item) for index, item in enumerate(body.commands)]
            if body.round is not None:
                commands[0] = replace(commands[0], round=body.round)
            actor = self.actor(caller, loaded.row)
            change = services.execute_batch(loaded, actor, commands, expected_versions(self.request))
        return self.outcome(caller, change)


Words = Annotated[str, Meta(max_length=170, description="By seat, such as `RAT,,HORSE`. An empty one stays as it is.")]
Order = Annotated[str, Meta(pattern=r"^[1-4](,[1-4]){0,3}$", description="Such as `2,1`.")]


class CorrectionQuery(Struct):
    of_round: Number | None = None
    words: Words = ""
    tiles: Tiles | None = None
    order: Order | None = None

    def command(self) -> Correct:
        words = tuple(SeatWord(seat, word) for seat, word in enumerate(self.words.split(","), 1) if word)
        order = tuple(map(int, self.order.split(","))) if self.order else None
        return Correct(of_round=self.of_round, words=words, tiles=self.tiles, order=order)


class CorrectionEffectView(ApiView):
    @endpoint(permissions.SEND_COMMANDS)
    def get(self, caller: Caller, query: CorrectionQuery, game: str) -> CorrectionEffect:
        """See what a correction would change, and whether it would go to the referee."""
        return effect_of_correction(find_game(caller, game), caller.actor, query.command())
