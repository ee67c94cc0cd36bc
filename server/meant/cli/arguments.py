"""The commands and their options. Each command names the module whose `run` carries it out."""

from argparse import Action, ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from argparse import _SubParsersAction

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"


def parser() -> ArgumentParser:
    meant = ArgumentParser(prog="meant", description="Marks the word that you did not mean.")
    meant.add_argument("--version", action=_PrintVersion, nargs=0, help="show the version and exit")
    commands = _subcommands(meant)

    _add_check(commands)

    review = _command(commands, "review", "review", "Go through the findings, one key each.")
    _add_inputs(review, "a file or a folder")
    _add_filters(review)

    words = _command(commands, "words", "words", "List the unknown words, commonest first.")
    _add_inputs(words)
    words.add_argument(
        "--add", action="store_true", help="add them to the project's words, but for likely typos"
    )
    words.set_defaults(since=None)

    serve = _command(commands, "serve", "serve", "Run the language server for an editor.")
    serve.add_argument("--stdio", action="store_true", help="the only transport, and the default")

    explain = _command(commands, "explain", "explain", "Show the evidence on each word of a text.")
    explain.add_argument("text", metavar="TEXT", help="a sentence, or one word")
    _add_deep(explain)

    predict = _command(commands, "predict", "predict", "List the words most likely to come next.")
    predict.add_argument("text", metavar="TEXT", help="the words so far")

    _add_model(commands)

    cache = _subcommands(commands.add_parser("cache", help="Inspect or empty the cache."))
    _command(cache, "info", "cache_info", "Show where the cache is and how large.")
    _command(cache, "clear", "cache_clear", "Empty the cache. No result depends on it.")
    return meant


def _add_check(commands: Commands) -> None:
    check = _command(commands, "check", "check", "Check files, folders or standard input.")
    check.epilog = "Exit status: 0 if nothing was marked, 1 if something was, 2 on a fault."
    _add_inputs(check)
    _add_filters(check)
    check.add_argument(
        "--format",
        choices=["text", "json", "github", "gitlab", "sarif"],
        default="text",
        help="how to report findings (default: text)",
    )
    check.add_argument(
        "--fail-on",
        choices=["information", "warning", "error", "never"],
        default="information",
        help="the lowest severity that gives exit status 1 (default: information)",
    )
    action = check.add_mutually_exclusive_group()
    action.add_argument("--diff", action="store_true", help="print the nearly certain fixes")
    action.add_argument("--fix", action="store_true", help="write the nearly certain fixes")
    action.add_argument(
        "--write-baseline",
        action="store_true",
        help="record today's findings in .meant-baseline.txt, so that only new ones are reported",
    )


def _add_inputs(
    command: ArgumentParser, kinds: str = "a file, a folder, or - for standard input"
) -> None:
    command.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        default=["."],
        help=f"{kinds} (default: the current folder)",
    )
    command.add_argument(
        "--language",
        metavar="ID",
        help="read named files and standard input as this language, such as plaintext or latex "
        "(default: by file name, and markdown for standard input)",
    )
    _add_deep(command)


def _add_filters(command: ArgumentParser) -> None:
    command.add_argument(
        "--since",
        metavar="REV",
        help="only lines changed since the merge base with this git revision, "
        "uncommitted and untracked work included",
    )
    command.add_argument(
        "--no-baseline", action="store_true", help="include the findings in the baseline"
    )


def _add_model(commands: Commands) -> None:
    model = _subcommands(commands.add_parser("model", help="Inspect or build a model."))
    _command(model, "info", "model_info", "Describe the models in use.")
    build = _command(model, "build", "model_build", "Build a model from your own writing.")
    build.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    build.add_argument("--out", metavar="DIR", required=True, type=Path, help="where to put it")


def _add_deep(command: ArgumentParser) -> None:
    command.add_argument(
        "--deep",
        choices=["auto", "on", "off"],
        help="deep reading: auto goes without it where it cannot run, and on fails there "
        "(default: as the settings say)",
    )


def _subcommands(parent: ArgumentParser) -> Commands:
    return parent.add_subparsers(title="commands", metavar="COMMAND", required=True)


def _command(commands: Commands, name: str, module: str, summary: str) -> ArgumentParser:
    command = commands.add_parser(name, help=summary, description=summary)
    command.set_defaults(module=f"meant.cli.commands.{module}")
    return command


class _PrintVersion(Action):
    """Unlike argparse's own, this looks the version up only when asked, which starts faster."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("meant", version("meant"))
        parser.exit()
