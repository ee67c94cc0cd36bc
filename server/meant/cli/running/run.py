"""What `check`, `review` and `words` share: from the arguments to outcomes, with their counts."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from meant.check.finding import Severity
from meant.check.preferences import ProjectWords
from meant.cli.inputs.search import Search, format_named, project_at
from meant.cli.running.job import Outcome, Task
from meant.cli.running.proofreader import Proofreader
from meant.cli.running.workers import run_on_all
from meant.cli.terminal import CommandError, count, tell

_NOUNS = {
    Severity.ERROR: "error",
    Severity.WARNING: "warning",
    Severity.INFORMATION: "note",
    Severity.HINT: "hint",
}


class Run:
    def __init__(self, args: Namespace, *, uses_baseline: bool, **flags: str) -> None:
        """`flags` are laid over each project's settings."""
        self.severities: Counter[Severity] = Counter()
        self.checked = self.skipped = self.fixes = self.in_baseline = self.faults = 0
        self._models: dict[str, None] = {}
        self._said: set[str] = set()

        search = Search(format_named(args.language) if args.language else None, args.since)
        search.add(args.paths)
        self.inputs = search.inputs
        self.add(Outcome(skipped=len(search.notes), notes=search.notes, faults=search.faults))
        words = {}
        for root in dict.fromkeys(input.root for input in self.inputs):
            project = project_at(root, **flags)
            fault = project.baseline.fault
            self.add(Outcome(notes=[each for each in project.problems if each != fault]))
            if fault and uses_baseline:
                raise CommandError(fault)
            words[root] = project.with_words().preferences.project_words
        self.proofreader_at = partial(_proofreader, args.deep, uses_baseline, flags, words)

    def outcomes(self, task: Task) -> Iterator[Outcome]:
        if self.inputs:
            # Loaded before the workers start, the models are inherited by those that are forked.
            self.add(Outcome(notes=self.proofreader_at(self.inputs[0].root).models.notes))
        return map(self.add, run_on_all(self.inputs, task, self.proofreader_at))

    def add(self, outcome: Outcome) -> Outcome:
        """Counts the outcome, and says each of its messages that has not been said."""
        self.severities.update(place.finding.severity for place in outcome.places)
        self.checked += outcome.checked
        self.skipped += outcome.skipped
        self.fixes += outcome.fixes
        self.in_baseline += outcome.in_baseline
        self.faults += len(outcome.faults)
        self._models |= dict.fromkeys(outcome.models)
        for message in outcome.notes + outcome.faults:
            if message not in self._said:
                self._said.add(message)
                tell(message)
        return outcome

    def marked(self) -> str:
        found = [count(n, noun) for level, noun in _NOUNS.items() if (n := self.severities[level])]
        return ", ".join(found) or "Nothing marked"

    def summary(self, found: str, fate_of_fixes: str = "written") -> str:
        parts = {
            f"{found} in {count(self.checked, 'file')}": True,
            f"{self.in_baseline:,} in the baseline": self.in_baseline,
            f"{count(self.fixes, 'fix', 'fixes')} {fate_of_fixes}": self.fixes,
            f"{count(self.skipped, 'file')} skipped": self.skipped,
            count(self.faults, "fault"): self.faults,
        }
        said = "; ".join(part for part, is_so in parts.items() if is_so)
        return f"{said}. Models: {', '.join(self._models) or 'none'}."


def _proofreader(
    deep: str | None,
    uses_baseline: bool,
    flags: Mapping[str, str],
    words: Mapping[Path, ProjectWords],
    root: Path,
) -> Proofreader:
    """Its arguments can be sent to a worker, which a project cannot."""
    return Proofreader(project_at(root, **flags).with_words(words[root]), deep, uses_baseline)
