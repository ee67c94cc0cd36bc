"""`meant model build`: a model of the user's own writing."""

import tempfile
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from meant.cli.inputs.opened import UNREADABLE, Opened, SkippedError
from meant.cli.inputs.search import Input, Search, project_at
from meant.cli.terminal import CommandError, Progress, count, tell
from meant.project.files import reason
from meant_lm.model import Model, ModelError

if TYPE_CHECKING:
    from meant_lm.building.writing import Writing

_SHARE_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"


def run(args: Namespace) -> int:
    if not find_spec("duckdb"):
        raise CommandError("Building a model needs DuckDB: install Meant with its build extra.")
    search = Search(None)
    search.add([str(path) for path in args.paths])
    for message in (*search.notes, *search.faults):
        tell(message)
    if search.faults:
        raise CommandError("No model was built.")
    try:
        words = _build(search.inputs, args.out)
    except OSError as error:
        raise CommandError(f"No model was built in {args.out}: {reason(error)}.") from None
    except ModelError as error:
        raise CommandError(str(error)) from None
    tell(
        f'Built a model of {count(words, "word")}. To use it, set model = "{args.out.as_posix()}".'
    )
    return 0


def _build(documents: Sequence[Input], out: Path) -> int:
    from meant_lm.building.writing import Writing

    built_in = Model.load()
    out.mkdir(parents=True, exist_ok=True)
    # Beside the model, so that a folder that cannot be written is found before the long wait.
    with tempfile.TemporaryFile(dir=out) as spool:
        writing = Writing(spool)
        _read(documents, writing)
        if not writing.words:
            raise CommandError("There is no prose in these paths, so no model was built.")
        with tqdm(
            desc="Counting", total=1, bar_format=_SHARE_BAR, leave=False, disable=None
        ) as bar:
            model = writing.build(built_in, lambda share: bar.update(share - bar.n))
    model.save(out)
    return writing.words


def _read(documents: Sequence[Input], writing: "Writing") -> None:
    with Progress("Reading", sum(document.size for document in documents)) as bar:
        for document in documents:
            try:
                passages = _passages(document)
            except UNREADABLE as error:
                tell(f"{document.name}: skipped: {reason(error)}")
            else:
                writing.add(passages)
            bar.advance(document.size)


def _passages(document: Input) -> list[str]:
    try:
        prose = Opened.read(document, project_at(document.root)).prose
    except SkippedError:
        return []
    return [passage.text for passage in prose.passages]
