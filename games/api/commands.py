"""Routes that send commands to a game."""

from typing import Annotated, Any
from urllib.parse import unquote

from msgspec import Meta, Struct
from msgspec.structs import replace

from clubs.callers import Caller
from clubs.names import player_names, players_named
from eventlog.chain import Record
from eventlog.facts import Actor
from eventlog.refusals import BadValue, Forbidden, Malformed
from eventlog.store import writing
from games import services
from games.models import GameRow
from games.rules import Game, World
from games.rules.commands import COMMANDS, Amend, Challenge, Command, Number
from games.rules.corrections import correct
from games.selectors.documents import GameDocument, game_document
from games.selectors.loading import find_row
from games.services.changes import check_version
from web.api.endpoints import ApiView, endpoint
from web.parsing import convert, expected_versions

LONGEST_BATCH = 100


class Outcome(Struct):
    events: list[Record]
    game: GameDocument


class CommandView(ApiView):
    def actor(self, caller: Caller, row: GameRow) -> Actor:
        """A table may say who is keeping score, in a percent-encoded `Scorekeeper` header, for the audit trail."""
        name = unquote(self.request.META.get("HTTP_SCOREKEEPER", "")).strip()
        if caller.actor.kind != "table" or not name:
            return caller.actor
        seated = {each: player for player, each in player_names(row.players).items()}
        return Actor("table", seated.get(name) or players_named(caller.club, [name])[0].pk)

    def send(self, caller: Caller, game: str, *commands: Command) -> Outcome:
        expected = expected_versions(self.request._request)
        with writing(caller.club):
            row = find_row(caller, game)
            change = services.execute(row, self.actor(caller, row), *commands, expected=expected, fresh=True)
        return self.outcome(caller, change)

    def outcome(self, caller: Caller, change: services.Change) -> Outcome:
        self.headers["ETag"] = f'"{change.after.game.version}"'
        return Outcome(change.records, game_document(change.after, caller.actor))


def view_for(command: type[Command]) -> type[CommandView]:
    def post(self: CommandView, caller: Caller, body: Command, game: str) -> Outcome:
        return self.send(caller, game, body)

    post.__annotations__["body"], post.__doc__ = command, command.__doc__
    return type(f"{command.__name__}View", (CommandView,), {"post": endpoint(None, status=201)(post)})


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
    if item.name == Challenge.name:
        detail = "A challenge is sent alone, since a failing batch would be a free look at the word list."
        raise BadValue("challenge_in_batch", detail, index=index)
    try:
        return convert(item.body, COMMANDS[item.name])
    except Malformed as error:
        raise Malformed("malformed", f"In command {index} ({item.name}): {error.detail}", index=index) from None


class BatchView(CommandView):
    @endpoint(None, status=201)
    def post(self, caller: Caller, body: Batch, game: str) -> Outcome:
        """Send several commands, all or nothing. A refusal's `index` says which one failed, from 0."""
        if find_row(caller, game).mode != "table":
            raise Forbidden("wrong_mode", "A game in online mode does not take `batches`.")
        first, *rest = (_command(*each) for each in enumerate(body.commands))
        return self.send(caller, game, first if body.round is None else replace(first, round=body.round), *rest)


class CorrectionView(CommandView):
    @endpoint(None, status=201)
    def post(self, caller: Caller, body: Amend, game: str) -> Outcome:
        """Amend a word, the tiles or the order, even after scoring: one batch that undoes, amends and plays on."""
        row, expected = find_row(caller, game), expected_versions(self.request._request)

        def judge(state: Game, world: World) -> Game:
            check_version(state, expected)
            return correct(state, self.actor(caller, row), body, world)

        return self.outcome(caller, services.change(row, judge))
