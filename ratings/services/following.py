"""Following games, tournaments and merges. Each of these runs inside the command that it follows."""

from clubs.players.selectors import Merges
from eventlog.refusals import NotNow
from games.models import GameRow
from games.services.changes import Change
from ratings.models import FinalRank, Placing, Result, StartingRating
from ratings.projections import Played, casual_result, ranks_of, results_in, rows_of
from ratings.services.rating import after_result_changed, rate_again_from
from ratings.services.starting import rate_again_from_the_start
from tournaments.rules.state import Tournament
from tournaments.selectors.loading import Loaded


def follow_game(change: Change) -> None:
    """A tournament's games are followed through their tournament, which also knows the results from paper."""
    after = change.after
    if not after.row.tournament and (change.before.result or after.game.result):
        _keep(after.row, casual_result(after.game, after.head))


def follow_tournament(tournament: Loaded, before: Tournament) -> None:
    state = tournament.state
    old = results_in(stage for stage in before.released if stage not in state.stages)
    new = results_in(stage for stage in state.released if stage not in before.stages)
    changed = [game for game in old.keys() | new.keys() if old.get(game) != new.get(game)]
    for game in GameRow.objects.filter(pk__in=changed).order_by("number"):
        _keep(game, new.get(game.pk))
    if state.closed != before.closed:
        FinalRank.objects.filter(tournament=tournament.id).delete()
        FinalRank.objects.bulk_create(ranks_of(tournament.club, tournament.id, state) if state.closed else [])


def _keep(game: GameRow, played: Played | None) -> None:
    earlier = {
        placing.played_as: placing for placing in Placing.objects.filter(result=game.pk).select_related("result")
    }
    was_rated = any(placing.result.rated for placing in earlier.values())
    if earlier:
        Result.objects.filter(pk=game.pk).delete()
    if played is None:
        if was_rated:
            after_result_changed(game.club_id, game.number, [placing.player for placing in earlier.values()])
        return
    result, placings = rows_of(game, played, Merges(game.club_id))
    same_places = _places(placings) == _places(list(earlier.values()))
    if same_places:
        for placing in placings:
            _copy_skill(earlier[placing.played_as], placing)
    result.save(force_insert=True)
    Placing.objects.bulk_create(placings)
    if result.rated and not same_places:
        after_result_changed(game.club_id, game.number, {each.player for each in (*placings, *earlier.values())})


def _places(placings: list[Placing]) -> dict[str, int]:
    return {placing.played_as: placing.place for placing in placings}


def _copy_skill(source: Placing, target: Placing) -> None:
    target.mean_before = source.mean_before
    target.mean = source.mean
    target.uncertainty = source.uncertainty
    target.rated_games = source.rated_games


def follow_merge(club: int, ids: list[str]) -> None:
    """After a merge, or the taking back of one. It refuses to merge two who have played each other."""
    merges = Merges(club)
    placings = list(Placing.objects.filter(player__in=ids).order_by("number"))
    moved = [placing for placing in placings if placing.player != merges.current_id(placing.played_as)]
    stayed = {(placing.number, placing.player) for placing in placings}
    if any((placing.number, merges.current_id(placing.played_as)) in stayed for placing in moved):
        detail = "Those two have played each other, so they are two people. If that game was a mistake, void it first."
        raise NotNow("played_each_other", detail)
    for played_as in {placing.played_as for placing in moved}:
        Placing.objects.filter(player__in=ids, played_as=played_as).update(player=merges.current_id(played_as))
    starts = list(StartingRating.objects.filter(player__in=ids))
    for start in starts:
        start.player = merges.current_id(start.given_to)
        start.save()
    if starts:
        rate_again_from_the_start(club, ids)
    elif moved:
        rate_again_from(club, moved[0].number)
