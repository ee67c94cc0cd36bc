"""`meant explain`: a sentence in green, yellow and red, with the evidence on each finding."""

from argparse import Namespace
from collections.abc import Iterator, Sequence

from meant.check.explain import figures
from meant.check.finding import Finding
from meant.cli.inputs.search import current_project
from meant.cli.running.models import Models
from meant.cli.terminal import paint, printable, tell
from meant.prose import Prose, format_for
from meant_lm.collocations import collocations
from meant_lm.model import Model
from meant_lm.tokens import fold

_ROW = "  {:<24} {:>6} {:>9} {:>12} {:>6} {:>6}"
_KEY = """\
share: of the probability that this was meant.  channel: the chance of this slip, if there is one.
prior: uses in a million words.
left, right: association with that neighbour; below 0 is rarer than chance."""


def run(args: Namespace) -> int:
    project = current_project()
    models = Models(project.settings, args.deep)
    checker, plain = models.checker, format_for("plaintext", None)
    assert plain
    prose = project.read(args.text, plain)
    models.read(prose.passages)
    findings = checker.check(prose, project.preferences)
    checker.cache.flush()
    for note in models.notes:
        tell(note)

    print("".join(_coloured(prose.source, findings)))
    for finding in findings:
        print("", *_evidence(checker.model, prose, finding), sep="\n")
    print("", paint(_KEY, "dim") if findings else "Nothing looks wrong.", sep="\n")
    if len(args.text.split()) == 1:
        _print_collocations(checker.model, fold(args.text.strip()))
    return 0


def _coloured(text: str, findings: Sequence[Finding]) -> Iterator[str]:
    done = 0
    for finding in findings:
        yield paint(printable(text[done : finding.start]), "green")
        colour = "red" if finding.score >= 2 else "yellow" if finding.score >= 1 else "dim"
        yield paint(printable(text[finding.start : finding.end]), colour)
        done = finding.end
    yield paint(printable(text[done:]), "green")


def _evidence(model: Model, prose: Prose, finding: Finding) -> Iterator[str]:
    yield printable(f"{finding.message} Error score {finding.score:.2f}: {finding.severity}.")
    yield paint(_ROW.format("", "share", "channel", "prior", "left", "right"), "dim")
    shares = [fix.share for fix in finding.fixes]
    rows = zip(figures(model, prose, finding), [max(0, 1 - sum(shares)), *shares], strict=True)
    for row, share in rows:
        yield _ROW.format(
            printable(row.words),
            f"{share:.0%}",
            "" if row.channel is None else f"{row.channel:.1e}",
            f"{row.per_million:,.2f}",
            *("" if side is None else f"{side:+.1f}" for side in (row.left, row.right)),
        )


def _print_collocations(model: Model, key: str) -> None:
    if strongest := collocations(model, key):
        print("", paint(f"  {'collocation':<32} {'association':>11} {'count':>7}", "dim"), sep="\n")
        for phrase, count, strength in strongest:
            print(f"  {phrase:<32} {strength:>11.1f} {count:>7,}")
