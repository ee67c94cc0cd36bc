"""`meant model build`: a model of the user's own writing."""

import tempfile
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from meant.cli.inputs import generated
from meant.cli.inputs.search import Input, Search, project_at
from meant.cli.terminal import CommandError, byte_progress, count, tell
from meant.project import decode
from meant.project.files import reason
from meant.prose import TooComplexError
from meant_lm.model import Model, ModelError

if TYPE_CHECKING:
    from meant_lm.train.own import Writing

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
        words = _build(search.documents, args.out)
    except OSError as error:
        raise CommandError(f"No model was built in {args.out}: {reason(error)}.") from None
    except ModelError as error:
        raise CommandError(str(error)) from None
    tell(
        f'Built a model of {count(words, "word")}. To use it, set model = "{args.out.as_posix()}".'
    )
    return 0


def _build(documents: Sequence[Input], out: Path) -> int:
    from meant_lm.train.own import Writing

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
    with byte_progress("Reading", sum(document.size for document in documents)) as bar:
        for document in documents:
            try:
                passages = _passages(document)
            except (OSError, ValueError, TooComplexError) as error:
                tell(f"{document.name}: skipped: {reason(error)}")
            else:
                writing.add(passages)
            bar.update(document.size)


def _passages(document: Input) -> list[str]:
    project = project_at(document.root)
    project.check_size(document.size)
    text = decode(document.path.read_bytes() if document.path else document.piped).text
    if generated.says_it_is_generated(text, document.format.is_source_code):
        return []
    return [passage.text for passage in project.read(text, document.format).passages]
