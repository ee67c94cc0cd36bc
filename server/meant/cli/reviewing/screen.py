"""The screen of a review, and its keys."""

import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterator

from prompt_toolkit import ANSI, Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.widgets import TextArea

from meant.check.explain import reasons
from meant.check.finding import Finding
from meant.check.store import sentences_of
from meant.cli.inputs.opened import Opened
from meant.cli.output.places import locate
from meant.cli.output.text import COLOURS, one_line
from meant.cli.reviewing.item import UNSAFE, Item
from meant.cli.reviewing.session import Session
from meant.cli.terminal import paint, printable
from meant.prose import PLACEHOLDER, Prose

_WIDEST = 100
_MOST_CONTEXT = 200
_LONGEST_CODE = 30
_MOST_NEWS = 3


class Screen:
    def __init__(self, session: Session, first: tuple[Item, Opened]) -> None:
        self._session = session
        self._item, self._opened = first
        self._is_at_the_end = False
        self._typing_for_all: bool | None = None
        """None unless a fix is being typed."""
        self._view = Window(
            FormattedTextControl(self._text, focusable=True, show_cursor=False),
            wrap_lines=True,
            dont_extend_height=True,
        )
        self._field = TextArea(prompt="Change to: ", multiline=False)
        is_typing = Condition(lambda: self._typing_for_all is not None)
        self._application: Application[bool] = Application(
            Layout(HSplit([self._view, ConditionalContainer(self._field, is_typing)])),
            key_bindings=self._keys(is_typing),
            erase_when_done=True,
        )

    def run(self) -> bool:
        """Whether it was interrupted."""
        return self._application.run(set_exception_handler=False)

    def _keys(self, is_typing: Condition) -> KeyBindings:
        keys = KeyBindings()
        is_at_the_end = Condition(lambda: self._is_at_the_end)
        for key in "yYnNiIeEa 123456789":
            keys.add(key, filter=~is_typing & ~is_at_the_end)(self._decide)
        keys.add("u", filter=~is_typing)(self._decide)
        keys.add("enter", filter=is_at_the_end)(lambda event: event.app.exit(False))
        keys.add("enter", filter=is_typing)(self._take_typed)
        keys.add("escape", filter=is_typing, eager=True)(lambda _: self._go_on())
        for key in ("q", "Q", "c-d"):
            keys.add(key, filter=~is_typing)(lambda event: event.app.exit(False))
        for key in ("c-c", "<sigint>"):
            keys.add(key)(lambda event: event.app.exit(True))
        return keys

    def _decide(self, event: KeyPressEvent) -> None:
        session, item, finding = self._session, self._item, self._item.finding
        key, for_all = event.data.lower().replace("y", "1"), event.data.isupper()
        if key == "e":
            self._typing_for_all = for_all
            self._field.text = ""
            self._field.buffer.insert_text(finding.words)
            event.app.layout.focus(self._field)
            return
        if key.isdigit() and int(key) <= len(finding.fixes):
            session.fix(item, finding.fixes[int(key) - 1].words, for_all)
        elif key in "n ":
            session.skip(item, for_all)
        elif key == "i":
            session.ignore(item, for_all)
        elif key == "a" and finding.unknown_word:
            session.add_word(item, finding.unknown_word)
        elif key == "u":
            session.undo()
        self._go_on()

    def _take_typed(self, event: KeyPressEvent) -> None:
        words = " ".join(self._field.text.split())
        if words and words != self._item.finding.words:
            self._session.fix(self._item, words, bool(self._typing_for_all))
        self._go_on()

    def _go_on(self) -> None:
        self._typing_for_all = None
        self._application.layout.focus(self._view)
        surest = self._session.surest()
        self._is_at_the_end = surest is None
        self._item, self._opened = surest or (self._item, self._opened)

    def _text(self) -> ANSI:
        width = min(self._application.output.get_size().columns - 1, _WIDEST)
        return ANSI("\n".join(self._lines(width)))

    def _lines(self, width: int) -> Iterator[str]:
        session, item, opened, finding = self._session, self._item, self._opened, self._item.finding

        def wrapped(text: str) -> list[str]:
            return textwrap.wrap(printable(text), width)

        for news in session.news[:_MOST_NEWS]:
            yield from wrapped(news)
        yield paint("─" * width, "dim")
        if self._is_at_the_end:
            yield f"Nothing is left.\n{_legend({'u': 'undo', 'q': 'quit'}, width)}"
            return
        where = paint(printable(locate(opened, [finding])[0].where), "bold")
        level = paint(finding.severity, COLOURS[finding.severity])
        yield f"{where}  {level}  {paint(f'{len(session.waiting()):,} left', 'dim')}"
        yield f"\n{_sentence(opened.prose, finding, width)}\n"
        yield from wrapped(finding.message)
        model = session.proofreader_at(item.input.root).models.checker.model
        for reason in reasons(model, opened.prose, finding):
            yield from (paint(line, "dim") for line in wrapped(reason))
        yield ""
        if self._typing_for_all is None:
            yield from self._choices(width)
        else:
            scope = " for all like it" if self._typing_for_all else ""
            yield _legend({"Enter": f"write it{scope}", "Esc": "go back"}, width)

    def _choices(self, width: int) -> Iterator[str]:
        item, finding = self._item, self._item.finding
        first = finding.fixes[0].replacement if finding.fixes else finding.words
        choices = {}
        if not item.can_change(self._opened, first):
            yield from textwrap.wrap(f"No fix from here: {UNSAFE}.", width)
        else:
            if finding.fixes:
                offered = enumerate(finding.fixes[:9], 1)
                yield _legend({str(number): printable(fix.words) for number, fix in offered}, width)
                choices["y"] = "take the first"
            choices["e"] = "type a fix"
        choices |= {"n": "skip", "i": "ignore here"}
        yield _legend(choices | ({"a": "add the word"} if finding.unknown_word else {}), width)
        alike = len(self._session.waiting(like=item))
        for_all = {" ".join(choices).upper(): f"the same for all {alike:,} like it"}
        yield _legend((for_all if alike > 1 else {}) | {"u": "undo", "q": "quit"}, width)


