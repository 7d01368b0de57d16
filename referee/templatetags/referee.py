"""Filters for the times in the referee's documents."""

from datetime import datetime

from django import template
from django.utils import timezone

register = template.Library()


@register.filter
def local(stamp: str) -> datetime | None:
    return timezone.localtime(datetime.fromisoformat(stamp)) if stamp else None


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
