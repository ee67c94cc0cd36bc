import pytest

from prose.reading import check

CASES = {
    "title": ("======\nOn teh\n======\nText\nwraps", "On teh ¶ Text wraps"),
    "mail headers": ("PEP: 1\nAuthor: Zq\n\nteh", "teh"),
    "literals": ("Run ``zq\n`zq`` or `zq` on teh", "Run □ or □ on teh"),
    "roles": (
        "See :py:func:`zq`, :term:`a word` and :ref:`teh page <zq>`",
        "See □, a word and teh page",
    ),
    "links": ("See `teh page\n<http://zq>`__, zq_ and `this`_", "See teh page, □ and this"),
    "notes and substitutions": (
        "So teh [#zq]_ |zq| [Zq20]_\n\n.. [#zq] A note",
        "So teh □ □ ¶ A note",
    ),
    "emphasis": (r"*One* **teh** 2 * 3 \*x", "One teh 2 * 3 *x"),
    "literal block": ("See teh::\n\n    zq\n\n    zq\n\nAfter ::\n\n  zq", "See teh: ¶ After"),
    "literal block in an item": ("- See::\n\n    zq\n\n  Then teh", "See: ¶ Then teh"),
    "quoted literal block": ("See teh::\n\n$ zq\n\nAfter", "See teh: ¶ After"),
    "doctest": (">>> zq\nzq\n\nteh", "teh"),
    "items": ("- one teh\n  two\n- three\n\n#. four", "one teh two ¶ three ¶ four"),
    "a number that wraps": ("It came in\n12. Then teh", "It came in 12. Then teh"),
    "definition": ("term\n   In teh\n   list", "term ¶ In teh list"),
    "fields": (":Author: Zq\n:param zq: In teh\n   field", "In teh field"),
    "options": ("-z, --zq  Be teh loudest", "Be teh loudest"),
    "admonition": (".. note:: Mind teh\n   gap\n\n   More", "Mind teh gap ¶ More"),
    "version": (".. versionadded:: 3.zq\n   Added teh", "Added teh"),
    "code directive": (".. code-block:: zq\n   :zq:\n\n   zq zq\n\nteh", "teh"),
    "directive in an item": ("- .. image:: zq\n     :zq: zq\n- teh", "teh"),
    "signature": (".. function:: zq(zq,\n      zq)\n   :zq:\n\n   Does teh", "Does teh"),
    "targets": (".. _zq: zq\n   zq\n.. |zq| replace:: zq\n\nteh", "teh"),
    "comment": (".. zq zq\n   zq\n\n..\n\n   A quote teh", "A quote teh"),
    "simple table": ("===  ===\none  teh\n===  ===\n\nAfter", "one ¶ teh ¶ After"),
    "grid table": ("+-----+-----+\n| one | teh |\n+-----+-----+", "one ¶ teh"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("restructuredtext", *CASES[construct])
