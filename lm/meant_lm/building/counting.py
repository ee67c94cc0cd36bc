"""Count a stream of token ids out of core, and estimate a pruned Kneser-Ney model from it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import duckdb
import numpy as np

from meant_lm.building.scratch import scratch_folder
from meant_lm.ngrams import ABSENT, COUNTS, STEPS_PER_NAT, Ngrams, Offsets
from meant_lm.table import Array
from meant_lm.vocabulary import START_ID

_MEMORY_LIMIT = "1500MB"
_MOST_THREADS = 4
"""Each takes a share of the memory."""
_CANDIDATES_PER_KEPT = 2.5
_LEAST_SPARE = 1e-3


@dataclass(frozen=True)
class Level:
    """The n-grams of one order, sorted by parent and token."""

    parent: Array
    token: Array
    count: Array
    log_probability: Array
    parents_log_backoff: Array
    """One for each n-gram of the order below."""


@dataclass(frozen=True)
class Candidates:
    """The n-grams of one order that may be kept, in order."""

    columns: Sequence[Array]
    seen: Array
    own: Array
    """The discounted probability of each in its context."""
    worth: Array
    """How often each is expected to be used."""

    def pruned(self, shorter: Ngrams, budget: int) -> Level:
        """Those that change the probabilities most."""
        *context, token = self.columns
        parent = context[0].astype(np.int64)
        for column in context[1:]:
            parent = shorter.children(parent, column)
        lower = probability(shorter, self.columns[1:])
        change = np.where(parent == ABSENT, -1, self.worth * np.log1p(self.own / lower))
        kept = np.sort(np.argsort(-change, kind="stable")[:budget])
        kept = kept[parent[kept] != ABSENT]
        low, high = shorter.levels[-2:]
        # What was pruned joins the discount, so each context still sums to one.
        spare = (1 - np.bincount(parent[kept] - low, self.own[kept], high - low)).clip(_LEAST_SPARE)
        chances = self.own[kept] + spare[parent[kept] - low] * lower[kept]
        return Level(parent[kept], token[kept], self.seen[kept], np.log(chances), np.log(spare))


def count_ngrams(
    streams: Iterable[Array],
    size: int,
    budgets: Sequence[int],
    progress: Callable[[float], object] = lambda share: None,
) -> Ngrams:
    """Each stream holds whole sentences. `budgets` limit the bigrams, the trigrams and so on."""
    order = len(budgets) + 1
    with _database() as db:
        _count_longest(db, streams, order)
        for n in range(order - 1, 0, -1):
            progress((order - n) / (2 * order))
            _count_shorter(db, n)
        levels = [_unigrams(db, size)]
        for n, budget in enumerate(budgets, 2):
            levels.append(_candidates(db, n, budget).pruned(assemble(levels), budget))
            progress((order + n) / (2 * order))
    return assemble(levels)


@contextmanager
def _database() -> Iterator[duckdb.DuckDBPyConnection]:
    """A temporary one, whose faults are Python's usual ones."""
    settings = {"memory_limit": _MEMORY_LIMIT, "threads": min(os.cpu_count() or 1, _MOST_THREADS)}
    try:
        with scratch_folder() as spill, duckdb.connect(f"{spill}/counts") as db:
            for name, value in settings.items():
                db.execute(f"SET {name} = ?", [value])
            db.execute("SET preserve_insertion_order = false; SET enable_progress_bar = false")
            yield db
    except duckdb.OperationalError as error:
        raise OSError(str(error).partition("\n")[0]) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from error
        raise


def assemble(levels: Sequence[Level]) -> Ngrams:
    starts = np.cumsum([0, *(len(level.token) for level in levels)])
    first = [
        starts[n] + np.searchsorted(level.parent, np.arange(starts[n - 1], starts[n]))
        for n, level in enumerate(levels[1:], 1)
    ]
    counts = np.concatenate([*(level.count for level in levels), [0]])
    return Ngrams(
        levels=starts,
        token=np.concatenate([level.token for level in levels]).astype(np.uint16),
        first=Offsets.of(np.concatenate([*first, starts[-1:]])),
        count=np.searchsorted((COUNTS[:-1] + COUNTS[1:]) / 2, counts).astype(np.uint8),
        cost=_steps(np.concatenate([level.log_probability for level in levels])),
        backoff=_steps(np.concatenate([*(level.parents_log_backoff for level in levels), [0]])),
    )


def _steps(log_probabilities: Array) -> Array:
    return np.asarray((log_probabilities * -STEPS_PER_NAT).round().clip(0, 255), np.uint8)


def _columns(n: int) -> list[str]:
    """`back0` is an n-gram's last token."""
    return [f"back{distance}" for distance in reversed(range(n))]


