"""Who a token is, and the club's API tokens."""

import secrets
from datetime import datetime, timedelta
from functools import cached_property
from typing import Annotated, Any

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct

from clubs import tokens
from clubs.callers import Caller
from clubs.models import Club, Token
from clubs.names import all_names
from clubs.roles import Role
from eventlog.facts import ActorKind, stamp
from eventlog.store import now
from office import permissions
from office.selectors import owner_of_new_token, tokens_seen_by
from web.api.endpoints import ApiView, Nothing, Page, endpoint
from web.parsing import idempotency_key
from web.permissions import IDENTIFY, permissions_of


class Me(Struct):
    """`id` is the actor's in events. `game` is the one that a table or a seat opens now.

    `may` names its permissions. A game's `actions` says which commands it can send there.
    """

    role: ActorKind
    id: str
    name: str | None
    club: str
    game: str | None
    expires_at: str | None
    may: list[str]


class NewToken(Struct, forbid_unknown_fields=True):
    """It is never stronger or longer-lived than the token that asks. Without `role`, it has that one's.

    It acts in the name of its `person`, who is the asker unless a director gives another's id.
    """

    label: Annotated[str, Meta(max_length=200)] = ""
    role: Role | None = None
    days: Annotated[int, Meta(ge=1, le=tokens.LONGEST_LIFE_DAYS)] | None = None
    person: Annotated[str, Meta(max_length=36)] | None = None


class TokenInfo(Struct):
    """`role` is what it can do now, which falls with its owner's. `made_by` is null for the command line."""

    id: str
    label: str
    person: str
    role: Role
    created_at: str
    last_used_at: str | None
    expires_at: str | None
    revoked: bool
    made_by: str | None


class AddedToken(TokenInfo):
    token: str


def _stamp(at: datetime | None) -> str | None:
    return stamp(at) if at else None


def _info(token: Token) -> TokenInfo:
    return TokenInfo(
        id=token.pk,
        label=token.label,
        person=token.person_id,
        role=token.current_role,
        created_at=stamp(token.created_at),
        last_used_at=_stamp(token.last_used_at),
        expires_at=_stamp(token.expires_at),
        revoked=token.revoked_at is not None,
        made_by=token.made_by_id,
    )


def _expiry_of(caller: Caller) -> datetime | None:
    return Token.objects.filter(pk=caller.credential).values_list("expires_at", flat=True).first()


class MeView(ApiView):
    @endpoint(IDENTIFY)
    def get(self, caller: Caller) -> Me:
        """Learn who this token is, and what it may do."""
        return Me(
            role=caller.actor.kind,
            id=caller.actor.id,
            name=all_names([caller.actor.id]).get(caller.actor.id),
            club=Club.objects.get(pk=caller.club).slug,
            game=caller.game or None,
            expires_at=_stamp(_expiry_of(caller)),
            may=permissions_of(caller),
        )


def _add_secret(view: "TokensView", caller: Caller, answer: dict[str, Any]) -> None:
    answer["token"] = tokens.secret_from(view.seed, answer["id"])


class TokensView(ApiView):
    @cached_property
    def seed(self) -> str:
        return idempotency_key(self.request) or secrets.token_hex(32)

    @endpoint(permissions.READ_OWN_TOKENS)
    def get(self, caller: Caller) -> Page[TokenInfo]:
        """List your tokens that have not been revoked. A director sees everyone's."""
        return Page([_info(each) for each in tokens_seen_by(caller).filter(revoked_at=None)])

    @endpoint(permissions.KEEP_OWN_TOKENS, status=201, add_secrets=_add_secret, answer=AddedToken)
    def post(self, caller: Caller, body: NewToken) -> TokenInfo:
        """Make a token. Only a repeat with the same Idempotency-Key shows its secret again."""
        asked = now() + timedelta(days=body.days) if body.days else None
        expires_at = min(filter(None, (asked, _expiry_of(caller))), default=None)
        owner = owner_of_new_token(caller, body.person)
        role = body.role or (caller.actor.kind if owner.pk == caller.actor.id else owner.role)
        token = tokens.issue_token(owner, caller.actor, body.label, role, expires_at, self.seed, caller.credential)
        return _info(token)


class RevocationsView(ApiView):
    @endpoint(permissions.KEEP_OWN_TOKENS, status=201)
    def post(self, caller: Caller, body: Nothing, token: str) -> TokenInfo:
        """Revoke a token, and close its sockets."""
        revoked = get_object_or_404(tokens_seen_by(caller), pk=token)
        tokens.revoke_token(revoked, caller.actor)
        revoked.refresh_from_db()
        return _info(revoked)
