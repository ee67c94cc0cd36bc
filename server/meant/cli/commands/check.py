"""`meant check`."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from meant.check.finding import Severity
from meant.cli import FAULT
from meant.cli.inputs.search import STDIN, Input, Search, format_named, project_at
from meant.cli.output import reports
from meant.cli.output.places import Place
from meant.cli.output.sarif import sarif
from meant.cli.running.job import Job, Outcome
from meant.cli.running.workers import check_batches
from meant.cli.terminal import CommandError, count, tell

BATCH_BYTES = 48_000

_REPORTS: dict[str, Callable[[Iterable[Place]], Iterator[str]]] = {
    "text": reports.text,
    "json": reports.json_lines,
    "github": reports.github,
    "sarif": sarif,
}
_FAILING = {
    "information": (Severity.INFORMATION, Severity.WARNING, Severity.ERROR),
    "warning": (Severity.WARNING, Severity.ERROR),
    "error": (Severity.ERROR,),
    "never": (),
}
_NOUNS = {
    Severity.ERROR: "error",
    Severity.WARNING: "warning",
    Severity.INFORMATION: "note",
    Severity.HINT: "hint",
}


def run(args: Namespace) -> int:
    is_filter = args.fix and STDIN in args.paths
    if is_filter and len(args.paths) > 1:
        raise CommandError("With --fix, standard input must be the only path.")
    if (args.diff or is_filter) and args.format != "text":
        raise CommandError(f"The fixes go to standard output, so --format {args.format} cannot.")

    search = Search(format_named(args.language) if args.language else None)
    search.add(args.paths)
    tally = _Tally()
    tally.add(Outcome(skipped=len(search.notes), notes=search.notes, faults=search.faults))
    for root in dict.fromkeys(document.root for document in search.documents):
        tally.add(Outcome(notes=list(project_at(root).problems)))
    outcomes = map(tally.add, check_batches(list(_batches(search.documents, args))))

    if args.diff:
        for outcome in outcomes:
            sys.stdout.writelines(reports.patch(outcome.patch))
    elif is_filter:
        # If it cannot be fixed, the text still comes through: an editor may be piping its buffer.
        fixed = next(filter(None, [outcome.fixed_stdin for outcome in outcomes]), None)
        sys.stdout.buffer.write(fixed or search.documents[0].piped)
    else:
        places = (place for outcome in outcomes for place in outcome.places)
        sys.stdout.writelines(f"{line}\n" for line in _REPORTS[args.format](places))

    tell(tally.summary("written" if args.fix else "shown"))
    if tally.faults:
        return FAULT
    return int(any(tally.severities[severity] for severity in _FAILING[args.fail_on]))


def _batches(documents: Sequence[Input], args: Namespace) -> Iterator[Job]:
    """Small documents go together, since the model answers fastest in bulk."""
    for root, neighbours in groupby(documents, key=lambda document: document.root):
        deep = args.deep or project_at(root).settings.deep
        groups: list[list[Input]] = []
        size = 0
        for document in neighbours:
            size += document.size
            if not groups or size > BATCH_BYTES:
                groups.append([])
                size = document.size
            groups[-1].append(document)
        yield from (Job(group, root, deep, args.fix, args.diff) for group in groups)


@dataclass
class _Tally:
    severities: Counter[Severity] = field(default_factory=Counter)
    checked: int = 0
    skipped: int = 0
    fixes: int = 0
    faults: int = 0
    models: dict[str, None] = field(default_factory=dict)
    _said: set[str] = field(default_factory=set)

    def add(self, outcome: Outcome) -> Outcome:
        """Counts the outcome, and says each of its messages that has not been said."""
        self.severities.update(place.finding.severity for place in outcome.places)
        self.checked += outcome.checked
        self.skipped += outcome.skipped
        self.fixes += outcome.fixes
        self.faults += len(outcome.faults)
        self.models |= dict.fromkeys(outcome.models)
        for message in outcome.notes + outcome.faults:
            if message not in self._said:
                self._said.add(message)
                tell(message)
        return outcome

    def summary(self, fate_of_fixes: str) -> str:
        found = [count(n, noun) for level, noun in _NOUNS.items() if (n := self.severities[level])]
        parts = [f"{', '.join(found) or 'Nothing marked'} in {count(self.checked, 'file')}"]
        if self.fixes:
            parts.append(f"{count(self.fixes, 'fix', 'fixes')} {fate_of_fixes}")
        if self.skipped:
            parts.append(f"{count(self.skipped, 'file')} skipped")
        if self.faults:
            parts.append(count(self.faults, "fault"))
        return f"{'; '.join(parts)}. Models: {', '.join(self.models) or 'none'}."
