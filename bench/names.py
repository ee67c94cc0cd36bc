"""Findings in identifiers and strings on well-kept packages, beside those of typos.

python bench/names.py [--set tune|report] [--folder FOLDER] [--strings] [--deep off|on]

It needs pip, npm, Debian 12's apt-get, and typos on the path. A finding that names-labels.tsv lacks
is printed as a line for that file: put `real` or `false` in place of the question mark.
Our false findings are printed too.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from meant.check.checker import Checker
from meant.check.finding import Severity
from meant.check.identifiers import misspelled_names
from meant.project import Project, load_checker, load_reader
from meant.prose import Prose, Role, format_for

LABELS = Path(__file__).with_name("names-labels.tsv")
PACKAGES = {
    "tune": """
        pypi:ansible-core==2.19.15 pypi:matplotlib==3.11.2 pypi:networkx==3.6.1
        pypi:paramiko==5.1.0 pypi:aiohttp==3.14.5 pypi:rich==15.0.0 pypi:tornado==6.6.2
        pypi:kombu==5.7.0 pypi:nltk==3.10.4 npm:eslint@10.17.0 npm:webpack@5.114.5 npm:rxjs@7.8.2
        npm:mongoose@9.14.2 npm:svelte@5.64.0 deb:golang-github-prometheus-client-golang-dev
        deb:golang-github-spf13-cobra-dev deb:golang-github-hashicorp-raft-dev
        deb:ruby-activerecord deb:php-twig deb:librust-regex-automata-dev deb:libpoco-dev
        pypi:pylint==4.2.1 pypi:mitmproxy==11.0.2 pypi:scapy==2.8.0 pypi:wagtail==8.1.1
        pypi:jupyter-server==2.21.3 pypi:fonttools==4.69.1 pypi:optuna==5.1.0 pypi:pymongo==4.20.3
        npm:ol@10.11.0 npm:puppeteer-core@24.43.1 npm:mongodb@7.10.1 npm:undici@7.30.5
        npm:fastify@5.12.10 deb:golang-github-go-git-go-git-dev deb:golang-github-miekg-dns-dev
        deb:ruby-actionpack deb:rubocop deb:php-symfony-console deb:librust-hyper-dev
        deb:librust-rustls-dev deb:libeigen3-dev
    """,
    "report": """
        pypi:sentry-sdk==3.1.0 pypi:pyglet==2.1.19 pypi:beets==2.14.1 pypi:streamlink==8.6.3
        pypi:mkdocs==1.6.1 pypi:datasette==0.65.7 pypi:psycopg==3.3.11 pypi:pyqtgraph==0.14.0
        pypi:pydicom==3.0.2 pypi:textual==8.2.8 pypi:biopython==1.89 npm:knex@3.3.0 npm:ajv@8.21.0
        npm:maplibre-gl@6.23.1 npm:codemirror@5.65.21 npm:pino@10.4.0
        deb:golang-github-gin-gonic-gin-dev deb:golang-etcd-server-dev deb:ruby-activesupport
        deb:jekyll deb:php-guzzlehttp-guzzle deb:librust-serde-json-dev deb:librust-syn-dev
        deb:nlohmann-json3-dev deb:libspdlog-dev
    """,
}
FETCH = {
    "pypi": [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"],
    "npm": ["npm", "pack", "--silent"],
    "deb": ["apt-get", "download", "-q"],
}
BUILT = re.compile(r"/(?:dist|static|locale|vendor)/|\.min\.|\.d\.ts$")
LARGEST_FILE = 400_000


class Mark(NamedTuple):
    tool: str
    place: str
    package: str
    word: str
    context: str


def unpacked(spec: str, folder: Path) -> Path:
    registry, package = spec.split(":")
    target = folder / re.split("==|@", package)[0]
    if not target.exists():
        with tempfile.TemporaryDirectory() as work:
            subprocess.run([*FETCH[registry], package], cwd=work, check=True, capture_output=True)
            (archive,) = Path(work).iterdir()
            if registry == "deb":
                subprocess.run(["dpkg-deb", "-x", archive, target], check=True)
            else:
                shutil.unpack_archive(archive, target, "zip" if registry == "pypi" else "gztar")
    return target


def source_files(root: Path) -> Iterator[Path]:
    """As their authors wrote them: no bundles, translations, or JavaScript built from `src`."""
    built_from_source = root / "package/lib" if (root / "package/src").exists() else None
    for path in sorted(root.rglob("*")):
        format = format_for(None, path.name)
        is_built = BUILT.search(path.as_posix()) or built_from_source in path.parents
        is_code = format and format.is_source_code and path.is_file()
        if is_code and not is_built and path.stat().st_size <= LARGEST_FILE:
            yield path


def found_by_typos(paths: list[Path]) -> dict[Path, list[dict]]:
    command = ["typos", "--isolated", "--format", "json", "--file-list", "-"]
    listing = "".join(f"{path}\n" for path in paths)
    lines = subprocess.run(command, input=listing, capture_output=True, text=True).stdout
    found = defaultdict(list)
    for row in map(json.loads, lines.splitlines()):
        if "line_num" in row:
            found[Path(row["path"])].append(row)
    return found


def context(source: str, start: int, end: int) -> str:
    around = f"{source[max(start - 50, 0) : start]}«{source[start:end]}»{source[end : end + 40]}"
    return " ".join(around.split())


def marks_of_typos(package: str, prose: Prose, rows: list[dict]) -> Iterator[Mark]:
    """Counted as ours are: a name once in the file that defines it, a string's word each time."""
    source, lines = prose.source, prose.source.split("\n")
    defined = {source[start:end].lstrip("@$#") for start, end in prose.definitions}
    for row in rows:
        line = lines[row["line_num"] - 1]
        column = len(line.encode()[: row["byte_offset"]].decode(errors="ignore"))
        start = sum(len(before) + 1 for before in lines[: row["line_num"] - 1]) + column
        name = next((m[0] for m in re.finditer(r"\w+", line) if m.end() > column), "")
        around = context(source, start, start + len(row["typo"]))
        if located := prose.locate(start + 1):
            if located[0].role is Role.STRING:
                yield Mark("typos", "strings", package, row["typo"].lower(), around)
        elif name in defined:
            defined.remove(name)
            yield Mark("typos", "identifiers", package, row["typo"].lower(), name)


