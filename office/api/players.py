"""The routes for the club's players. The id of one who was merged leads to the player who remains."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from clubs.callers import Caller
from clubs.erasure import erase_name
from clubs.players import merging
from clubs.players.doubles import similar_players, tell_apart
from clubs.players.editing import edit_player
from clubs.players.identity import Named, register_player
from clubs.players.selectors import find_player, list_players, player_names_in_order
from office import permissions
from results.ratings.selectors.doubles import Double, double_documents, doubles_of
from results.ratings.selectors.players import PlayerDocument, player_document, player_documents
from web.api.endpoints import ApiView, Nothing, Page, endpoint
from web.pagination import Limit, next_url
from web.permissions import READ_CLUB

Typed = Annotated[str, Meta(max_length=200)]
Id = Annotated[str, Meta(max_length=36)]


class PlayersQuery(Struct):
    search: Annotated[Typed, Meta(description="Parts of a name, group or member number, in any order.")] = ""
    like: Annotated[Typed, Meta(description="A whole name. It gives those whom it may mean, likeliest first.")] = ""


class NewPlayer(Struct, forbid_unknown_fields=True):
    """A `namesake` is a new player, even if the club knows someone of that name."""

    name: Typed
    group: Typed | None = None
    member_number: Typed | None = None
    namesake: bool = False


class AddedPlayer(PlayerDocument):
    """`new` is false if the club knew them already. `similar` holds the ids of others who may be the same person."""

    new: bool
    similar: list[str]


class NewName(Struct, forbid_unknown_fields=True):
    name: Typed


class NewDetails(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is. An empty text clears it."""

    group: Typed | None = None
    member_number: Typed | None = None


class NewMerge(Struct, forbid_unknown_fields=True):
    into: Id


class NewDistinction(Struct, forbid_unknown_fields=True):
    other: Id


class PlayersView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: PlayersQuery) -> Page[PlayerDocument]:
        """List the club's players by name, all on one page. Merged and erased ones are left out."""
        if query.like:
            [players] = similar_players(caller.club, [query.like])
            if query.search:
                found = player_names_in_order(caller.club, query.search)
                players = [player for player in players if player.pk in found]
        else:
            players = list_players(caller.club, query.search)
        return Page(player_documents(caller.club, players))

    @endpoint(permissions.ADD_PLAYERS, status=201)
    def post(self, caller: Caller, body: NewPlayer) -> AddedPlayer:
        """Add a player. Given someone whom the club knows, it adds nobody, and answers with them."""
        [similar] = similar_players(caller.club, [body.name])
        named = Named(body.name, body.group or "", body.member_number or "")
        player, new = register_player(caller.club, caller.actor, named, body.namesake)
        others = [each.pk for each in similar if each.pk != player.pk]
        return AddedPlayer(**asdict(player_document(player)), new=new, similar=others)


class PlayerView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, player: str) -> PlayerDocument:
        """Get a player."""
        return player_document(find_player(caller.club, player))


class RenamesView(ApiView):
    @endpoint(permissions.RENAME_PLAYERS, status=201)
    def post(self, caller: Caller, body: NewName, player: str) -> PlayerDocument:
        """Change a player's name, in every game and tournament."""
        return player_document(edit_player(find_player(caller.club, player), caller.actor, name=body.name))


class DetailsView(ApiView):
    @endpoint(permissions.RENAME_PLAYERS, status=201)
    def post(self, caller: Caller, body: NewDetails, player: str) -> PlayerDocument:
        """Change a player's group or member number."""
        changed = find_player(caller.club, player)
        return player_document(edit_player(changed, caller.actor, group=body.group, member_number=body.member_number))


class MergesView(ApiView):
    @endpoint(permissions.MERGE_PLAYERS, status=201)
    def post(self, caller: Caller, body: NewMerge, player: str) -> PlayerDocument:
        """Merge this player into another, who remains and is the answer."""
        return player_document(merging.merge(caller.club, caller.actor, player, body.into))


class SeparationsView(ApiView):
    @endpoint(permissions.MERGE_PLAYERS, status=201)
    def post(self, caller: Caller, body: Nothing, player: str) -> PlayerDocument:
        """Take back the merge of this player into another."""
        return player_document(merging.take_back_merge(caller.club, caller.actor, player))


class DistinctionsView(ApiView):
    @endpoint(permissions.MERGE_PLAYERS, status=201)
    def post(self, caller: Caller, body: NewDistinction, player: str) -> PlayerDocument:
        """Record that this player and another are two people, which takes them off the list of doubles."""
        return player_document(tell_apart(caller.club, caller.actor, player, body.other))


class ErasuresView(ApiView):
    @endpoint(permissions.ERASE_NAMES, status=201)
    def post(self, caller: Caller, body: Nothing, player: str) -> PlayerDocument:
        """Erase a player's name, group and member number for good. Their games stay, and still verify."""
        erase_name(find_player(caller.club, player), caller.actor)
        return player_document(find_player(caller.club, player))


class DoublesQuery(Struct):
    offset: Annotated[int, Meta(ge=0, le=2**31, description="How many to pass over, as `next` gives it.")] = 0
    limit: Limit = 100


class DoublesView(ApiView):
    @endpoint(permissions.MERGE_PLAYERS)
    def get(self, caller: Caller, query: DoublesQuery) -> Page[Double]:
        """List the pairs of players who may be one person, by pages."""
        pairs = doubles_of(caller.club)
        end = query.offset + query.limit
        following = next_url(self.request, offset=end) if len(pairs) > end else None
        return Page(double_documents(caller.club, pairs[query.offset : end]), following)
