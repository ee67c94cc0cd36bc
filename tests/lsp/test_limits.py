import random
import string

import psutil
import pytest
from lsprotocol import types

from editor_client import until

TYPO = "\n\nWe recieve the post.\n"


def all_typos():
    chance = random.Random(0)
    words = ("".join(chance.choices(string.ascii_lowercase, k=3)) for _ in range(2_000))
    return "".join(f"We recieve teh {word}ing.\n\n" for word in words)


HARD = {
    "one line of 100,000 words": lambda: (
        "Café guests recieve post at the door of the inn. " * 10_000
    ),
    "a word of a million letters": lambda: "a" * 1_000_000,
    "unclosed maths": lambda: "It costs $$ and \\[ or $x " * 5_000,
    "all typos": all_typos,
}


async def test_a_document_past_the_size_limit_is_refused_once_until_it_shrinks(editor):
    document = editor.open("word " * 2_000_001, "long.md")
    assert await document.marked() == []
    document.edit(0, 0, "A ")
    assert await document.marked() == []
    assert editor.messages == [
        "long.md is not checked: larger than 10 MB (the max-file-mb setting)."
    ]
    document.set_text(TYPO)
    assert await document.marked() == ["recieve"]


async def test_a_document_that_is_nested_too_deeply_is_refused_and_others_are_checked(editor):
    assert await editor.open(">" * 20_000 + " a", "quotes.md").marked() == []
    assert await editor.open("{" * 20_000, "braces.tex", "latex").marked() == []
    assert [message.split(":")[0] for message in editor.messages] == [
        "quotes.md is not checked",
        "braces.tex is not checked",
    ]
    assert await editor.open(TYPO).marked() == ["recieve"]


@pytest.mark.parametrize("name", HARD)
async def test_a_hard_document_is_checked_to_its_end_within_a_cap(editor, name):
    editor.process.rlimit(psutil.RLIMIT_CPU, (40, 40))
    document = editor.open(HARD[name]() + TYPO)
    last = (await document.diagnostics())[-1]
    assert document.offset(last.range.start) == document.text.rindex("recieve")
    assert editor.process.memory_info().rss < 800_000_000


async def test_requests_are_answered_during_the_first_check_of_a_long_document(editor):
    chance, things = random.Random(0), ["door", "window", "table", "garden", "river", "wall"]
    lines = (f"Day {day} began at the {chance.choice(things)}.\n\n" for day in range(10_000))
    short = editor.open(TYPO)
    await short.diagnostics()
    document = editor.open("".join(lines) + TYPO)
    at = document.text.index("began", len(document.text) // 2)
    document.edit(at, at, "slowly ")
    asked = types.CompletionParams(document.id, document.position(at + 3))
    assert (await editor.client.text_document_completion_async(asked)).items
    assert await short.actions("recieve")
    assert document.pushes() == []

    assert await document.marked() == ["recieve"]
    first_check = sum(editor.process.cpu_times()[:2])
    document.replace("recieve", "receive")
    await until(document.pushes)
    assert sum(editor.process.cpu_times()[:2]) - first_check < first_check / 2
