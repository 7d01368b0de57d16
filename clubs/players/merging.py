"""Making one player of two, and taking that back. No event is rewritten: the merged player's id leads to the other."""

from collections.abc import Callable

from clubs.audit import record
from clubs.events import MergeTakenBack, PlayersMerged
from clubs.models import Player
from clubs.players.editing import check_not_erased
from clubs.players.namesakes import retag
from clubs.players.selectors import Merges, find_player, find_record
from eventlog.facts import Actor
from eventlog.refusals import BadValue, NotNow
from eventlog.store import writing

# Called inside the transaction with the club, and every id of the two players. A subscriber may refuse by raising.
subscribers: list[Callable[[int, list[str]], None]] = []


def merge(club: int, actor: Actor, player: str, into: str) -> Player:
    """Returns the player who remains."""
    with writing(club):
        double = find_record(club, player)
        kept = find_player(club, into)
        if double.merged_into_id:
            raise NotNow("already_merged", f"{double.own_name} has already been merged into {double.display_name}.")
        if player == into:
            raise BadValue("same_player", "A player cannot be merged into themselves. Choose the other player.")
        if double.pk == kept.pk:
            raise BadValue("same_player", f"Those two are one player already, {kept.display_name}.")
        check_not_erased(double)
        check_not_erased(kept)
        Player.objects.filter(pk=double.pk).update(merged_into=kept, name_before_merge=double.name)
        ids = Merges(club).ids_of(kept.pk)
        for subscriber in subscribers:
            subscriber(club, ids)
        record(club, actor, PlayersMerged(double.pk, kept.pk))
        retag(club, {double.key, kept.key})
        return find_record(club, kept.pk)


def take_back_merge(club: int, actor: Actor, player: str) -> Player:
    """Each keeps the games that were played under their own id. Returns the player who is separate again."""
    with writing(club):
        double = find_record(club, player)
        check_not_erased(double)
        if double.merged_into_id is None:
            raise NotNow("not_merged", f"{double.display_name} has not been merged into anyone.")
        ids = Merges(club).ids_of(double.pk)
        Player.objects.filter(pk=double.pk).update(merged_into=None, name=double.own_name, name_before_merge="")
        for subscriber in subscribers:
            subscriber(club, ids)
        record(club, actor, MergeTakenBack(double.pk, double.merged_into_id))
        retag(club, {double.key}, renamed=[double.pk])
        return find_record(club, double.pk)
