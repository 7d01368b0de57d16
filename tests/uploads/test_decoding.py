import gzip

import pytest

from uploads.decoding import decode
from uploads.errors import UnreadableFile

NAMES = "Zoë Arden\nJosé Brandt\nSøren Vale"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_a_mark(encoding, mark):
    assert decode((mark + NAMES).encode(encoding)) == (NAMES, None)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", NAMES),
        ("cp1252", "Mae O’Neill\nÉlodie Muñoz"),
        ("mac_roman", NAMES),
        ("cp850", NAMES),
        ("cp1250", "Łukasz Wałęsa\nMałgorzata Dąbrowska"),
        ("cp1251", "Иван Петров\nМария Смирнова\nАлексей Кузнецов\nОльга Соколова"),
    ],
)
def test_older_encodings_are_read_and_named_as_a_guess(encoding, text):
    assert decode(text.encode(encoding)) == (text, encoding)


def test_a_line_added_by_an_older_program_does_not_garble_the_rest():
    assert decode(NAMES.encode() + "\nRenée".encode("cp1252")).text == NAMES + "\nRenée"


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (gzip.compress(b"nose", mtime=0), "archive"),
        (b"<!DOCTYPE html>", "web page"),
        (bytes(range(256)), "binary"),
        (NAMES.encode("utf-16")[:-1], "damaged"),
    ],
)
def test_other_formats_are_refused_by_name(data, named):
    with pytest.raises(UnreadableFile) as refusal:
        decode(data)
    assert named in refusal.value.detail
