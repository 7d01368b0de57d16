import gzip

import pytest

from clubs.uploads.decoding import ENCODINGS, decode
from clubs.uploads.errors import UnreadableFile

NAMES = "Zoë Arden\nJosé Brandt\nSøren Vale"


def text_of(data, encoding=None):
    return "\n".join(decode(data, encoding, max_lines=100).lines)


def refusal(data, encoding=None):
    with pytest.raises(UnreadableFile) as caught:
        text_of(data, encoding)
    return caught.value


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_a_mark(encoding, mark):
    assert text_of((mark + NAMES).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", NAMES),
        ("mac-roman", NAMES),
        ("cp850", NAMES),
        ("cp1250", "Łukasz Wałęsa\nMałgorzata Dąbrowska"),
        ("cp1251", "Иван Петров\nМария Смирнова\nАлексей Кузнецов\nОльга Соколова"),
    ],
)
def test_older_encodings_are_read_and_named(encoding, text):
    assert decode(text.encode(encoding), None, max_lines=100) == (text.split("\n"), encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_chosen_encoding_is_used_without_a_guess(encoding):
    text = "OTTO Élodie O’Neill Иван 李".encode(encoding, "ignore").decode(encoding)
    assert text_of(text.encode(encoding), encoding) == text


@pytest.mark.parametrize("encoding", ["ansi", "zlib", "utf-8\0", "idna", "undefined", "punycode", "unicode_escape"])
def test_an_encoding_that_we_do_not_offer_is_refused(encoding):
    assert refusal(b"Sue", encoding).code == "unknown_encoding"


@pytest.mark.parametrize("encoding", ["windows-1252", "CP1252", "latin-1"])
def test_an_encoding_may_go_by_another_name(encoding):
    assert text_of(NAMES.encode("cp1252"), encoding) == NAMES


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\n", "\r\r\n", "\u2028"])
def test_every_line_ending_gives_the_same_lines(ending):
    assert text_of(NAMES.replace("\n", ending).encode()) == NAMES


def test_lines_past_the_limit_are_refused():
    assert text_of(b"Sue\n" * 100).count("Sue") == 100
    assert refusal(b"Sue\n" * 101).code == "file_too_large"


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.7", "pdf"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (gzip.compress(NAMES.encode() * 9, mtime=0), "gzip"),
        (b"<!DOCTYPE html>", "web page"),
        (bytes(range(256)), "not text"),
    ],
)
def test_other_formats_are_refused_by_name(data, named):
    assert named in refusal(data).detail
