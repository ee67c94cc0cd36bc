"""Replacing a file's contents so that no crash and no other writer loses anything."""

import os
import shutil
import tempfile
from pathlib import Path


class NotWrittenError(Exception):
    """The file was left alone, for the reason given."""


def overwrite(path: Path, old: bytes, new: bytes) -> None:
    """Put `new` in a file that still holds `old`, keeping its owner, permissions and links."""
    target = path.resolve()
    if not os.access(target, os.W_OK):
        raise NotWrittenError("it is read-only")
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".meant-", suffix=".tmp")
    os.close(handle)
    draft = Path(name)
    try:
        _write_to_disk(draft, new)
        can_replace = _take_identity(draft, target)
        if target.read_bytes() != old:
            raise NotWrittenError("it changed while it was being checked")
        if can_replace:
            draft.replace(target)
            return
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    # If this write is cut short, the draft stays behind with the whole text.
    _write_to_disk(target, new)
    draft.unlink()


def _take_identity(draft: Path, target: Path) -> bool:
    """Make the draft pass for the target. Hard links, or another's ownership, rule that out."""
    original, ours = target.stat(), draft.stat()
    if original.st_nlink > 1:
        return False
    if (original.st_uid, original.st_gid) != (ours.st_uid, ours.st_gid):
        try:
            os.chown(draft, original.st_uid, original.st_gid)
        except PermissionError:
            return False
    shutil.copystat(target, draft)
    os.utime(draft)
    return True


def _write_to_disk(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())
