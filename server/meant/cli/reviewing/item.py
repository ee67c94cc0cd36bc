"""A finding under review, and the changes that can safely be made to it."""

from collections.abc import Hashable
from dataclasses import dataclass

from meant.check.finding import Finding, Severity
from meant.cli.fixing.diff import Splice, apply
from meant.cli.fixing.overwrite import NotWrittenError
from meant.cli.inputs.opened import Opened
from meant.cli.inputs.search import Input
from meant.project import Project

UNSAFE = "a link, a layout or a program may depend on these words, so change them in an editor"


@dataclass(frozen=True)
class Item:
    input: Input
    finding: Finding
    identity: Hashable = None
    """Holds while the rest of the file changes. None until the file is opened for review."""

    @property
    def sureness(self) -> tuple[bool, float]:
        return self.finding.severity is not Severity.HINT, self.finding.score

    @property
    def likeness(self) -> Hashable:
        """The same words, with the same first fix."""
        return self.finding.words, *(fix.words for fix in self.finding.fixes[:1])

    def can_change(self, opened: Opened, new: str) -> bool:
        prose, finding = opened.prose, self.finding
        place = prose.locate(finding.start)
        return bool(place and prose.is_safe_to_change(place[0], finding.start, finding.end, new))

    def splice(self, opened: Opened, words: str, project: Project) -> Splice:
        """Makes the finding read as `words`. Raises NotWrittenError if that is not safe."""
        finding = self.finding
        offered = {fix.words: fix.replacement for fix in finding.fixes}
        new = offered[words] if words in offered else self._typed(opened, words, project)
        if not self.can_change(opened, new):
            raise NotWrittenError(UNSAFE)
        return Splice(finding.start, finding.end, new)

    def _typed(self, opened: Opened, words: str, project: Project) -> str:
        """Anything can be typed, such as the end of a comment, so the result is read to be sure."""
        prose, finding = opened.prose, self.finding
        if not (place := prose.locate(finding.start)):
            raise NotWrittenError(UNSAFE)
        passage, start = place
        end = start + len(finding.words)
        new = passage.rewrite(prose.source, start, end, words)
        source = apply(prose.source, [Splice(finding.start, finding.end, new)])
        reread = project.read(source, self.input.format, self.input.path)
        wanted = apply(passage.text, [Splice(start, end, words)])
        expected = [wanted if each.start == passage.start else each.text for each in prose.passages]
        if [each.text for each in reread.passages] != expected:
            raise NotWrittenError("that would be markup here, so type it in an editor")
        return new
