"""`meant predict`: the next words, with the n-gram behind each."""

from argparse import Namespace

from meant.cli.inputs.search import current_project
from meant.cli.running.models import Models
from meant.cli.terminal import CommandError, count, paint, printable, tell
from meant_lm.predict.backoff import Match
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft
from meant_lm.predict.predictor import Predictor, Request
from meant_lm.predict.style import Writer

_SHOWN = 10


def run(args: Namespace) -> int:
    project = current_project()
    models = Models(project.settings, "off")
    for note in (*project.problems, *models.notes):
        tell(note)
    predictor = Predictor(models.checker.model, models.checker.cache)
    preferences = project.preferences
    writer = Writer(preferences.accepted, preferences.forbidden, preferences.dialect)
    text = " ".join(args.text.split())
    if args.text[-1:].isspace() or _ends_with_whole_word(text, predictor, writer):
        text += " "
    request = _request(text, writer)
    if request is None:
        raise CommandError("No word can go at the end of this text.")
    predictions = predictor.predict(request, _SHOWN)
    if not predictions:
        tell(f'No known word begins with "{request.cursor.typed}".')
        return 0
    width = max(len("word"), *(len(each.word) for each in predictions))
    print(paint(f"{'word':<{width}}   score  order  n-gram", "bold"))
    for each in predictions:
        evidence = _described(predictor.match(request, each.word))
        print(printable(f"{each.word:<{width}}  {each.share:6.1%}  {evidence}"))
    return 0


def _request(text: str, writer: Writer) -> Request | None:
    cursor = Cursor.at(text, len(text))
    return Request(Draft([text.removesuffix(cursor.typed)]), cursor, writer) if cursor else None


def _ends_with_whole_word(text: str, predictor: Predictor, writer: Writer) -> bool:
    """People leave off the last space: "thank you" wants the next word, and "thank yo" this one."""
    request = _request(text, writer)
    return request is None or predictor.is_finished(request)


def _described(match: Match | None) -> str:
    if match is None:
        return "    -  from a word list"
    notes = [count(match.count, "time"), match.source]
    if match.way != "exact":
        notes.append(match.way)
    return f"{len(match.ngram):5}  {' '.join(match.ngram)}  ({', '.join(notes)})"
