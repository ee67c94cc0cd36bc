"""`meant review`."""

import os
import sys
from argparse import Namespace

from meant.cli import FAULT, INTERRUPTED
from meant.cli.inputs.search import STDIN
from meant.cli.reviewing.screen import Screen
from meant.cli.reviewing.session import Session
from meant.cli.running.job import report
from meant.cli.running.run import Run
from meant.cli.terminal import CommandError, tell


def run(args: Namespace) -> int:
    if STDIN in args.paths:
        raise CommandError("A review reads keys from standard input, so it needs files.")
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise CommandError("A review needs a terminal. Without one, use `meant check --fix`.")
    run = Run(args, uses_baseline=not args.no_baseline)
    places = [place for outcome in run.outcomes(report) for place in outcome.places]
    tell(run.summary(run.marked()))
    if run.in_baseline:
        tell("To review the baseline too, add --no-baseline.")
    session = Session(places, run.proofreader_at)
    if first := session.surest():
        is_interrupted = Screen(session, first).run()
        counts = [*session.done().items(), ("left", len(session.waiting()))]
        tell(f"{', '.join(f'{number:,} {verb}' for verb, number in counts)}. All is saved.")
        if is_interrupted:
            return INTERRUPTED
    return FAULT if run.faults else 0
