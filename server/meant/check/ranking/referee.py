"""Holds the contests in each passage of a document, and remembers the results."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from meant.check.conventions import breaches
from meant.check.finding import Finding, Kind
from meant.check.memory import Memory
from meant.check.preferences import Preferences
from meant.check.ranking.contest import Contest
from meant.check.ranking.habits import Habits
from meant.check.ranking.ranking import Ranking
from meant.check.ranking.verdict import Familiarity, Judged
from meant.check.vocabulary.house_style import house_style
from meant.prose import Passage, Prose, Role
from meant_lm.model import Model
from meant_lm.tokens import fold

_KINDS_IN_STRINGS = {Kind.SPELLING, Kind.WRONG_WORD, Kind.DOUBLED_WORD, Kind.MISSING_SPACE}
_LEAST_SCORE_IN_STRINGS = 1.5
_LONGEST_BARE_MESSAGE = 20
_SIGN_OF_A_SENTENCE = re.compile(r"[.,:] |\b[Tt]he ")


class Referee:
    def __init__(self, model: Model, fast: Ranking, deep: Ranking) -> None:
        self.model, self.fast, self.deep = model, fast, deep
        self._results: Memory[Hashable, list[Finding]] = Memory()

    def winners(
        self, prose: Prose, judged: Sequence[Judged], preferences: Preferences, has_reader: bool
    ) -> Iterator[tuple[Passage, list[Finding]]]:
        """Each passage that has findings, with their offsets in its text."""
        self._results.make_room(len(judged))
        habits = Habits(self.model, prose, judged, preferences)
        choices = hash((preferences, prose.words, habits.is_code, habits.carelessness, has_reader))
        usage_of = habits.__getitem__
        keys = [
            (its, choices, passage.role, tuple(map(usage_of, its.at_stake)) if its.at_stake else ())
            for passage, its in zip(prose.passages, judged, strict=True)
        ]
        for number, found in enumerate(self._results.get_many(keys)):
            if found is None:
                found = self._decide(prose.passages[number], judged[number], habits, has_reader)
                self._results[keys[number]] = found
            if found:
                yield prose.passages[number], found

    def breaches(self, passage: Passage, judged: Judged, habits: Habits) -> list[Finding]:
        found = breaches(passage.text, self.model, passage.role is Role.PARAGRAPH, habits.is_code)
        return [
            each
            for each in found
            if judged.is_english_at(each.start) and not habits.accepted.is_listed(fold(each.words))
        ]

    def contests(
        self, judged: Judged, habits: Habits, breached: int, has_reader: bool
    ) -> Iterator[tuple[int, Contest]]:
        """With the offset of each one's sentence."""
        slips = judged.likely_slips + breached
        for (offset, sentence), verdict in zip(judged.sentences, judged.verdicts, strict=True):
            if verdict.suggestions or any(word.familiarity for word in verdict.odd_words):
                ranking = self.deep if verdict.is_deep else self.fast
                least = ranking.steady if has_reader and not verdict.is_deep else ranking.warning
                yield offset, Contest(sentence, verdict, ranking, least, habits, slips)

    def _decide(
        self, passage: Passage, judged: Judged, habits: Habits, has_reader: bool
    ) -> list[Finding]:
        """Where two overlap, the writer's own rules come first, and then the conventions."""
        if passage.role is Role.STRING and _is_a_list_of_names(passage, judged):
            return []
        own_rules = house_style(passage.text, habits.preferences, habits.accepted)
        breached = self.breaches(passage, judged, habits)
        ranked = (
            replace(finding, start=offset + finding.start, end=offset + finding.end)
            for offset, contest in self.contests(judged, habits, len(breached), has_reader)
            for finding in contest.winners()
        )
        found: list[Finding] = []
        taken: set[int] = set()
        for finding in chain(own_rules, breached, ranked):
            is_wanted = passage.role is not Role.STRING or _matters_in_a_string(finding)
            if is_wanted and taken.isdisjoint(span := range(finding.start, finding.end)):
                taken.update(span)
                found.append(finding)
        return found


def _is_a_list_of_names(passage: Passage, judged: Judged) -> bool:
    """A message has a typo or two at most, and a long one has punctuation or an article."""
    odd = (word for verdict in judged.verdicts for word in verdict.odd_words)
    unknown = sum(word.familiarity == Familiarity.UNKNOWN for word in odd)
    words = len(passage.text.split())
    runs_on = words > _LONGEST_BARE_MESSAGE and not _SIGN_OF_A_SENTENCE.search(passage.text)
    return runs_on or (unknown > 1 and unknown * min(unknown, 6) >= words)


def _matters_in_a_string(finding: Finding) -> bool:
    """Messages are terse, and are put together from parts, so their grammar is left alone."""
    is_plain = finding.kind in _KINDS_IN_STRINGS and finding.score >= _LEAST_SCORE_IN_STRINGS
    return is_plain or finding.kind in (Kind.FORBIDDEN_WORD, Kind.DIALECT)
