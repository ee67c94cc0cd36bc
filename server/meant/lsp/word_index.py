"""Gathers a project's words without holding up a key, or the first marks for long."""

import asyncio
import os
import pickle
import sys
import time
from contextlib import suppress

from meant.check.preferences import ProjectWords
from meant.lsp import logs
from meant.project import Project
from meant.project.index import gather

_SHORT_WAIT_SECONDS = 0.15


async def if_quick(project: Project) -> ProjectWords | None:
    """Enough for a small project or a cached one, whose names then never flash as errors."""
    question = project.root, project.settings.exclude, project.settings.cache
    with suppress(TimeoutError):
        gathering = asyncio.to_thread(gather, *question, time.monotonic() + _SHORT_WAIT_SECONDS)
        return await asyncio.wait_for(gathering, _SHORT_WAIT_SECONDS)
    return None


async def in_the_background(project: Project) -> ProjectWords:
    """In a process of its own, since a thread would take turns with the checks."""
    question = project.root, project.settings.exclude, project.settings.cache
    # Neither flag lets the working folder, which may be anyone's project, supply modules.
    command = sys.executable, "-I" if sys.flags.isolated else "-P", "-m", __name__
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    answer, _ = await child.communicate(pickle.dumps(question))
    words: ProjectWords = pickle.loads(answer)
    return words


if __name__ == "__main__":
    logs.start()
    if sys.platform != "win32":
        os.nice(10)
    with suppress(BrokenPipeError), os.fdopen(1, "wb") as output:
        pickle.dump(gather(*pickle.load(sys.stdin.buffer)), output)
