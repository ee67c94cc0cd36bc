"""`meant check`."""

import sys
from argparse import Namespace
from collections import defaultdict
from pathlib import Path

from meant.check.finding import Severity
from meant.cli import FAULT
from meant.cli.fixing import certain
from meant.cli.inputs.opened import Opened
from meant.cli.inputs.search import STDIN, project_at
from meant.cli.output import ci, text
from meant.cli.running.job import Outcome, report
from meant.cli.running.proofreader import Proofreader
from meant.cli.running.run import Run
from meant.cli.terminal import CommandError, count, tell
from meant.project import baseline
from meant.project.root import BASELINE_FILE

_FORMATS = {
    "text": text.with_carets,
    "json": text.json_lines,
    "github": ci.github,
    "gitlab": ci.gitlab,
    "sarif": ci.sarif,
}
_FAILING = {
    "information": (Severity.INFORMATION, Severity.WARNING, Severity.ERROR),
    "warning": (Severity.WARNING, Severity.ERROR),
    "error": (Severity.ERROR,),
    "never": (),
}
_TOO_MANY_TO_MEND_NOW = 20


def run(args: Namespace) -> int:
    _refuse_clashes(args)
    run = Run(args, uses_baseline=not args.no_baseline)
    if args.write_baseline:
        return _write_baseline(run)
    if args.diff:
        text.print_patch(line for outcome in run.outcomes(certain.diff) for line in outcome.output)
    elif args.fix and STDIN in args.paths:
        fixed = [data for outcome in run.outcomes(certain.fix) for data in outcome.output]
        # If it cannot be fixed, the text still comes through: an editor may be piping its buffer.
        sys.stdout.buffer.writelines(fixed or [run.inputs[0].piped])
    else:
        outcomes = run.outcomes(certain.fix if args.fix else report)
        places = (place for outcome in outcomes for place in outcome.places)
        sys.stdout.writelines(f"{line}\n" for line in _FORMATS[args.format](places))

    failing = sum(run.severities[severity] for severity in _FAILING[args.fail_on])
    if failing >= _TOO_MANY_TO_MEND_NOW and sys.stderr.isatty() and STDIN not in args.paths:
        tell("`meant review` goes through these; `meant check --write-baseline` sets them aside.")
    tell(run.summary(run.marked(), "shown" if args.diff else "written"))
    return FAULT if run.faults else int(failing > 0)


def _refuse_clashes(args: Namespace) -> None:
    is_piped = STDIN in args.paths
    if is_piped and args.fix and len(args.paths) > 1:
        raise CommandError("With --fix, standard input must be the only path.")
    if (args.diff or (is_piped and args.fix)) and args.format != "text":
        raise CommandError(f"The fixes go to standard output, so --format {args.format} cannot.")
    if is_piped and (args.write_baseline or args.since is not None):
        raise CommandError("Standard input has no history and no baseline. Name a file.")
    if args.write_baseline and args.since is not None:
        raise CommandError("A baseline records whole files, so it cannot be written with --since.")


def _write_baseline(run: Run) -> int:
    roots = {input.path: input.root for input in run.inputs}
    entries: defaultdict[Path, dict[Path, list[baseline.Entry]]] = defaultdict(dict)
    for outcome in run.outcomes(_record):
        for path, found in outcome.entries.items():
            entries[roots[path]][path] = found
    for root, by_file in entries.items():
        project = project_at(root)
        listed = (root / name for name in project.baseline.entries)
        by_file |= {path: [] for path in listed if project.excludes(path)}
        try:
            total = baseline.write(root, by_file)
        except baseline.BaselineError as error:
            raise CommandError(str(error)) from None
        tell(f"{root / BASELINE_FILE} holds {count(total, 'finding')}. Commit it.")
    recorded = sum(len(found) for by_file in entries.values() for found in by_file.values())
    tell(run.summary(f"Recorded {count(recorded, 'finding')}"))
    return FAULT if run.faults else 0


def _record(proofreader: Proofreader, opened: Opened, outcome: Outcome) -> None:
    if (path := opened.input.path) and path.is_relative_to(opened.input.root):
        findings = proofreader.all_findings(opened)
        outcome.entries[path] = proofreader.project.baseline_entries(findings, opened.prose, path)
