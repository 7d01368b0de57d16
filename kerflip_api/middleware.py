"""What applies to every request and response."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from kerflip_api.errors import error_response

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

View = Callable[[HttpRequest], HttpResponseBase]


def front_door(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, 400, "malformed", "An address cannot hold the NUL character.")
        if request.path_info != "/":  # one trailing slash is tolerated, with no redirect
            request.path, request.path_info = request.path.removesuffix("/"), request.path_info.removesuffix("/")
        response = view(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    return middleware
