"""A private temporary folder that goes away however this process ends."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

_SWEEP = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A process that is killed cannot clean up, so another waits for its end of a pipe to close."""
    with (
        tempfile.TemporaryDirectory(prefix="meant-") as folder,
        subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _SWEEP, folder],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ),
    ):
        yield folder
