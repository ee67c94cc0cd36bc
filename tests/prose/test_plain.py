import pytest

from prose.reading import check

CASES = {
    "paragraphs": ("    One teh\n    two.\n \nThree", "One teh two. ¶ Three"),
    "underlined title": ("On teh top\n==========\nText", "On teh top ¶ Text"),
    "bare title": ("On teh top\nSome text", "On teh top ¶ Some text"),
    "colours": ("\x1b[1;32mteh\x1b[0m end", "teh end"),
    "items": ("Buy:\n- teh milk\n  now\n2) eggs", "Buy: ¶ teh milk now ¶ eggs"),
    "quoted mail": ("> > One teh\n> > two", "One teh two"),
    "code": ("Run `zq` or ``zq`` or `zq' on teh", "Run □ or □ or □ on teh"),
    "emphasis": ("*One* _teh_ **two** a_b_c", "One teh two a_b_c"),
    "columns": ("one\tteh     two | three", "one ¶ teh ¶ two ¶ three"),
    "typography": ("inter\xadna\xadtional ﬁne café\xa0teh", "international fine café teh"),
    "control characters": ("one\x01teh\x0ctwo\u2028three", "one teh two three"),
    "box": ("*********\n* One teh *\n* two.    *\n*********", "One teh two."),
    "long lines": (f"One teh{' word' * 30}.\nTwo.", f"One teh{' word' * 30}. ¶ Two."),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("plaintext", *CASES[construct])
