import gzip

import pytest
from django.http import HttpResponse

from web.compressing import compress

ROWS = b"<hr>" + b"row " * 50_000


@pytest.mark.parametrize("page", [b"", b"no marker", b"Ann" + ROWS, b"Bob" + ROWS], ids=lambda page: repr(page[:3]))
def test_a_page_comes_out_as_it_went_in(rf, page):
    response = HttpResponse(page)
    compress(rf.get("/", headers={"Accept-Encoding": "br, gzip"}), response, shared_from=b"<hr>")
    assert gzip.decompress(response.content) == page
    assert len(response.content) < 1000
    assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")


def test_a_client_that_takes_no_gzip_gets_none(rf):
    response = HttpResponse(b"Ann<hr>row")
    compress(rf.get("/"), response, shared_from=b"<hr>")
    assert response.content == b"Ann<hr>row"
    assert "Content-Encoding" not in response
