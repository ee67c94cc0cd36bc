"""Neovim, Helix and Emacs, each set up by nothing but its snippet in the docs."""

import re
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs/editors.md"
DRAFT = "Café 😀 is where we recieve the post.\n\nWe met the zxqvrth team there.\n"
FIXED = DRAFT.replace("recieve", "receive")


def install_snippet(language, path):
    (snippet,) = re.findall(rf"```{language}\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    path.parent.mkdir(parents=True)
    path.write_text(snippet)


class Terminal:
    def __init__(self, project, wait_until):
        self.project = project
        self.draft = project / "draft.md"
        self.draft.write_text(DRAFT, "utf-8")
        self._wait_until = wait_until

    def tmux(self, *arguments):
        # The socket's path is relative because its length is limited.
        command = ["tmux", "-u", "-S", "tmux.socket", "-f", "/dev/null", *arguments]
        return subprocess.check_output(command, cwd=self.project.parent, encoding="utf-8")

    def start(self, *command):
        self.tmux("new", "-d", "-x", "120", "-y", "30", "-c", self.project, *command, "draft.md")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def expect(self, pattern):
        """Waits for the screen to match, and returns the match."""
        self._wait_until(lambda: re.search(pattern, self.screen()), self.screen)
        return re.search(pattern, self.screen())

    def expect_saved(self, text):
        self._wait_until(lambda: self.draft.read_text("utf-8") == text, self.screen)


@pytest.fixture
def terminal(project, wait_until, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    terminal = Terminal(project, wait_until)
    yield terminal
    terminal.tmux("kill-server")


def test_neovim(terminal, home, project):
    install_snippet("lua", home / ".config/nvim/init.lua")
    terminal.start("nvim", "-n")
    terminal.expect("E Café")
    terminal.press("]d", "gra")
    terminal.expect('1: Change to "receive"')
    terminal.press("1", "Enter")
    terminal.expect(r"(?m)^  Café.*receive")

    terminal.press("]d", "gra")
    number = terminal.expect(r'(\d+): Add "zxqvrth" to project words')[1]
    terminal.press(number, "Enter")
    terminal.expect(r"(?m)^We met the zxqvrth")
    assert (project / ".meant-words.txt").read_text() == "zxqvrth\n"

    terminal.press("Go", "Enter", "This is not nece", "C-x", "C-o")
    terminal.expect("This is not necessar")
    word = terminal.expect(r"This is not (necessar(il)?y)")[1]
    terminal.press("C-y", "C-\\", "C-n", ":w", "Enter")
    terminal.expect_saved(f"{FIXED}\nThis is not {word}\n")


def test_helix(terminal, home, project):
    install_snippet("toml", home / ".config/helix/languages.toml")
    terminal.start("hx")
    terminal.expect("●.*Café")
    terminal.press("]d", "Space", "a")
    terminal.expect('Change to "receive"')
    terminal.press("Enter")
    terminal.expect("(?m)^[^●\n]*Café.*receive")
    terminal.press(":w", "Enter")
    terminal.expect_saved(FIXED)


def test_emacs(terminal, home):
    install_snippet("elisp", home / ".emacs.d/init.el")
    terminal.start("emacs", "-nw", "--no-splash")
    terminal.expect(r"Flymake\[1 1")
    terminal.press("M-x", "flymake-goto-next-error", "Enter")
    terminal.expect('"recieve" looks misspelled')
    terminal.press("M-x", "eglot-code-actions", "Enter")
    terminal.expect('default Change to "receive"')
    terminal.press("Enter")
    terminal.expect(r"Flymake\[0 1")
    terminal.press("C-x", "C-s")
    terminal.expect_saved(FIXED)