def _legend(meanings: dict[str, str], width: int) -> str:
    rows, used = [""], 0
    for key, meaning in meanings.items():
        if used and used + len(f"[{key}] {meaning}") > width:
            rows.append("")
            used = 0
        rows[-1] += f"{paint(f'[{key}]', 'blue')} {meaning}  "
        used += len(f"[{key}] {meaning}  ")
    return "\n".join(map(str.rstrip, rows))


def _sentence(prose: Prose, finding: Finding, width: int) -> str:
    """Wrapped, with the finding between brackets, which show without colour too."""
    before, after = _around(prose, finding)
    before = f"…{before[-_MOST_CONTEXT:]}" if len(before) > _MOST_CONTEXT else before
    after = f"{after[:_MOST_CONTEXT]}…" if len(after) > _MOST_CONTEXT else after
    # Nothing printable holds these two characters.
    text = f"{printable(before)}\1{printable(finding.words)}\2{printable(after)}"
    wrapped = textwrap.fill(text, width, initial_indent="    ", subsequent_indent="    ")
    colour = COLOURS[finding.severity].replace("dim", "blue")
    return re.sub("\1([^\2]*)\2", lambda it: paint(paint(f"»{it[1]}«", colour), "bold"), wrapped)


def _around(prose: Prose, finding: Finding) -> tuple[str, str]:
    """The rest of its sentence as a reader sees it, or for a name the rest of its line."""
    if not (place := prose.locate(finding.start)):
        before = prose.source[max(finding.start - _MOST_CONTEXT, 0) : finding.start]
        after = prose.source[finding.end : finding.end + _MOST_CONTEXT]
        return re.split(r"[\r\n]", before)[-1].lstrip(), re.split(r"[\r\n]", after)[0]
    passage, start = place
    end = start + len(finding.words)
    cuts = [0, *(offset for offset, _ in sentences_of(passage.text)), len(passage.text) + 1]

    def shown(index: int) -> str:
        if passage.text[index] != PLACEHOLDER:
            return passage.text[index]
        code = one_line(prose.source[slice(*passage.span(index, index + 1))])
        return code if len(code) <= _LONGEST_CODE else f"{code[:_LONGEST_CODE]}…"

    first, last = cuts[bisect_right(cuts, start) - 1], cuts[bisect_right(cuts, end)] - 1
    return "".join(map(shown, range(first, start))), "".join(map(shown, range(end, last)))
