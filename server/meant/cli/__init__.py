"""The commands and their output formats."""

import io
import os
import sys
from importlib import import_module

from meant.cli.arguments import parser
from meant.cli.terminal import CommandError, tell

FAULT = 2
INTERRUPTED = 130


def main() -> int:
    args = parser().parse_args()
    # Our matrices are tiny, and we spread the work over the cores ourselves.
    for library in ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ[f"{library}_THREADS"] = "1"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        status: int = import_module(args.module).run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would try to flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAULT
    except (CommandError, OSError) as error:
        tell(str(error))
        return FAULT
    return status
