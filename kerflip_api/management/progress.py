"""A bar for a job that visits every event. It shows only on a terminal."""

from typing import Any

from tqdm import tqdm

from eventlog.models import StoredEvent


def events_bar() -> "tqdm[Any]":
    return tqdm(total=StoredEvent.objects.count(), unit=" events", disable=None, leave=False)
