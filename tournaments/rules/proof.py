"""Checking a stored tournament: its seats must be possible, and each result must be its game's own."""

from collections.abc import Callable, Sequence

from eventlog.facts import Entry, Event
from eventlog.refusals import Refusal
from games.rules import Game
from games.rules.equipment import SHARES
from games.rules.proof import Disproved
from tournaments.rules import events as e
from tournaments.rules.history import replay
from tournaments.rules.results import PaperScore, paper_result, scores_of
from tournaments.rules.state import Tournament

GameAt = Callable[[str, int], tuple[str, Game] | None]  # a game's hash and state after that event, if it has one


def prove(stream: str, entries: Sequence[Entry], game_at: GameAt) -> Tournament:
    """Return the tournament, or raise `Disproved`. Pairings are not made again, since they may be changed by hand."""
    if not isinstance(entries[0].event, e.TournamentCreated):
        raise Disproved(1, "a tournament begins with tournament_created")
    state = replay(entries[:1])
    for entry in entries[1:]:
        try:
            after = replay([entry], state)
            fault = _fault(stream, state, after, entry.event, game_at)
        except (Refusal, KeyError, OverflowError) as error:
            fault = f"the rules refuse it: {error}"
        if fault:
            raise Disproved(entry.seq, fault)
        state = after
    return state


def _fault(stream: str, before: Tournament, after: Tournament, event: Event, game_at: GameAt) -> str:
    if not isinstance(event, e.TournamentEvent) or isinstance(event, e.TournamentCreated):
        return "it does not belong in a tournament"
    if before.closed and not isinstance(event, e.TournamentReopened):
        return "the tournament was closed"
    match event:
        case e.TournamentConfigured(tie_breaks=tie_breaks) if len(set(tie_breaks)) < len(tie_breaks):
            return "a tie-break is used twice"
        case e.RoundDrafted(number) if number != len(before.released) + 1:
            return "it drafts another round than the next"
        case e.EntrantsMoved(number, tables=tables) if any(
            table.scores for table in before.stage(number).tables if table.number in {each.number for each in tables}
        ):
            return "it changes a table that has a result"
        case e.TableOpened(number, table) if before.stage(number).table(table).game:
            return "the table already has a game"
        case e.RoundDrafted(number) | e.EntrantsMoved(number):
            stage = after.stage(number)
            sizes = [len(table.entrants) for table in stage.tables]
            if sum(sizes) + len(stage.byes) != len(stage.seated & after.entrants.keys()) or set(sizes) - SHARES.keys():
                return "it seats someone twice, a stranger, or a table of the wrong size"
            if stage.byes and after.setup.table_size != 2:
                return "a bye exists only where tables seat 2"
        case e.TableOpened(number, table, game):
            found = game_at(game, 1)
            if not found or (found[1].setup.players, found[1].setup.tournament) != (
                after.stage(number).table(table).entrants,
                stream,
            ):
                return f"game {game} is missing, or is not this table's"
        case e.ResultRecorded(number, table, game, version, head, scores):
            found = game_at(game, version) if game == before.stage(number).table(table).game else None
            if not found or (found[0], scores_of(found[1])) != (head, scores):
                return f"game {game} does not give that result"
        case e.PaperResultEntered(number, table, scores, reason):
            typed = [PaperScore(each.entrant, each.total, each.cards, each.forfeited) for each in scores]
            if paper_result(before, number, table, typed, reason) != [event]:
                return "its places do not follow from its totals"
    return ""
