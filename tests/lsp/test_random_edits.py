import random

import pytest

from meant.lsp.documents import document as kept
from meant.lsp.documents.text import Text

EDITS = 3_000
PIECES = ["😀", "é", "\r\n", "\r", "\n", "\n\n", "\f", "\u2028", "\ud83d", " ", "*", "`", "."]
PIECES += [" the ", " recieve ", " larger then ", "", ""]
SAMPLE = "\n\nWe recieve the post.\n"

pytestmark = pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])


def change_at_random(document, chance):
    text = document.text
    start = chance.randint(0, len(text))
    end = min(start + chance.randint(0, 30 if len(text) > 300 else 3), len(text))
    # No position lies between a CR and its LF.
    start, end = (at - (text[at - 1 : at + 1] == "\r\n") for at in (start, end))
    return document.change(start, end, chance.choice(PIECES))


async def test_after_random_edits_text_and_marks_are_right_and_memory_is_flat(
    start_editor, encoding
):
    editor, chance = await start_editor(encoding=encoding, cache=False), random.Random(encoding)
    document = editor.open(SAMPLE * 10)
    # The server cannot be asked for its text, so its own class gets the same changes here.
    copy = kept.Document(document.uri, None, None, 1, Text.of(document.text, encoding))

    def apply(*changes):
        document.send(*changes)
        for change in changes:
            copy.change(change)
        assert copy.text.source == document.text

    memory = []
    for _ in range(10):
        for _ in range(EDITS // 100):
            apply(*(change_at_random(document, chance) for _ in range(10)))
        apply(document.change(0, 0, SAMPLE * 2))
        fresh = editor.open(document.text)
        assert await document.diagnostics() == await fresh.diagnostics() != []
        fresh.close()
        used = editor.process.memory_info()
        memory.append(used.rss - used.shared)
    # The checker keeps a bounded amount of evidence, and is still filling that room.
    assert memory[-1] - memory[4] < 8_000_000
