"""Idempotency keys for forms: one that is sent twice counts once, and a refused one writes nothing."""

import hashlib
from collections.abc import Callable
from urllib.parse import urldefrag

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from clubs.callers import Caller
from eventlog import store
from eventlog.idempotency import Answer, KeyedRequest
from web.navigation import page_url
from web.parsing import idempotency_key

_GUARD_FIELDS = ("csrfmiddlewaretoken", "form_key", "expected_version")  # a live page may renew these between two tries


class _NothingToKeep(Exception):
    def __init__(self, response: HttpResponseBase) -> None:
        self.response = response


def _content_digest(request: HttpRequest) -> str:
    typed = [(name, values) for name, values in request.POST.lists() if name not in _GUARD_FIELDS]
    digest = hashlib.sha256(repr((request.path, typed)).encode())
    for _, files in request.FILES.lists():
        for file in files:
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _already_done(request: HttpRequest, earlier: Answer) -> HttpResponseBase:
    if location := earlier.headers.get("Location"):
        messages.info(request, "That was already done, so it was not done again.")
        return redirect(location)
    messages.info(
        request, "That was already done. A token or a link is shown only once: make another if you missed it."
    )
    page = request.headers.get("Referer", "")
    return redirect(page if url_has_allowed_host_and_scheme(page, request.get_host()) else page_url("home"))


def act_once(request: HttpRequest, caller: Caller, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Only where the answer led is kept, never the page, which may show a secret."""
    key = idempotency_key(request) or request.POST.get("form_key")
    if not key:
        with store.one_transaction(caller.club):
            return view()

    keyed = KeyedRequest(caller.club, caller.credential, f"{key}\n{_content_digest(request)}", b"")
    responses: list[HttpResponseBase] = []

    def act() -> Answer:
        response = view()
        if not store.is_writing(caller.club):
            raise _NothingToKeep(response)
        responses.append(response)
        return Answer(b"", {"Location": urldefrag(response.get("Location", "")).url})

    try:
        answer = keyed.earlier_answer() or keyed.answer_once(act)
    except _NothingToKeep as preview:
        return preview.response
    return _already_done(request, answer) if answer.is_repeat else responses[0]