def _count_longest(db: duckdb.DuckDBPyConnection, streams: Iterable[Array], order: int) -> None:
    db.execute(f"CREATE TABLE windows ({', '.join(f'{c} USMALLINT' for c in _columns(order))})")
    for stream in streams:
        places = np.arange(len(stream))
        opening = np.maximum.accumulate(np.where(stream == START_ID, places, 0))
        places, opening = places[stream != START_ID], opening[stream != START_ID]
        windows = {
            f"back{distance}": stream[np.maximum(places - distance, opening)].astype(np.uint16)
            for distance in range(order)
        }
        db.register("batch", windows)
        db.execute("INSERT INTO windows BY NAME FROM batch")
    db.execute(
        f"""CREATE TABLE grams{order} AS
        SELECT *, count(*)::UINTEGER seen, count(*)::UINTEGER weight FROM windows GROUP BY ALL"""
    )
    db.execute("DROP TABLE windows")


def _count_shorter(db: duckdb.DuckDBPyConnection, n: int) -> None:
    """`weight` is Kneser-Ney's: how many different tokens came before."""
    db.execute(
        f"""CREATE TABLE grams{n} AS SELECT {", ".join(_columns(n))}, sum(seen)::UINTEGER seen,
        sum(if(back{n - 1} = {START_ID}, seen, 1))::UINTEGER weight
        FROM grams{n + 1} GROUP BY {", ".join(_columns(n))}"""
    )


def _unigrams(db: duckdb.DuckDBPyConnection, size: int) -> Level:
    rows = db.execute("FROM grams1").fetchnumpy()
    tokens = np.asarray(rows["back0"])
    seen = np.bincount(tokens, np.asarray(rows["seen"]), size)
    weight = np.bincount(tokens, np.asarray(rows["weight"]), size) + 0.5
    return Level(np.empty(0), np.arange(size), seen, np.log(weight / weight.sum()), np.empty(0))


def _candidates(db: duckdb.DuckDBPyConnection, n: int, budget: int) -> Candidates:
    rows = _frequent_rows(db, n, int(budget * _CANDIDATES_PER_KEPT))
    own = (rows["weight"] - _discounts(db, n)[np.minimum(rows["weight"], 3)]) / rows["total"]
    return Candidates([rows[name] for name in _columns(n)], rows["seen"], own, rows["seen"])


def _frequent_rows(db: duckdb.DuckDBPyConnection, n: int, most: int) -> dict[str, Array]:
    """At most that many n-grams, sorted, each with the total weight of its context."""
    unpadded = f"(FROM grams{n} WHERE back{n - 2} != {START_ID})"
    cut = db.execute(
        f"""SELECT coalesce(max(seen), 0) FROM (
            SELECT seen, sum(count(*)) OVER (ORDER BY seen DESC) ranked
            FROM {unpadded} GROUP BY seen
        ) WHERE ranked > {most}"""
    ).fetchall()[0][0]
    context = ", ".join(_columns(n)[:-1])
    rows = db.execute(
        f"""FROM (FROM {unpadded} WHERE seen > {cut}) JOIN (
            SELECT {context}, sum(weight)::FLOAT total FROM {unpadded}
            GROUP BY {context} HAVING max(seen) > {cut}
        ) USING ({context}) ORDER BY {context}, back0"""
    ).fetchnumpy()
    return {name: np.asarray(column) for name, column in rows.items()}


def _discounts(db: duckdb.DuckDBPyConnection, n: int) -> Array:
    """For weights of 0, 1, 2 and more (Chen and Goodman, 1998)."""
    query = f"SELECT weight, count(*) FROM grams{n} WHERE weight <= 4 GROUP BY weight"
    tally = dict(db.execute(query).fetchall())
    having = np.array([tally.get(weight, 0) + 1 for weight in range(1, 5)])
    weights = np.arange(1, 4)
    ratio = having[0] / (having[0] + 2 * having[1])
    discounts = weights - (weights + 1) * ratio * having[1:] / having[:-1]
    return np.append(0, discounts.clip(0.3, 0.9 * weights))


def probability(model: Ngrams, columns: Sequence[Array], batch: int = 1 << 20) -> Array:
    """P(last column | the others)."""
    result = np.empty(len(columns[0]), np.float32)
    for low in range(0, len(result), batch):
        nodes = np.full((model.order, len(result[low : low + batch])), ABSENT)
        for column in columns:
            tokens = column[low : low + batch]
            nodes, log_probability = model.read_on(nodes, tokens, slice(len(tokens)))
        result[low : low + batch] = np.exp(log_probability)
    return result
