"""`--fix` and `--diff`, which make the same fixes: those that are safe to apply unseen."""

from collections.abc import Sequence
from pathlib import Path

from meant.check.finding import Finding, Severity
from meant.cli.fixing.diff import Splice, apply, file_header, hunks
from meant.cli.fixing.overwrite import NotWrittenError, overwrite
from meant.cli.inputs.opened import Opened
from meant.cli.output.places import locate, top_for
from meant.cli.running.job import Outcome, report
from meant.cli.running.proofreader import Proofreader
from meant.project.files import reason

NOT_WRITTEN = (OSError, UnicodeError, NotWrittenError)


def fix(proofreader: Proofreader, opened: Opened, outcome: Outcome) -> None:
    """Writes the fixes, and reports what is left."""
    input = opened.input
    if splices := _certain(proofreader.findings(opened)[0]):
        try:
            data = spliced(opened, splices)
            if input.path:
                overwrite(input.path, opened.data, data)
            else:
                outcome.output.append(data)
        except NOT_WRITTEN as error:
            outcome.faults.append(f"{input.name}: not fixed: {reason(error)}")
        else:
            outcome.fixes += len(splices)
            opened = Opened.of(input, data, proofreader.project)
    report(proofreader, opened, outcome)


def diff(proofreader: Proofreader, opened: Opened, outcome: Outcome) -> None:
    findings, in_baseline = proofreader.findings(opened)
    outcome.places += locate(opened, findings)
    outcome.in_baseline += in_baseline
    input, decoded = opened.input, opened.decoded
    if not (splices := _certain(findings)):
        return
    if decoded.encoding.startswith("utf-16"):
        outcome.notes.append(f"{input.name}: left out, as no text patch can be UTF-16. Use --fix.")
        return
    try:
        spliced(opened, splices)
    except NOT_WRITTEN as error:
        outcome.faults.append(f"{input.name}: not fixed: {reason(error)}")
        return
    # --fix writes through a link, and git refuses to patch one.
    path = input.path.resolve() if input.path else Path.cwd() / input.name
    top = top_for(path)
    if not path.is_relative_to(Path.cwd()):
        outcome.notes.append(f"Apply the patch in {top}, as it reaches outside this folder.")
    outcome.output += file_header(path.relative_to(top).as_posix(), from_top=top != Path.cwd())
    # A patch quotes the first line as it is on disk, with its byte order mark.
    mark = "\ufeff" if decoded.bom else ""
    moved = [Splice(start + len(mark), end + len(mark), new) for start, end, new in splices]
    outcome.output += (line.encode(decoded.encoding) for line in hunks(mark + decoded.text, moved))
    outcome.fixes += len(splices)


def spliced(opened: Opened, splices: Sequence[Splice]) -> bytes:
    """The file's new bytes. Raises one of NOT_WRITTEN."""
    decoded = opened.decoded
    if decoded.encode(decoded.text) != opened.data:
        raise NotWrittenError("saving it would change other bytes too")
    try:
        return decoded.encode(apply(decoded.text, splices))
    except UnicodeError:
        raise NotWrittenError(f"{decoded.encoding} lacks these letters; save it as UTF-8") from None


def _certain(findings: Sequence[Finding]) -> list[Splice]:
    splices: list[Splice] = []
    for finding in findings:
        is_wanted = finding.certain and finding.severity is not Severity.HINT
        if is_wanted and (not splices or splices[-1].end <= finding.start):
            splices.append(Splice(finding.start, finding.end, finding.fixes[0].replacement))
    return splices
