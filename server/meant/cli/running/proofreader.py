"""From an opened file to the findings that a command shows."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from meant.check.finding import Finding
from meant.cli.inputs.opened import Opened
from meant.cli.running.models import Models
from meant.project import Project, Settings


@dataclass(frozen=True)
class Proofreader:
    project: Project
    deep: str | None
    uses_baseline: bool

    @property
    def models(self) -> Models:
        settings = self.project.settings
        return _shared_models(settings.model, settings.cache, self.deep or settings.deep)

    def all_findings(self, opened: Opened) -> list[Finding]:
        project, models, prose, path = self.project, self.models, opened.prose, opened.input.path
        models.read(models.checker.unread(prose))
        findings = models.checker.check(prose, project.at(path).preferences)
        return project.review(findings, prose, path)

    def findings(self, opened: Opened) -> tuple[list[Finding], int]:
        """The findings to show, and how many more the baseline holds back."""
        findings, is_wanted = self.all_findings(opened), _on_wanted_lines(opened)
        old: list[Finding] = []
        if self.uses_baseline:
            # Of two copies of an old error, the one on an unchanged line is the old one.
            findings.sort(key=is_wanted)
            findings, old = self.project.split_by_baseline(
                findings, opened.prose, opened.input.path
            )
        shown = sorted(filter(is_wanted, findings), key=lambda finding: finding.start)
        return shown, sum(map(is_wanted, old))


ProofreaderAt = Callable[[Path], Proofreader]
"""From the root of a project."""


@lru_cache(maxsize=2)
def _shared_models(own: Path | None, use_cache: bool, deep: str) -> Models:
    return Models(Settings(model=own, cache=use_cache), deep)


def _on_wanted_lines(opened: Opened) -> Callable[[Finding], bool]:
    if (lines := opened.input.lines) is None:
        return lambda finding: True
    feeds = [feed.start() for feed in re.finditer("\n", opened.prose.source)]
    return lambda finding: (
        not lines.isdisjoint(
            range(bisect_left(feeds, finding.start) + 1, bisect_left(feeds, finding.end) + 2)
        )
    )
