"""The same keys go to two workbenches, one with Meant and one without, and give the same text."""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

from editor_client import PATIENCE, SERVER
from editors.workbench import GHOST, STATUS, SUGGESTIONS, open_file, pages, served

# A key's name stands in «». Two names are no keys: «Whole» says that the word before it is
# finished, and «Ghost» that it is not, and has an obvious end.
PAGES = {
    path.stem: path.read_text("utf-8").replace("\n", "")
    for path in sorted(Path(__file__).with_name("keys").iterdir())
}
SETTINGS = {
    "meant.path": SERVER[0],
    # Whether VS Code's own guesses at a word open depends on the speed of the keys, and on whether
    # any ghost text was showing. Lists still open by themselves, so one of ours would be seen.
    "editor.wordBasedSuggestions": "off",
    "emmet.showExpandedAbbreviation": "never",
}
QUIET_SECONDS = 0.35
"""Longer than VS Code waits, after a key, to ask for a list or for ghost text."""
HEARTBEAT_BYTES = 13
NOTE_GHOST_TEXT = f"""addEventListener("keydown", () => {{
    const parts = [...document.querySelectorAll("{GHOST}")];
    window.ghostText = parts.map((part) => part.textContent).join("");
}}, true)"""


class Writer:
    def __init__(self, page, address, folder):
        self.page, self.folder = page, folder
        self.last_active = time.monotonic()
        folder.mkdir()
        for name in PAGES:
            (folder / name).touch()
        page.on("websocket", self._listen)
        page.add_init_script(NOTE_GHOST_TEXT)
        page.goto(f"{address}folder={folder}", wait_until="commit")

    def _listen(self, socket):
        for event in ("framesent", "framereceived"):
            socket.on(event, lambda frame: len(frame) > HEARTBEAT_BYTES and self._note())

    def _note(self):
        self.last_active = time.monotonic()

    def type(self, keys):
        self.page.keyboard.type(keys)
        self._note()

    def press(self, key):
        self.page.keyboard.press(key)
        self._note()

    def ghost_text_at_last_key(self):
        return self.page.evaluate("ghostText").replace("\xa0", " ")

    def list(self):
        return sorted(self.page.locator(f"{SUGGESTIONS} .label-name").all_inner_texts())

    def saved(self, name):
        self.press("Control+s")
        expect(self.page.locator(".tab.active.dirty")).to_have_count(0)
        return (self.folder / name).read_text("utf-8")


def settle(ours, plain, seconds=QUIET_SECONDS):
    """What a key does depends on the list that the keys before it have brought up."""
    deadline = time.monotonic() + PATIENCE
    while (
        time.monotonic() < max(ours.last_active, plain.last_active) + seconds
        or ours.list() != plain.list()
    ):
        assert time.monotonic() < deadline, (ours.list(), plain.list())
        ours.page.wait_for_timeout(20)


def type_into_both(ours, plain, script):
    ghost_text = ours.page.locator(GHOST)
    is_settled = False
    for letters, key in re.findall(r"([^«]*)«(.*?)»", script):
        # These keys are faster than anyone's, and VS Code drops a list that a new word overtakes.
        earlier, last_word = re.fullmatch(r"(.*?)(\w*)", letters).groups()
        for keys in filter(None, (earlier, last_word)):
            ours.type(keys)
            plain.type(keys)
            settle(ours, plain)
        if not (letters or is_settled or key == "End"):
            settle(ours, plain)
        is_settled = key in ("Whole", "Ghost")
        if key == "Whole":
            expect(ghost_text, letters).to_have_count(0)
        elif key == "Ghost":
            expect(ghost_text.first, letters).to_be_visible()
        else:
            ours.press(key)
            if key == "Tab" and not plain.list() and (taken := ours.ghost_text_at_last_key()):
                plain.page.keyboard.insert_text(taken)
            else:
                plain.press(key)


def test_meant_changes_nothing_that_is_typed(tmp_path):
    with served(tmp_path, **SETTINGS) as address, pages(address, 2) as both:
        ours = Writer(both[0], f"{address}?", tmp_path / "with")
        without = f'{address}?payload=[["disableExtensions","true"]]&'
        plain = Writer(both[1], without, tmp_path / "without")
        for name, script in PAGES.items():
            for writer in (ours, plain):
                open_file(writer.page, name)
                writer.page.locator(".editor-instance .view-lines").click()
            expect(ours.page.locator(STATUS)).to_have_attribute("aria-label", re.compile("Models"))
            # The language's own extensions are starting.
            plain.press("End")
            settle(ours, plain, 6 * QUIET_SECONDS)
            type_into_both(ours, plain, script)
            assert ours.saved(name) == plain.saved(name)
        expect(plain.page.locator(STATUS)).to_have_count(0)
