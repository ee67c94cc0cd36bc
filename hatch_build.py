"""Packs the wheel a little tighter, to keep it under the 100 MB that package indexes take."""

import zlib
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Repack(BuildHookInterface):
    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        repacked = Path(f"{artifact_path}.repacked")
        with ZipFile(artifact_path) as loose, ZipFile(repacked, "w") as tight:
            for member in loose.infolist():
                data = loose.read(member)
                with tight.open(member, "w") as entry:
                    # The reader's weights never repeat, and deflate loses by looking for repeats.
                    # zipfile has no public way to say so.
                    if "/data/reader" in member.filename:
                        entry._compressor = zlib.compressobj(wbits=-15, strategy=zlib.Z_FILTERED)
                    entry.write(data)
        repacked.replace(artifact_path)
