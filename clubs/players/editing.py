"""Changing a player's name, group and member number."""

from django.utils.crypto import salted_hmac

from clubs.audit import record
from clubs.events import PlayerDetailsChanged, PlayerRenamed
from clubs.models import LONGEST_MEMBER_NUMBER, FormerName, Player
from clubs.names import clean_name
from clubs.players.groups import club_spellings, respell_group
from clubs.players.namesakes import retag
from clubs.players.selectors import Merges
from clubs.spelling import accents, accents_agree, group_key, name_key, visible
from eventlog.facts import Actor
from eventlog.refusals import BadValue, NotNow
from eventlog.store import writing


def clean_group(typed: str) -> str:
    return clean_name(typed, "A group") if visible(typed) else ""


def clean_member_number(typed: str) -> str:
    number = visible(typed)
    if len(number) > LONGEST_MEMBER_NUMBER or not number.isprintable():
        raise BadValue("bad_member_number", f"A member number has at most {LONGEST_MEMBER_NUMBER} letters and digits.")
    return number


def number_key(member_number: str) -> str:
    """A spreadsheet turns 0042 into 42, so they are one number."""
    return member_number.replace(" ", "").casefold().lstrip("0") or member_number[:1]


def former_name_digest(club: int, name: str) -> str:
    return _digest(club, name_key(name))


def former_accents_digest(club: int, name: str) -> str:
    """For a former name that differed only in its accents."""
    return _digest(club, " ".join([name_key(name), *map(":".join, accents(name))]))


def _digest(club: int, text: str) -> str:
    return salted_hmac("kerflip.former-name", f"{club}:{text}", algorithm="sha256").hexdigest()


def remember_spelling(player: Player, name: str) -> None:
    """Another name that the player has gone by. Call it inside `writing`."""
    if name_key(name) != player.key:
        FormerName.objects.get_or_create(digest=former_name_digest(player.club_id, name), player=player)
    elif not accents_agree(name, player.name):
        FormerName.objects.get_or_create(digest=former_accents_digest(player.club_id, name), player=player)


def check_not_erased(player: Player) -> None:
    if player.erased:
        raise NotNow("player_erased", "That player's name has been erased for good.")


def edit_player(
    player: Player, actor: Actor, name: str | None = None, group: str | None = None, member_number: str | None = None
) -> Player:
    """What is left out stays as it is. Given one who was merged, it changes and returns who they now are."""
    with writing(player.club_id):
        player = Player.objects.get(pk=Merges(player.club_id).current_id(player.pk))
        check_not_erased(player)
        old_name = player.name
        old_key = player.key
        if name is not None:
            _rename(player, actor, clean_name(name))
        if group is not None:
            _regroup(player, actor, clean_group(group))
        if member_number is not None:
            _renumber(player, actor, clean_member_number(member_number))
        player.save()
        renamed = [player.pk] if player.name != old_name else []
        retag(player.club_id, {old_key, player.key}, renamed)
        player.refresh_from_db()
        return player


def _rename(player: Player, actor: Actor, name: str) -> None:
    if name == player.name:
        return
    old_name = player.name
    player.name = name
    player.key = name_key(name)
    remember_spelling(player, old_name)
    record(player.club_id, actor, PlayerRenamed(player.pk))


def _regroup(player: Player, actor: Actor, group: str) -> None:
    """Another spelling of the player's own group respells it for everyone. Any other group keeps the club's."""
    if group == player.group:
        return
    if group_key(group) == group_key(player.group):
        respell_group(player.club_id, group)
        player.refresh_from_db(fields=["tag"])
    [player.group] = club_spellings(player.club_id, [group])
    record(player.club_id, actor, PlayerDetailsChanged(player.pk, "group"))


def _renumber(player: Player, actor: Actor, member_number: str) -> None:
    if member_number == player.member_number:
        return
    check_number_is_free(player.club_id, member_number, Merges(player.club_id).ids_of(player.pk))
    player.member_number = member_number
    record(player.club_id, actor, PlayerDetailsChanged(player.pk, "member_number"))


def check_number_is_free(club: int, member_number: str, but_for: list[str]) -> None:
    for other in Player.objects.filter(club=club).exclude(member_number="").exclude(pk__in=but_for):
        if number_key(other.member_number) == number_key(member_number):
            raise NotNow("member_number_taken", f"{other.display_name} has the member number {other.member_number}.")
