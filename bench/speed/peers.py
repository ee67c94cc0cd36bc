"""`meant check` beside harper.js and Aspell, on the whole test set."""

import json
import subprocess
import sys
from pathlib import Path

from bench.speed.processes import Seconds, count_words, in_folders, test_set, timed, workspace


def main(data: Path) -> None:
    samples = test_set(data)
    rows = (
        {"id": number, "language": sample.language, "text": sample.text}
        for number, sample in enumerate(samples)
    )
    piped = "".join(f"{json.dumps(row)}\n" for row in rows).encode()

    def peer(name: str, times: int) -> Seconds:
        command = [sys.executable, str(data / "../peers/run.py"), name]
        return timed(
            lambda: subprocess.run(command, input=piped, capture_output=True, check=True), times
        )

    # `--deep on` does what the default does, but cannot fall back to less work.
    deep, fast = (("check", "--format", "json", "--deep", mode) for mode in ("on", "off"))
    with workspace(in_folders(samples)) as project:
        seconds = {
            "Meant, empty cache": project.time(*deep, cold=True, times=1),
            "Meant, warm cache": project.time(*deep),
            "Meant, `--deep off`, empty cache": project.time(*fast, cold=True),
            "Meant, `--deep off`, warm cache": project.time(*fast),
            "Aspell": peer("aspell", times=3),
            "harper.js": peer("harper", times=1),
        }
    print(f"{count_words(samples):,} words in {len(samples):,} files.")
    print(
        "Medians of three runs, but one run of harper.js and of deep reading with an empty cache."
    )
    print("The peers' times include the script that drives them.\n")
    print("| | seconds | CPU seconds | speed beside harper.js | CPU beside Aspell |")
    print("|---|---|---|---|---|")
    harper, aspell = seconds["harper.js"], seconds["Aspell"]
    for name, (clock, cpu) in seconds.items():
        ratios = f"{harper.clock / clock:.1f}× | {cpu / aspell.cpu:.1f}×"
        print(f"| {name} | {clock:.1f} | {cpu:.1f} | {ratios} |")
