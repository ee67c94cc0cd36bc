"""Holds the contest in each passage of a document, and remembers the results."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from meant.check.conventions import breaches
from meant.check.finding import Finding, Kind
from meant.check.memory import Memory
from meant.check.preferences import Preferences
from meant.check.ranking.circumstances import MOST_USES, Usage
from meant.check.ranking.ranking import Ranking
from meant.check.ranking.winners import Contest, likely_slips
from meant.check.store import Judged
from meant.check.vocabulary.accepted import Accepted, folded
from meant.check.vocabulary.house_style import house_style
from meant.check.vocabulary.morphology import stems
from meant.prose import Passage, Prose, Role
from meant_lm.model import Model
from meant_lm.tokens import fold

_KINDS_IN_STRINGS = {Kind.SPELLING, Kind.WRONG_WORD, Kind.DOUBLED_WORD, Kind.MISSING_SPACE}
_LEAST_SCORE_IN_STRINGS = 1.5


def _matters_in_a_string(finding: Finding) -> bool:
    """Messages are terse, and are put together from parts, so their grammar is left alone."""
    is_plain = finding.kind in _KINDS_IN_STRINGS and finding.score >= _LEAST_SCORE_IN_STRINGS
    return is_plain or finding.kind in (Kind.FORBIDDEN_WORD, Kind.DIALECT)


class Referee:
    def __init__(self, model: Model, fast: Ranking, deep: Ranking) -> None:
        self.model, self.fast, self.deep = model, fast, deep
        self._results: Memory[Hashable, list[Finding]] = Memory()

    def winners(
        self, prose: Prose, judged: Sequence[Judged], preferences: Preferences, has_reader: bool
    ) -> Iterator[tuple[Passage, list[Finding]]]:
        """Each passage that has findings, with their offsets in its text."""
        self._results.make_room(len(judged))
        document = Habits(self.model, prose, judged, preferences)
        choices = hash((preferences, prose.words, prose.is_source_code, has_reader))
        for passage, its in zip(prose.passages, judged, strict=True):
            key = its, choices, passage.role, *map(document.__getitem__, its.at_stake)
            if (found := self._results.get(key)) is None:
                found = self._results[key] = self._decide(passage, its, document, has_reader)
            if found:
                yield passage, found

    def contests(
        self, judged: Judged, document: "Habits", has_reader: bool
    ) -> Iterator[tuple[int, Contest]]:
        """With the offset of each one's sentence."""
        slips = sum(map(likely_slips, judged.verdicts))
        for (offset, sentence), verdict in zip(judged.sentences, judged.verdicts, strict=True):
            ranking = self.deep if verdict.is_deep else self.fast
            awaits_reader = has_reader and not verdict.is_deep
            known = document.preferences, document.accepted, document
            yield offset, Contest(sentence, verdict, ranking, awaits_reader, *known, slips)

    def _decide(
        self, passage: Passage, judged: Judged, document: "Habits", has_reader: bool
    ) -> list[Finding]:
        """Where two overlap, the writer's own rules come first, and then the conventions."""
        ranked = [
            replace(finding, start=offset + finding.start, end=offset + finding.end)
            for offset, contest in self.contests(judged, document, has_reader)
            for finding in contest.winners()
        ]
        is_paragraph, accepted = passage.role is Role.PARAGRAPH, document.accepted
        breached = (
            finding
            for finding in breaches(passage.text, self.model, is_paragraph, document.is_code)
            if judged.is_english_at(finding.start) and not accepted.is_listed(fold(finding.words))
        )
        found: list[Finding] = []
        for finding in chain(
            house_style(passage.text, document.preferences, accepted), breached, ranked
        ):
            if not any(other.overlaps(finding.start, finding.end) for other in found):
                found.append(finding)
        return list(filter(_matters_in_a_string, found)) if passage.role is Role.STRING else found


class Habits(dict[str, Usage]):
    """How a document and its project use each odd word."""

    def __init__(
        self, model: Model, prose: Prose, judged: Sequence[Judged], preferences: Preferences
    ) -> None:
        self.preferences, self.is_code = preferences, prose.is_source_code
        listed = preferences.accepted | prose.words if prose.words else preferences.accepted
        self.accepted = Accepted(model, folded(listed))
        self._uses = Counter(chain.from_iterable([each.odd_keys for each in judged]))
        self._identifiers: Mapping[str, str] = folded(prose.identifiers)

    def __missing__(self, key: str) -> Usage:
        project, forms = self.preferences.project_words, stems(key)
        is_a_name = not (
            project.names.isdisjoint(forms) and self._identifiers.keys().isdisjoint(forms)
        )
        recurs = not project.recurring.isdisjoint(forms)
        usage = self[key] = Usage(min(self._uses[key], MOST_USES), is_a_name, recurs)
        return usage
