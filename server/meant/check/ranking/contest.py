"""One ranking for a sentence: all its suggestions compete, and the winners become findings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from meant.check.finding import Basis, Finding, Fix, Kind, severity_of
from meant.check.ranking.habits import Habits
from meant.check.ranking.ranking import Ranking
from meant.check.ranking.verdict import Familiarity, OddWord, Suggestion, Verdict, chance
from meant_lm.tokens import fold, with_capitals_of

_EAGERNESS = {"low": -1.2, "normal": 0.0, "high": 1.2}
_MOST_FIXES = 5
_MARGIN = 2
"""One slip makes its neighbours look odd too."""
_PLAIN_TYPO = 10
"""Log odds plus letters, at which a word that a project keeps using is still a typo. The shorter
a name, the likelier it is to be one slip from some word by chance."""
_NOUNS_LEAD = 4.0
_LEAST_SHARE_IF_KNOWN = 0.03
_CERTAIN_SHARE = 0.95
_LISTED_FIX_SHARE = 0.8


@dataclass(frozen=True)
class Contest:
    """Among the suggestions for one sentence."""

    sentence: str
    verdict: Verdict
    ranking: Ranking
    least: float
    """The standing that a squiggle needs."""
    habits: Habits
    slips_in_passage: float

    def winners(self) -> list[Finding]:
        found: list[Finding] = []
        for log_odds, best in self._standings:
            if log_odds < self.least:
                break
            best = self._verb_instead(best) or best
            margin = 0 if self._unknown_at(best) or best.kind == Kind.DOUBLED_WORD else _MARGIN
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
            together = min(0.9, sum(chance(each.log_odds) for each in (best, *others)))
            best = best._replace(log_odds=max(best.log_odds, math.log(together / (1 - together))))
            yield best, self._circumstances(best)

    def _circumstances(self, suggestion: Suggestion) -> dict[str, float]:
        start, end, _, kind, log_odds, _ = suggestion
        word, own_chance = next(self._taken_out(suggestion), None), chance(log_odds)
        familiarity = word.familiarity if word else Familiarity.RARE
        # Two words that disagree are wrong, whichever of them is to change.
        rivals = sum(
            chance(each.log_odds)
            for each in self._allowed
            if each.start < end + _MARGIN and start - _MARGIN < each.end
            if each[:2] != (start, end) and each.log_odds < log_odds
        )
        counted = 0 if familiarity == Familiarity.UNKNOWN else own_chance + rivals
        facts = {
            "odds": log_odds,
            "unknown" if familiarity else "known": 1,
            "rivals beside it": min(rivals / own_chance, 1),
            "missing from a comment": self.habits.is_code and kind is Kind.MISSING_WORD,
            "other slips": math.log1p(max(0, self.slips_in_passage - counted)),
            "carelessness": self.habits.carelessness,
        }
        if word and familiarity == Familiarity.UNKNOWN:
            facts["unknown and used again"] = math.log(self.habits[word.key].in_document)
            facts["a name"] = word.looks_like_a_name and word.end - word.start > 2
        if word and familiarity != Familiarity.MISSPELLING and kind is not Kind.WORD_FORM:
            used = self.habits[word.key]
            facts["the project's word"] = used.is_a_name or used.recurs_in_project
        return facts

    @cached_property
    def _standings(self) -> list[tuple[float, Suggestion]]:
        weights, eagerness = (
            self.ranking.circumstances,
            _EAGERNESS[self.habits.preferences.sensitivity],
        )
        standings = [
            (eagerness + sum(weights[name] * value for name, value in facts.items()), suggestion)
            for suggestion, facts in self.entrants()
        ]
        return sorted(standings, key=lambda pair: -pair[0])

    @cached_property
    def _allowed(self) -> list[Suggestion]:
        return [each for each in self.verdict.suggestions if not self._changes_their_word(each)]

    def _verb_instead(self, best: Suggestion) -> Suggestion | None:
        """Where a noun and its verb disagree, to change the verb keeps the meaning."""
        for each in self._allowed if best.kind is Kind.WORD_FORM else ():
            follows = each.kind is Kind.WORD_FORM and each.start == best.end + 1
            if follows and each.log_odds > best.log_odds - _NOUNS_LEAD:
                pairs = ((self.sentence[s.start : s.end], s.text) for s in (best, each))
                if all(typed.endswith("s") != fix.endswith("s") for typed, fix in pairs):
                    return each
        return None

    def _taken_out(self, suggestion: Suggestion) -> Iterator[OddWord]:
        for word in self.verdict.odd_words:
            is_inside = suggestion.start <= word.start < suggestion.end
            if is_inside and word.key not in fold(suggestion.text).replace("-", " ").split():
                yield word

    def _changes_their_word(self, suggestion: Suggestion) -> bool:
        for word in self._taken_out(suggestion):
            is_copied_typo = suggestion.log_odds + len(word.key) >= _PLAIN_TYPO
            recurs = (
                word.familiarity == Familiarity.UNKNOWN and self.habits[word.key].recurs_in_project
            )
            if self._is_theirs(word) or (recurs and not is_copied_typo):
                return True
        if not self.habits.accepted.listed:
            return False
        typed = fold(self.sentence[suggestion.start : suggestion.end])
        return any(
            map(self.habits.accepted.is_listed, {*typed.split()} - {*fold(suggestion.text).split()})
        )

    def _is_theirs(self, word: OddWord) -> bool:
        """A listed misspelling stays one, even when it was copied into a name."""
        if word.familiarity == Familiarity.RARE:
            return False
        is_a_name = word.familiarity == Familiarity.UNKNOWN and self.habits[word.key].is_a_name
        return is_a_name or self.habits.accepted.is_word(word.key)

    def _deserves_a_hint(self, word: OddWord) -> bool:
        if word.familiarity == Familiarity.RARE or self._is_theirs(word):
            return False
        typed, used = self.sentence[word.start : word.end], self.habits[word.key]
        if self.habits.preferences.every_unknown_word:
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
        theirs = self.habits.accepted.fix_for(fold(finding.unknown_word), rival)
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
