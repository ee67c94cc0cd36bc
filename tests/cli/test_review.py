"""`meant review`, in a real terminal."""

import sys
import time

import pexpect
import pyte
import pytest

TYPO = "We did not recieve the letter.\n"
CLEAN = "We did not receive the letter.\n"
UNKNOWN = "Ask the zxqvrth team.\n"
CONTROL_C, CONTROL_U = "\x03", "\x15"


class Terminal:
    def __init__(self, folder, arguments):
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)
        self._process = pexpect.spawn(
            sys.executable, ["-m", "meant", "review", *arguments], cwd=folder, encoding="utf-8"
        )
        self.screen.write_process_input = self._process.send

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    def press(self, keys, then):
        """Waits until the screen shows `then`."""
        self._process.send(keys)
        deadline = time.monotonic() + 60
        while then not in self.text:
            try:
                self._stream.feed(self._process.read_nonblocking(4096, deadline - time.monotonic()))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"{then!r} never showed on:\n{self.text}")

    def status(self):
        self._process.expect(pexpect.EOF)
        return self._process.wait()

    def close(self):
        self._process.close()


@pytest.fixture
def review(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    terminals = []

    def start(*arguments):
        terminals.append(Terminal(tmp_path, arguments))
        terminals[-1].press("", "[q] quit")
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


@pytest.fixture
def read(tmp_path):
    return lambda name: (tmp_path / name).read_bytes().decode()


def test_each_key_decides_one_finding_and_can_be_undone(review, write, read, meant, tmp_path):
    write({"a.md": f"{UNKNOWN}\nThis comes first. We did not\r\nrecieve `it`. This comes last.\n"})
    before = read("a.md")
    terminal = review()
    assert "a.md:4:1  error  2 left\n\n    We did not »recieve« `it`.\n" in terminal.text
    terminal.press("y", "»zxqvrth«")
    assert read("a.md") == before.replace("recieve", "receive")
    terminal.press("a", "Nothing is left.")
    assert read(".meant-words.txt") == "zxqvrth\n"
    terminal.press("u", "»zxqvrth«")
    terminal.press("u", "»recieve«")
    assert read("a.md") == before
    terminal.press("i", "»zxqvrth«")
    terminal.press("u", "»recieve«")
    assert [path.name for path in tmp_path.iterdir()] == ["a.md"]
    terminal.press("i", "»zxqvrth«")
    terminal.press("n", "Nothing is left.")
    terminal.press("q", "1 ignored, 1 skipped, 0 left.")
    assert terminal.status() == 0
    assert [found["text"] for found in meant("check", "--format", "json").findings] == ["zxqvrth"]


def test_a_capital_does_all_like_it_but_for_those_that_were_skipped(review, write, read, tmp_path):
    twice = f"{TYPO}\n{TYPO}"
    write({"a.md": twice, "b.md": twice.encode("utf-16")})
    terminal = review()
    terminal.press("n", "all 3 like it")
    terminal.press("Y", 'Changed "recieve" to "receive" in 3 places.')
    assert read("a.md") == f"{TYPO}\n{CLEAN}"
    assert (tmp_path / "b.md").read_bytes() == f"{CLEAN}\n{CLEAN}".encode("utf-16")
    terminal.press("u", "3 left")
    assert (read("a.md"), (tmp_path / "b.md").read_bytes()) == (twice, twice.encode("utf-16"))


def test_a_typed_fix_is_written_unless_it_would_break_the_file(review, write, read):
    write({"a.c": f"/* {TYPO.strip()} */\nint x;\n"})
    terminal = review()
    terminal.press(f"e{CONTROL_U}get */ int y; /*\r", "a.c: not changed")
    assert "recieve" in read("a.c")
    terminal.press(f"e{CONTROL_U}quickly get\r", "Nothing is left.")
    assert read("a.c") == "/* We did not quickly get the letter. */\nint x;\n"


def test_what_a_link_depends_on_is_not_changed(review, write, read):
    text = "# We did not recieve the letter\n\nSee [above](#we-did-not-recieve-the-letter).\n"
    write({"a.md": text})
    terminal = review()
    assert "No fix from here" in terminal.text
    terminal.press("y", "a.md: not changed")
    assert read("a.md") == text


def test_a_file_that_changed_meanwhile_loses_nothing(review, write, read):
    write({"a.md": TYPO})
    terminal = review()
    write({"a.md": f"A new line.\n\n{TYPO}"})
    terminal.press("y", "a.md:3:12")
    assert "a.md changed meanwhile" in terminal.text
    assert read("a.md") == f"A new line.\n\n{TYPO}"
    terminal.press("y", "Nothing is left.")
    write({"a.md": "Written since.\n"})
    terminal.press("u", "a.md: not undone")
    assert read("a.md") == "Written since.\n"


def test_control_c_keeps_what_was_done(review, write, read):
    write({"a.md": f"{TYPO}\n{UNKNOWN}"})
    terminal = review()
    terminal.press(f"ye{CONTROL_C}", "1 changed, 1 left.")
    assert terminal.status() == 130
    assert read("a.md") == f"{CLEAN}\n{UNKNOWN}"


def test_without_a_terminal_it_says_so(meant, write):
    write({"a.md": TYPO})
    run = meant("review", stdin=b"y")
    assert (run.status, run.out) == (2, "")
    assert "needs a terminal" in run.err
