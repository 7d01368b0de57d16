"""Events in plain words, for the audit trail. An app registers its own with `phrase.register`."""

from collections.abc import Callable
from functools import singledispatch

from clubs import events as e
from eventlog.facts import Event

Name = Callable[[str], str]  # a player's or a person's name, by id


@singledispatch
def phrase(event: Event, name: Name) -> str:
    """What the actor did, to follow their name: "revoked a token of Sam". The event's `reason` is shown apart."""
    match event:
        case e.ClubCreated():
            return "set up the club"
        case e.PersonAdded(person, role):
            return f"added {name(person)} as a {role}"
        case e.RoleChanged(person, role, was):
            return f"changed {name(person)} from {was} to {role}"
        case e.AccessChanged(person, active):
            return f"{'restored' if active else 'removed'} the access of {name(person)}"
        case e.PasswordLinkIssued(person):
            return f"made a link to set the password of {name(person)}"
        case e.PasswordSet():
            return "set their password"
        case e.PlayerRenamed(player):
            return f"renamed the player who is now {name(player)}"
        case e.TokenCreated(person=person, role=role):
            return f"made a {role}'s API token for {name(person)}"
        case e.TokenRevoked(person=person):
            return f"revoked an API token of {name(person)}"
        case e.LinkReplaced(player=player):
            return f"replaced the link of {name(player)}" if player else "replaced a table's link"
        case e.DictionaryAdded(slug, words=words):
            return f"added the word list “{slug}”, with {words:,} words"
        case e.WordLookedUp(dictionary, word):
            return f"looked up {word} in the word list “{dictionary}”"
        case e.TileSetAdded(slug):
            return f"added the tile set “{slug}”"
    return f"recorded “{event.type.replace('_', ' ')}”"
