"""Whether a request is private: over HTTPS, or from the server's own computer. The Wi-Fi can read any other."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.http import HttpRequest
from django.http.request import split_domain_port

from eventlog.refusals import Forbidden

_PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP", "HTTP_VIA")


class NotPrivate(Forbidden):
    def __init__(self) -> None:
        detail = (
            "Others on this network could read that. Do it on the computer that runs the server, "
            "signed in with your password, or over HTTPS."
        )
        super().__init__("private_connection_required", detail)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text.strip("[]"))
    except ValueError:
        return None


def _host(request: HttpRequest) -> tuple[str, str]:
    name, port = split_domain_port(request.META.get("HTTP_HOST") or f"localhost:{request.META['SERVER_PORT']}")
    return name, port or "80"


def _is_own(request: HttpRequest, address: IPv4Address | IPv6Address | None) -> bool:
    """A computer that opens its own network address connects from that same address."""
    return address is not None and (address.is_loopback or address == _address(request.META["SERVER_NAME"]))


def _is_proxied(request: HttpRequest) -> bool:
    """A proxy that adds no header still shows: it speaks HTTP/1.0, or the browser asked for another address."""
    if any(name.startswith(_PROXY_HEADERS) for name in request.META):
        return True
    if request.META.get("SERVER_PROTOCOL") == "HTTP/1.0":
        return True
    name, port = _host(request)
    asked = _address(name)
    return port != request.META["SERVER_PORT"] or (asked is not None and not _is_own(request, asked))


def is_private(request: HttpRequest) -> bool:
    if request.is_secure():
        return True
    return _is_own(request, _address(request.META.get("REMOTE_ADDR", ""))) and not _is_proxied(request)


def check_private(request: HttpRequest) -> None:
    if not is_private(request):
        raise NotPrivate


def keeps_cookies_private(request: HttpRequest) -> bool:
    """Not so at the computer's network address, which another device may have tomorrow."""
    name, _ = _host(request)
    asked = _address(name)
    return request.is_secure() or name == "localhost" or (asked is not None and asked.is_loopback)