def marks_in_strings(package: str, prose: Prose, project: Project, checker: Checker) -> list[Mark]:
    strings = tuple(passage for passage in prose.passages if passage.role is Role.STRING)
    prose = replace(prose, passages=strings, definitions=())
    if checker.reader:
        checker.read_deeply(checker.unread(prose))
    return [
        Mark(
            *("meant", "strings", package, finding.words.lower()),
            f"{context(prose.source, finding.start, finding.end)} -> {finding.fixes[0].words}",
        )
        for finding in checker.check(prose, project.preferences)
        if finding.severity is not Severity.HINT and finding.fixes
    ]


def measure(root: Path, deep: str, with_strings: bool) -> tuple[int, list[Mark]]:
    project = Project.load(root, flags={"deep": deep, "strings": with_strings}).with_words()
    checker = load_checker(project.settings, print)
    checker.reader = load_reader(project.settings, print) if with_strings else None
    paths = list(source_files(root))
    theirs = found_by_typos(paths)
    lines, marks = 0, []
    for path in paths:
        source = path.read_bytes().decode(errors="replace")
        prose = project.read(source, format_for(None, path.name), path)
        lines += source.count("\n")
        marks += marks_of_typos(root.name, prose, theirs[path])
        marks += [
            Mark("meant", "identifiers", root.name, finding.unknown_word, finding.words)
            for finding in misspelled_names(checker.model, prose, project.preferences)
        ]
        if with_strings:
            marks += marks_in_strings(root.name, prose, project, checker)
    return lines, marks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--set", choices=PACKAGES, default="report")
    parser.add_argument("--folder", type=Path, help="where the packages are kept")
    parser.add_argument("--strings", action="store_true", help="check strings too, which is slow")
    parser.add_argument("--deep", choices=["off", "on"], default="on")
    arguments = parser.parse_args()
    folder = arguments.folder or Path(tempfile.gettempdir()) / f"names-{arguments.set}"
    folder.mkdir(exist_ok=True)
    rows = [line.split("\t") for line in LABELS.read_text("utf-8").splitlines()]
    labels = {tuple(row[1:4]): row[0] for row in rows if not row[0].startswith("#")}
    lines, counts = 0, Counter()
    for spec in PACKAGES[arguments.set].split():
        more, marks = measure(unpacked(spec, folder), arguments.deep, arguments.strings)
        lines += more
        for tool, place, package, word, around in marks:
            if (place, package, word) not in labels:
                labels[place, package, word] = "?"
                print("?", place, package, word, around, sep="\t", flush=True)
            elif tool == "meant" and labels[place, package, word] == "false":
                print("false", place, package, word, around, sep="\t", flush=True)
            counts[place, tool, labels[place, package, word]] += 1
    print(f"\n{lines:,} lines")
    for place, tool in sorted({key[:2] for key in counts}):
        real, false, unlabelled = (counts[place, tool, label] for label in ("real", "false", "?"))
        share = f"{real / (real + false):.0%}" if real + false else "-"
        print(
            f"{place:12}{tool:7}{real:4} real {false:4} false {share:>5} {unlabelled:4} unlabelled"
        )


if __name__ == "__main__":
    main()
