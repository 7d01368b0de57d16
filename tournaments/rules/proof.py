"""Checking a stored tournament: its seats must be possible, and each result must be its game's own."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from eventlog.facts import Entry, Event
from eventlog.refusals import Refusal
from games.rules import Game
from games.rules.equipment import SHARES
from games.rules.proof import Disproved
from tournaments.rules import discipline, entries, knockout, ties
from tournaments.rules import events as e
from tournaments.rules.divisions import check_division_change, check_division_names
from tournaments.rules.history import replay
from tournaments.rules.lifecycle import RULES_VERSION, change_equipment
from tournaments.rules.results import PaperScore, paper_result, scores_of
from tournaments.rules.seating import allows_byes
from tournaments.rules.seeding import seed
from tournaments.rules.state import Stage, Tournament

GameAt = Callable[[str, int], tuple[str, Game] | None]  # a game's hash and state after that event, if it has one


def prove(stream: str, log: Sequence[Entry], game_at: GameAt) -> Tournament:
    """Return the tournament, or raise `Disproved`. Pairings are not made again, since they may be changed by hand."""
    if not isinstance(log[0].event, e.TournamentCreated):
        raise Disproved(1, "a tournament begins with tournament_created")
    version = log[0].event.rules_version
    if not 1 <= version <= RULES_VERSION:
        raise Disproved(1, f"it follows version {version} of the tournament rules, which this program does not know")
    state = replay(log[:1])
    for entry in log[1:]:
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
        case e.RoundDrafted(number) if after.setup.rules_version > 1 and not _follows_from_results(before, event):
            return "it seats others than the results send on"
        case e.RoundDrafted(number) | e.EntrantsMoved(number):
            return _fault_in_seats(after, after.stage(number))
        case e.RoundTakenBack(number) if before.stages[-1].number != number or any(
            table.scores for table in before.stage(number).tables
        ):
            return "it takes back a round that has a result, or that is not the last"
        case e.EntrantsMerged(double, kept) if double == kept or not _may_merge(before, double, kept):
            return "it merges an entry that is merged already"
        case e.EntrantsParted(double, kept) if before.entry_of(double) != kept:
            return "those entries were not merged"
        case e.EntrantAdded(entrant) if entrant in before.entrants:
            return "the entrant was entered already"
        case e.EntrantAdded(division=division) | e.EntrantEdited(division=division) if division not in after.divisions:
            return "the tournament has no such division"
        case e.TableOpened(number, table, game):
            found = game_at(game, 1)
            if not found or (found[1].setup.players, found[1].setup.tournament) != (
                after.stage(number).table(table).entrants,
                stream,
            ):
                return f"game {game} is missing, or is not this table's"
        case e.ResultRecorded(number, table, game, version, head, scores):
            found = game_at(game, version) if game == before.stage(number).table(table).game else None
            if not found or found[0] != head or not _gives(before, found[1], scores):
                return f"game {game} does not give that result"
        case e.PaperResultEntered(number, table, scores, reason):
            typed = [PaperScore(each.entrant, each.total, each.cards, each.forfeited) for each in scores]
            if paper_result(before, number, table, typed, reason) != [event]:
                return "its places do not follow from its totals"
    return "" if _by_the_rules(before, event) == event else "the rules do not give it"


def _gives(state: Tournament, game: Game, scores: tuple[e.Finish, ...]) -> bool:
    """An earlier version's result may leave out who `called`, which its standings do not read."""
    own = scores_of(game) or ()
    if state.setup.rules_version < 3 and scores == tuple(replace(each, called=False) for each in own):
        return True
    return scores == own


def _may_merge(state: Tournament, double: str, kept: str) -> bool:
    return state.entries_of(double) == [double] and kept not in state.merges


def _by_the_rules(state: Tournament, event: Event) -> Event | None:
    """What the rules record when the director asks for this again. They raise if they refuse."""
    match event:
        case e.TournamentConfigured(divisions=divisions):
            check_division_names(divisions)
            check_division_change(state, divisions)
        case e.EquipmentChanged(dictionary, tile_set):
            return next(iter(change_equipment(state, dictionary, tile_set)), None)
        case e.EntrantEdited():
            return next(iter(entries.edit(state, event, str)), None)
        case e.AbsencesSet(entrant, rounds):
            return next(iter(entries.set_absences(state, entrant, rounds)), None)
        case e.EntrantRemoved(entrant):
            return entries.remove(state, entrant, str)
        case e.EntrantsSeeded(order):
            return seed(state, order)
        case e.EntrantReturned(entrant):
            return entries.bring_back(state, entrant, str)
        case e.EntrantDisqualified(entrant, reason, unrate):
            return discipline.disqualify(state, entrant, reason, str, unrate)
        case e.EntrantReinstated(entrant, reason):
            return discipline.reinstate(state, entrant, reason, str)
        case e.EntrantPointsAdjusted(reason=reason, reverses=int(penalty)):
            return discipline.give_back(state, penalty, reason)
        case e.EntrantPointsAdjusted(entrant, points, reason):
            return discipline.adjust_points(state, entrant, points, reason)
        case e.TieDecided(ahead=ahead, behind=behind, reason=reason):
            return ties.decide(state, ahead, reason, among=ahead + behind)
    return event


def _follows_from_results(state: Tournament, drafted: e.RoundDrafted) -> bool:
    if not drafted.final and drafted.cut is None:
        return not state.knockout_rounds
    play_offs = [table.entrants for table in drafted.tables if table.number in drafted.third_place]
    if play_offs and sorted(play_offs) != sorted(knockout.for_third_place(state, drafted.cut)):
        return False
    tables = (table for table in drafted.tables if table.number not in drafted.third_place)
    seated = {*drafted.byes, *(entrant for table in tables for entrant in table.entrants)}
    return seated == knockout.qualifiers(state, drafted.cut)


def _fault_in_seats(state: Tournament, stage: Stage) -> str:
    sizes = [len(table.entrants) for table in stage.tables]
    if sum(sizes) + len(stage.byes) != len(stage.seated & state.entrants.keys()) or set(sizes) - SHARES.keys():
        return "it seats someone twice, a stranger, or a table of the wrong size"
    if stage.byes and not allows_byes(state, stage):
        return "a bye exists only where tables seat 2, or on the way to a final"
    if any(len({state.entrants[entrant].division for entrant in table.entrants}) > 1 for table in stage.tables):
        return "it seats two divisions at one table"
    return ""


def counted_versions(state: Tournament, log: Sequence[Entry]) -> dict[str, int]:
    """For each game whose result counts, the event after which it was recorded."""
    versions = {each.event.head: each.event.version for each in log if isinstance(each.event, e.ResultRecorded)}
    return {table.game: versions[table.head] for _, table in state.tables() if table.game and table.head}
