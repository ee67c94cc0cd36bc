"""`meant words`: the unknown words, to read through and add all at once."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence

from meant.check.finding import Kind
from meant.cli import FAULT
from meant.cli.inputs.search import project_at
from meant.cli.output.places import Place
from meant.cli.output.text import one_line
from meant.cli.running.job import report
from meant.cli.running.run import Run
from meant.cli.terminal import CommandError, count, inert, paint, printable, tell

Uses = Sequence[Place]
"""Of one word."""

_WIDEST_WORD = 28
_CONTEXT = 14
_EXAMPLE = 40


def run(args: Namespace) -> int:
    # This setting shows every unknown word, also those that get no hint by default.
    run = Run(args, uses_baseline=False, unknown_words="warning")
    uses = defaultdict(list)
    for outcome in run.outcomes(report):
        for place in outcome.places:
            if word := place.finding.unknown_word:
                uses[word.casefold()].append(place)
    ranked = [uses[word] for word in sorted(uses, key=lambda word: (-len(uses[word]), word))]
    typos = [some for some in ranked if _is_likely_typo(some)]
    rest = [some for some in ranked if not _is_likely_typo(some)]

    sections = {"Unknown words": rest, "Likely typos, which --add leaves out": typos}
    tables = ["\n".join(_table(title, words)) for title, words in sections.items() if words]
    if tables:
        print(*tables, sep="\n\n")
    if args.add:
        _add(rest)
    tell(run.summary(f"{count(len(rest), 'unknown word')}, {count(len(typos), 'likely typo')}"))
    return FAULT if run.faults else 0


def _is_likely_typo(uses: Uses) -> bool:
    return any(place.finding.kind is not Kind.UNKNOWN_WORD for place in uses)


def _spelling(uses: Uses) -> str:
    """In lower case if it is ever written so."""
    return max(place.finding.unknown_word or "" for place in uses)


def _table(title: str, words: Sequence[Uses]) -> Iterator[str]:
    examples = [max(uses, key=lambda place: place.finding.score) for uses in words]
    labels = [_label(*pair) for pair in zip(words, examples, strict=True)]
    width = min(max(map(len, labels)), _WIDEST_WORD)
    yield paint(title, "bold")
    for uses, label, place in zip(words, labels, examples, strict=True):
        before, after = one_line(place.before).lstrip(), one_line(place.after).rstrip()
        before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
        after = f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after
        word = one_line(place.text)
        example = f"{before}{paint(word, 'bold')}{after:{max(_EXAMPLE - len(before + word), 1)}}"
        where = paint(printable(place.where), "dim")
        yield inert(f"{len(uses):6,}  {printable(label):{width}}  {example}  {where}")


def _label(uses: Uses, example: Place) -> str:
    fixes = example.finding.fixes if _is_likely_typo(uses) else ()
    return f"{_spelling(uses)} -> {fixes[0].words}" if fixes else _spelling(uses)


def _add(words: Sequence[Uses]) -> None:
    by_root = defaultdict(list)
    for uses in words:
        for root in {place.input.root for place in uses}:
            by_root[root].append(_spelling(uses))
    for root, spellings in by_root.items():
        project = project_at(root)
        try:
            project.add_words(sorted(spellings, key=str.casefold), "project")
        except ValueError as error:
            raise CommandError(str(error)) from None
        tell(f"Added {count(len(spellings), 'word')} to {project.word_list('project')}.")
