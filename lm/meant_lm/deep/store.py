"""Where the deep model is kept, and how it gets there. Only `download` uses the network."""

import hashlib
import importlib.util
import io
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from meant_lm.deep.files import CONVERTED
from meant_lm.deep.files import DeepError as DeepError

if TYPE_CHECKING:
    from meant_lm.deep.model import DeepModel

REPOSITORY = "distilbert/distilroberta-base"
REVISION = "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"
DOWNLOAD_MB = 332

_SHA256 = {
    "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    "model.safetensors": "2b11ca9cf3d2cbb44cc1a93ad96aedc2894231ae6e33e2d2268c3d7b1ff97663",
}
_PACKAGES = ("ctranslate2", "tokenizers", "safetensors", "huggingface_hub")


def is_installed() -> bool:
    return all(map(importlib.util.find_spec, _PACKAGES))


def default_folder() -> Path:
    return platformdirs.user_data_path("meant") / f"distilroberta-{REVISION[:8]}"


def is_ready(folder: Path) -> bool:
    """Whether it holds the converted model, or the hub's files to convert on first use."""
    return (folder / CONVERTED).is_dir() or all((folder / name).is_file() for name in _SHA256)


def download(folder: Path, progress: Callable[[int, int], None]) -> None:
    """`progress` is told the bytes done, and the bytes in all."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".download-") as scratch:
            _fetch(Path(scratch), progress)
            _install(Path(scratch), folder)
    except OSError as error:
        raise DeepError(f"The deep model cannot be saved in {folder}: {error.strerror}.") from error


def load(folder: Path) -> "DeepModel":
    if not is_installed():
        raise DeepError("Deep reading needs more packages: install Meant with its deep extra.")
    try:
        from meant_lm.deep.model import DeepModel

        if not (folder / CONVERTED).exists():
            _install(folder, folder)
        return DeepModel(folder / CONVERTED)
    except DeepError:
        raise
    except Exception as error:
        raise DeepError(
            f"The deep model in {folder} is missing or damaged. "
            f"Delete its `{CONVERTED}` folder and run `meant model download`."
        ) from error


def _fetch(scratch: Path, progress: Callable[[int, int], None]) -> None:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    total, done = DOWNLOAD_MB * 1_000_000, 0

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done = min(done + int(n or 0), total)
            progress(done, total)

    for name in _SHA256:
        try:
            hf_hub_download(
                REPOSITORY,
                name,
                revision=REVISION,
                local_dir=scratch,
                token=False,
                tqdm_class=Reporter,
            )
        except Exception as error:
            raise DeepError(
                f"The deep model could not be downloaded from huggingface.co "
                f"({type(error).__name__}). Check the network and the free disk space."
            ) from error
    progress(total, total)


def _install(source: Path, folder: Path) -> None:
    for name, expected in _SHA256.items():
        with (source / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                raise DeepError(f"{name} is not the file of {REPOSITORY} at {REVISION[:8]}.")
    with tempfile.TemporaryDirectory(dir=folder, prefix=".convert-") as scratch:
        converted = Path(scratch, CONVERTED)
        converted.mkdir()
        # The conversion needs a gigabyte, which a process of its own gives back.
        command = [sys.executable, "-P", "-m", "meant_lm.deep.convert", str(source), str(converted)]
        if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode:
            raise DeepError("The deep model could not be converted. Check the free disk space.")
        if not (folder / CONVERTED).exists():
            converted.rename(folder / CONVERTED)
