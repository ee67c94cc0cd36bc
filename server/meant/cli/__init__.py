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
    # Our matrices are tiny, and a pool of idle BLAS threads only slows the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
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
