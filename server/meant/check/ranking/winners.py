"""One ranking for a passage: all its suggestions compete, and the winners become findings."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from meant.check.finding import Basis, Finding, Fix, Kind, severity_of
from meant.check.preferences import Preferences
from meant.check.ranking.circumstances import Usage, circumstances
from meant.check.ranking.ranking import Ranking
from meant.check.ranking.verdict import Familiarity, OddWord, Suggestion, Verdict
from meant.check.vocabulary.accepted import Accepted
from meant_lm.tokens import fold, with_capitals_of

_EAGERNESS = {"low": -1.2, "normal": 0.0, "high": 1.2}
_MOST_FIXES = 5
_LEAST_SHARE_IF_KNOWN = 0.03
_CERTAIN_SHARE = 0.97
_LISTED_FIX_SHARE = 0.8


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def likely_slips(verdict: Verdict) -> float:
    best = {each.start: each.log_odds for each in reversed(verdict.suggestions)}
    return sum(chance(log_odds) for log_odds in best.values() if log_odds > -1)


@dataclass(frozen=True)
class Contest:
    """Among the suggestions for one sentence."""

    sentence: str
    verdict: Verdict
    ranking: Ranking
    awaits_reader: bool
    preferences: Preferences
    accepted: Accepted
    usage: Mapping[str, Usage]
    slips_in_passage: float

    def winners(self) -> list[Finding]:
        least = self.ranking.steady if self.awaits_reader else self.ranking.warning
        found: list[Finding] = []
        for log_odds, best in self._standings:
            if log_odds < least:
                break
            # One slip makes its neighbours look odd too.
            margin = 0 if self._unknown_at(best) or best.kind == Kind.DOUBLED_WORD else 2
            if not any(other.overlaps(best.start - margin, best.end + margin) for other in found):
                found.append(self._finding(best, best.kind, self.ranking.error_score(log_odds)))
        for word in filter(self._deserves_a_hint, self.verdict.odd_words):
            if not any(other.overlaps(word.start, word.end) for other in found):
                found.append(self._hint(word))
        return list(map(self._with_their_fix, found))

    def entrants(self) -> Iterator[tuple[Suggestion, dict[str, float]]]:
        """The best suggestion for each range, at the odds that any of those there was meant."""
        by_range: dict[tuple[int, int], list[Suggestion]] = {}
        for suggestion in self._allowed:
            by_range.setdefault((suggestion.start, suggestion.end), []).append(suggestion)
        for best, *others in by_range.values():
            together = sum(chance(each.log_odds) for each in (best, *others))
            pooled = max(best.log_odds, math.log(min(together, 0.9) / (1 - min(together, 0.9))))
            best = best._replace(log_odds=pooled)
            other_slips = max(0, self.slips_in_passage - chance(pooled))
            word = next(self._taken_out(best), None)
            yield best, circumstances(best, word, self.usage, other_slips)

    @cached_property
    def _standings(self) -> list[tuple[float, Suggestion]]:
        weights, eagerness = self.ranking.circumstances, _EAGERNESS[self.preferences.sensitivity]
        standings = [
            (eagerness + sum(weights[name] * value for name, value in facts.items()), suggestion)
            for suggestion, facts in self.entrants()
        ]
        return sorted(standings, key=lambda pair: -pair[0])

    @cached_property
    def _allowed(self) -> list[Suggestion]:
        return [each for each in self.verdict.suggestions if not self._changes_their_word(each)]

    def _taken_out(self, suggestion: Suggestion) -> Iterator[OddWord]:
        for word in self.verdict.odd_words:
            is_inside = suggestion.start <= word.start < suggestion.end
            if is_inside and word.key not in fold(suggestion.text).replace("-", " ").split():
                yield word

    def _changes_their_word(self, suggestion: Suggestion) -> bool:
        if any(map(self._is_theirs, self._taken_out(suggestion))):
            return True
        if not self.accepted.listed:
            return False
        typed = fold(self.sentence[suggestion.start : suggestion.end])
        return any(
            map(self.accepted.is_listed, {*typed.split()} - {*fold(suggestion.text).split()})
        )

    def _is_theirs(self, word: OddWord) -> bool:
        """A typo is still a typo when it was copied around, even into a name."""
        if word.familiarity == Familiarity.RARE:
            return False
        is_a_name = word.familiarity == Familiarity.UNKNOWN and self.usage[word.key].is_a_name
        return is_a_name or self.accepted.is_word(word.key)

    def _deserves_a_hint(self, word: OddWord) -> bool:
        if word.familiarity == Familiarity.RARE or self._is_theirs(word):
            return False
        typed, used = self.sentence[word.start : word.end], self.usage[word.key]
        if self.preferences.every_unknown_word:
            return len(typed) > 2 and typed[1:].islower()
        is_habitual = used.in_document > 1 or used.recurs_in_project
        is_misspelling = word.familiarity == Familiarity.MISSPELLING
        return not word.looks_like_a_name and (is_misspelling or not is_habitual)

    def _unknown_at(self, place: Suggestion | OddWord) -> bool:
        unknown = (word for word in self.verdict.odd_words if word.familiarity > Familiarity.RARE)
        return any(word[:2] == place[:2] for word in unknown)

    def _hint(self, word: OddWord) -> Finding:
        odds = [odds for odds, suggestion in self._standings if suggestion[:2] == word[:2]]
        score = self.ranking.error_score(max(odds, default=-math.inf))
        return self._finding(word, Kind.UNKNOWN_WORD, min(max(score, 0.01), 0.99))

    def _finding(self, place: Suggestion | OddWord, kind: Kind, score: float) -> Finding:
        start, end = place[:2]
        inside = [each for each in self._allowed if start <= each.start and each.end <= end]
        if isinstance(place, Suggestion):
            inside.sort(key=lambda each: each[:3] != place[:3])
        is_unknown = self._unknown_at(place)
        fixes = list(self._fixes(start, end, inside, 0 if is_unknown else _LEAST_SHARE_IF_KNOWN))
        basis = inside[0].basis if inside else Basis.SLIP
        finding = Finding.of(self.sentence, start, end, kind, score, fixes[:_MOST_FIXES], basis)
        if not is_unknown:
            return finding
        certain = (
            score >= self.ranking.error_score(self.ranking.certain)
            and fixes[0][1] >= _CERTAIN_SHARE
            and self.verdict.is_plain_english
            and finding.words[1:].islower()
        )
        return replace(finding, unknown_word=finding.words.replace("’", "'"), certain=certain)

    def _fixes(
        self, start: int, end: int, inside: Sequence[Suggestion], least_share: float
    ) -> Iterator[tuple[str, float]]:
        chances: dict[str, float] = {}
        for each in inside:
            fix = self.sentence[start : each.start] + each.text + self.sentence[each.end : end]
            chances.setdefault(fix, chance(each.log_odds))
        whole = max(1, sum(chances.values()))
        for rank, (fix, its_chance) in enumerate(chances.items()):
            if not rank or its_chance / whole >= least_share:
                yield fix, round(its_chance / whole, 3)

    def _with_their_fix(self, finding: Finding) -> Finding:
        """A word of the writer's own lists may be the one that was meant."""
        if finding.unknown_word is None:
            return finding
        rival = finding.fixes[0].words if finding.fixes else None
        theirs = self.accepted.fix_for(fold(finding.unknown_word), rival)
        if theirs is None or (rival and fold(rival) == fold(theirs)):
            return finding
        words, rest = with_capitals_of(finding.unknown_word, theirs), 1 - _LISTED_FIX_SHARE
        others = (replace(f, share=f.share * rest) for f in finding.fixes if f.words != words)
        fixes = (Fix(words, words, _LISTED_FIX_SHARE), *others)[:_MOST_FIXES]
        score = max(finding.score, 1)
        return replace(
            finding,
            kind=Kind.SPELLING,
            severity=severity_of(score),
            score=score,
            fixes=fixes,
            basis=Basis.SLIP,
            certain=False,
        )
