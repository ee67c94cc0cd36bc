import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.project import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "It’s ±5\r\n\x0c\x1b[0m", "ÉÀÉÀÉÀ\n"])
def test_decoded_text_is_saved_as_it_came(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.encode(text)) == (text, text.encode(encoding))


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf_8_is_always_utf_8(text):
    decoded = decode(text.encode())
    assert (decoded.text, decoded.encoding) == (text, "utf-8")


@pytest.mark.parametrize("text", ["“CAFÉ” is open", "„Fuß“", "«\xa0été\xa0»", "“café…”"])
def test_windows_1252_that_is_partly_valid_utf_8_by_chance(text):
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    "text", ["\ufeffa", "café", "you’d", "→", "a\xa0b", "Привет", "Erdős", "日本語"]
)
def test_a_stray_byte_in_utf_8_is_named(text):
    with pytest.raises(ValueError, match=r"UTF-8 with a stray byte \(0x92\) on line 2"):
        decode(text.encode() + b"\r\nit\x92s")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("text".encode("utf-16-le"), "byte order mark"),
        ("text".encode("utf-32"), "not text"),
        (b"a\x81b", "not text"),
        (codecs.BOM_UTF16_LE + b"a\0b", "cut short"),
    ],
)
def test_other_bytes_are_refused(data, cause):
    with pytest.raises(ValueError, match=cause):
        decode(data)
