"""Checking an exported file, which needs no database. docs/audit.md gives the steps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from clubs.certificates import held_keys
from clubs.dictionaries import content_of
from eventlog import exports
from eventlog.chain import BadEvent, canonical
from eventlog.exports import BadFile, Exported
from eventlog.signatures import Certificate, fingerprint
from games.rules import Game, replay
from games.rules import proof as game_proof
from games.rules.events import GameCreated
from games.rules.history import log_of
from games.rules.places import result_to_sign
from tournaments.rules import lifecycle
from tournaments.rules import proof as tournament_proof
from tournaments.rules.events import TournamentCreated
from tournaments.rules.late_protests import is_as_signed
from tournaments.rules.report import standings_report


class Unfinished(Exception):
    """Nothing in the file is wrong, but it holds no signed result."""


class UnknownSigner(Exception):
    """Nothing in the file is wrong, but anyone could have made it."""


@dataclass
class Verifier:
    """`key` is a public key in hex, or its fingerprint. Without one, the signer must be a club of this install.

    `readings` are the lists, sorted and in capitals, that a word list's file may stand for. A game's hash picks one.
    """

    key: str | None = None
    readings: Iterator[tuple[str, ...]] | None = None
    _word_lists: dict[str, frozenset[str]] = field(default_factory=dict)
    _games: dict[str, Game] = field(default_factory=dict)

    def verify(self, data: bytes) -> list[str]:
        """The lines of the report. Raises `BadFile`, `BadEvent`, `Unfinished` or `UnknownSigner`."""
        first, *rest = exports.read(data).values()
        if first.records and first.records[0].type == TournamentCreated.type:
            lines = self._tournament(first, {each.stream: each for each in rest})
        elif rest:
            raise BadFile("The file holds several streams, and does not begin with a tournament.")
        else:
            lines = self._one_game(first)
        assert first.certificate is not None
        signed = first.certificate
        if not self.key and signed.key not in held_keys():
            raise UnknownSigner(
                "The file is consistent, but its signer is unknown, so anyone could have made it. "
                "Ask the club for its key, and give that as --key. "
                f"The file's has the fingerprint {fingerprint(signed.key)}."
            )
        pinned = "as pinned" if self.key else "held by this install"
        return [
            *lines,
            f"Signed for {signed.club} at {signed.at}.",
            f"Head hash: {signed.head}",
            f"Key fingerprint: {fingerprint(signed.key)} ({pinned})",
            f"The word list's verdicts were {'checked' if self.readings else 'taken as recorded'}.",
        ]

    def _check_certificate(self, part: Exported, result: object) -> Certificate:
        signed = part.certificate
        if signed is None:
            raise BadFile(f"Stream {part.stream} has a result, but its certificate is missing.")
        if self.key and self.key not in (signed.key, fingerprint(signed.key).replace("-", "")):
            raise BadFile(f"It is signed by another key, whose fingerprint is {fingerprint(signed.key)}.")
        if canonical(signed.result) != canonical(result):
            raise BadFile(f"The certificate of stream {part.stream} states a result that the events do not give.")
        return signed

    def _is_word(self, setup: object) -> Callable[[str], bool] | None:
        if self.readings is None or not isinstance(setup, GameCreated):
            return None
        while setup.dictionary not in self._word_lists:
            words = next(self.readings, None)
            if words is None:
                raise BadFile(f"That word list is not the game's, whose SHA-256 is {setup.dictionary}.")
            self._word_lists[content_of(words).sha256] = frozenset(words)
        return self._word_lists[setup.dictionary].__contains__

    def _game(self, part: Exported) -> Game:
        entries = part.entries()
        try:
            game = game_proof.prove(entries, self._is_word(entries[0].event))
        except game_proof.Disproved as error:
            raise BadEvent(part.stream, error.seq, error.why) from None
        if game.result or part.certificate:
            self._check_certificate(part, result_to_sign(game))
        self._games[part.stream] = game
        return game

    def _one_game(self, part: Exported) -> list[str]:
        game = self._game(part)
        if game.result is None or part.certificate is None:
            raise Unfinished(
                f"The game is {'void' if game.voided else 'unfinished'} and unsigned, after {game.version} events"
            )
        names = [part.certificate.names.get(player, player) for player in game.setup.players]
        rows = sorted(zip(game.result.places, names, game.result.totals, strict=True))
        heading = f"Verified: {game.setup.label}, {game.version} events, all by the rules."
        return [heading, *(f"{place:>4}  {name}  {total}" for place, name, total in rows)]

    def _tournament(self, part: Exported, games: dict[str, Exported]) -> list[str]:
        entries = part.entries()
        for each in games.values():
            self._game(each)

        def game_at(game: str, version: int) -> tuple[str, Game] | None:
            if game not in games or not 1 <= version <= self._games[game].version:
                return None
            return games[game].records[version - 1].hash, replay(log_of(self._games[game])[:version])

        try:
            state = tournament_proof.prove(part.stream, entries, game_at)
        except game_proof.Disproved as error:
            raise BadEvent(part.stream, error.seq, error.why) from None
        if not state.closed:
            raise Unfinished(f"The tournament is unfinished and unsigned, after {state.version} events")
        counted = tournament_proof.counted_versions(state, entries)
        for game in sorted(games):
            played = self._games[game]
            if not (is_as_signed(played, counted[game]) if game in counted else played.result is None):
                raise BadFile(f"The standings do not count game {game} as it ended.")
        heads = {game: each.records[counted.get(game, len(each.records)) - 1].hash for game, each in games.items()}
        signed = self._check_certificate(part, lifecycle.result_to_sign(state, heads))
        if any(each.certificate and each.certificate.key != signed.key for each in games.values()):
            raise BadFile("A game is signed by another key than the tournament.")
        paper = sum(bool(table.scores and not table.head) for _, table in state.tables())
        heading = f"Verified: {state.settings.name}, {len(games)} games, all by the rules."
        rows = standings_report(state, signed.names)
        return [heading, *rows, f"Results typed in from paper, with no game to replay: {paper}."]
