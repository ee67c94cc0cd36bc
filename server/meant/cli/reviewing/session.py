"""What each key of a review does. Every decision is on disk at once, so stopping loses nothing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from meant.cli.fixing.certain import NOT_WRITTEN, spliced
from meant.cli.fixing.overwrite import overwrite
from meant.cli.inputs.opened import UNREADABLE, Opened, SkippedError
from meant.cli.inputs.search import Input, project_at
from meant.cli.output.places import Place
from meant.cli.reviewing.item import Item
from meant.cli.running.proofreader import Proofreader, ProofreaderAt
from meant.project.files import reason


@dataclass
class _Decision:
    verb: str
    subject: str
    pending_before: dict[Input, list[Item]]
    skipped_before: frozenset[Hashable]
    count: int = 0
    reverts: list[tuple[str, Callable[[], object]]] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.verb} {self.subject}{f' in {self.count} places' if self.count > 1 else ''}"


class Session:
    def __init__(self, places: Iterable[Place], proofreader_at: ProofreaderAt) -> None:
        self.proofreader_at = proofreader_at
        self.news: list[str] = []
        """What came of the last key."""
        self._pending: dict[Input, list[Item]] = {}
        for place in places:
            self._pending.setdefault(place.input, []).append(Item(place.input, place.finding))
        self._opened: dict[Input, Opened] = {}
        self._skipped: frozenset[Hashable] = frozenset()
        self._decisions: list[_Decision] = []

    def waiting(self, like: Item | None = None) -> list[Item]:
        return [
            item
            for items in self._pending.values()
            for item in items
            if (like is None or item.likeness == like.likeness)
            and self._skipped.isdisjoint((item.identity, item.likeness))
        ]

    def done(self) -> Counter[str]:
        return sum((Counter({each.verb: each.count}) for each in self._decisions), Counter())

    def surest(self) -> tuple[Item, Opened] | None:
        """As the file is now."""
        while item := max(self.waiting(), key=lambda item: item.sureness, default=None):
            if not self._refresh(item.input):
                return item, self._opened[item.input]
        return None

    def fix(self, item: Item, words: str, for_all: bool) -> None:
        with self._deciding("changed", f'"{item.finding.words}" to "{words}"') as decision:
            for opened, items in self._chosen(item, for_all):
                input, splices = opened.input, []
                for each in items:
                    with self._trying(input.name, "not changed"):
                        splices.append(each.splice(opened, words, self._at(input).project))
                with self._trying(input.name, "not changed"):
                    if splices and input.path:
                        data = spliced(opened, splices)
                        overwrite(input.path, opened.data, data)
                        revert = partial(overwrite, input.path, data, opened.data)
                        decision.reverts.append((input.name, revert))
                        decision.count += len(splices)
                        self._open(input)

    def skip(self, item: Item, for_all: bool) -> None:
        with self._deciding("skipped", f'"{item.finding.words}"') as decision:
            decision.count = len(self.waiting(like=item)) if for_all else 1
            self._skipped |= {item.likeness if for_all else item.identity}

    def ignore(self, item: Item, for_all: bool) -> None:
        with self._deciding("ignored", f'"{item.finding.words}"') as decision:
            for opened, items in self._chosen(item, for_all):
                input, project = opened.input, self._at(opened.input).project
                scope = project.scope_of(input.path)
                for each in items:
                    entry = project.ignore_entry(each.finding, opened.prose, input.path)
                    with self._trying(input.name, "not ignored"):
                        if project.add_ignored(entry, scope):
                            revert = partial(project.remove_ignored, entry, scope)
                            decision.reverts.append((input.name, revert))
                        decision.count += 1
                self._pending[input] = [each for each in self._pending[input] if each not in items]
            self._forget_projects()

    def add_word(self, item: Item, word: str) -> None:
        input, project = item.input, self._at(item.input).project
        with self._deciding("added", f'"{word}"') as decision, self._trying(word, "not added"):
            if project.add_word(word, "project"):
                decision.reverts.append((word, partial(project.remove_word, word, "project")))
            decision.count = 1
            self._forget_projects()
            for other, items in self._pending.items():
                if other.root == input.root:
                    self._pending[other] = [it for it in items if it.finding.unknown_word != word]

    def undo(self) -> None:
        if not self._decisions:
            self.news = ["There is nothing to undo."]
            return
        decision, self.news = self._decisions.pop(), []
        for name, revert in reversed(decision.reverts):
            with self._trying(name, "not undone"):
                revert()
        self.news = self.news or [f"Undid: {decision}."]
        self._pending, self._skipped = decision.pending_before, decision.skipped_before
        self._forget_projects()

    @contextmanager
    def _deciding(self, verb: str, subject: str) -> Iterator[_Decision]:
        decision, self.news = _Decision(verb, subject, dict(self._pending), self._skipped), []
        yield decision
        if decision.count:
            self._decisions.append(decision)
            self.news.insert(0, f"{verb.capitalize()}{str(decision).removeprefix(verb)}.")

    @contextmanager
    def _trying(self, name: str, failure: str) -> Iterator[None]:
        try:
            yield
        except (*NOT_WRITTEN, *UNREADABLE, SkippedError) as error:
            self.news.append(f"{name}: {failure}: {reason(error).rstrip('.')}.")

    def _chosen(self, item: Item, for_all: bool) -> Iterator[tuple[Opened, Sequence[Item]]]:
        """Nothing, if the file is no longer what was on the screen."""
        if self._refresh(item.input):
            return
        if not for_all:
            yield self._opened[item.input], [item]
            return
        for input in dict.fromkeys(each.input for each in self.waiting(like=item)):
            self._refresh(input)
            alike = [each for each in self._pending[input] if each.likeness == item.likeness]
            if items := [each for each in alike if each.identity not in self._skipped]:
                yield self._opened[input], items

    def _refresh(self, input: Input) -> bool:
        """Whether the file had to be checked anew."""
        if opened := self._opened.get(input):
            with suppress(OSError):
                if input.path and input.path.read_bytes() == opened.data:
                    return False
            self.news.append(f"{input.name} changed meanwhile, so it was only checked again.")
        self._open(input)
        return True

    def _open(self, input: Input) -> None:
        proofreader, items = self._at(input), []
        self._opened.pop(input, None)
        with self._trying(input.name, "left out"):
            opened = self._opened[input] = Opened.read(input, proofreader.project)
            seen: Counter[str] = Counter()
            for finding in proofreader.findings(opened)[0]:
                entry = proofreader.project.ignore_entry(finding, opened.prose, input.path)
                seen[entry] += 1
                items.append(Item(input, finding, (input.path, entry, seen[entry])))
        self._pending[input] = items

    def _at(self, input: Input) -> Proofreader:
        return self.proofreader_at(input.root)

    def _forget_projects(self) -> None:
        project_at.cache_clear()
        self._opened.clear()
