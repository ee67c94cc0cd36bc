"""The training loop. Workers share the weights, and all but one use only idle time."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from meant_lm.reader.pieces import PADDING, Pieces, ending_of
from training.reader.casual import contracted, hurried
from training.reader.examples import Action, Sentence
from training.reader.planting import Planter
from training.reader.tagger import LONGEST, Tagger

_PIECES_A_STEP = 900
_SENTENCES_A_POOL = 1500
_PEAK_RATE, _HEAD_RATE_FACTOR, _WARM_UP = 9e-5, 6, 0.03
_SECONDS_A_CHECKPOINT = 300


@dataclass(frozen=True)
class Lessons:
    clean: list[Sentence]
    terse: list[Sentence]
    personal: list[Sentence]
    real: list[Sentence]
    planter: Planter
    pieces: Pieces

    def sentence(self, progress: float, real: Iterator[Sentence]) -> Sentence:
        """Planted slips teach fastest. Real ones and clean text then teach what to leave alone."""
        chance = self.planter.chance
        if chance.random() < 0.08 + 0.22 * progress**2:
            return next(real)
        (source,) = chance.choices([self.clean, self.terse, self.personal], [66, 14, 20])
        sentence, is_personal = chance.choice(source), source is self.personal
        if chance.random() < (0.7 if is_personal else 0.25):
            sentence = contracted(sentence)
        is_hurried = chance.random() < (0.6 if is_personal else 0.1)
        if is_hurried:
            sentence = hurried(sentence, chance)
        if chance.random() < 0.08 + 0.3 * progress**2:
            return sentence
        return self.planter.plant(sentence, is_hurried)

    def real_in_turn(self) -> Iterator[Sentence]:
        while True:
            yield from self.planter.chance.sample(self.real, len(self.real))

    def batches(self, pool: list[Sentence]) -> list[list[Sentence]]:
        """Of like length, so that little is padding."""
        sized = [(sum(len(self.pieces.of(word.text)) for word in s) + 2, s) for s in pool]
        batches: list[list[Sentence]] = [[]]
        for size, sentence in sorted(sized, key=lambda pair: pair[0]):
            if size * len(batches[-1]) > _PIECES_A_STEP:
                batches.append([])
            batches[-1] += [sentence] * (size <= LONGEST)
        self.planter.chance.shuffle(batches)
        return [batch for batch in batches if batch]


def encoded(pieces: Pieces, batch: list[Sentence]) -> tuple[Tensor, tuple[list[int], list[int]]]:
    """The padded pieces, and the row and column of each word's first."""
    coded = [pieces.encode([word.text for word in sentence]) for sentence in batch]
    padded = pad_sequence([torch.tensor(row) for row, _ in coded], True, PADDING)
    rows = [row for row, (_, starts) in enumerate(coded) for _ in starts]
    return padded, (rows, [start for _, starts in coded for start in starts])


def losses(tagger: Tagger, pieces: Pieces, batch: list[Sentence]) -> Tensor:
    """Summed over the words: of the tags, the fixes, their endings and the skim."""
    padded, firsts = encoded(pieces, batch)
    lower, states = (each[firsts] for each in tagger(padded))
    words = [word for sentence in batch for word in sentence]
    replaced = [place for place, word in enumerate(words) if word.action == Action.REPLACE]
    lacking = [place for place, word in enumerate(words) if word.missing]

    def cross_entropy(scores: Tensor, right: list[int]) -> Tensor:
        return functional.cross_entropy(scores.float(), torch.tensor(right).long(), reduction="sum")

    def binary(scores: Tensor, right: list[bool]) -> Tensor:
        truth = torch.tensor(right).float()
        return functional.binary_cross_entropy_with_logits(scores.float(), truth, reduction="sum")

    tags = tagger.tags(states)
    tag_loss = cross_entropy(tags[:, :3], [word.action for word in words])
    tag_loss += binary(tags[:, 3], [bool(word.missing) for word in words])

    fixes = [words[n].fix for n in replaced] + [words[n].missing for n in lacking]
    wanted = [pieces.first(fix) for fix in fixes]
    rare = sorted({piece for piece in wanted if piece >= tagger.answers})
    choices = torch.tensor([*range(tagger.answers), *rare])
    asked = torch.cat([tagger.replacement(states[replaced]), tagger.insertion(states[lacking])])
    scores = functional.linear(asked, tagger.vectors(choices), tagger.prior[choices])
    fix_loss = cross_entropy(
        scores, [tagger.answers + rare.index(p) if p in rare else p for p in wanted]
    )

    endings = [ending_of(words[n].fix) for n in replaced]
    ending_loss = cross_entropy(tagger.ending(states[replaced]), endings)
    skim_loss = binary(tagger.skim(lower.detach())[:, 0], [not word.is_right for word in words])
    return torch.stack([tag_loss, fix_loss, ending_loss, skim_loss])


def tune(tagger: Tagger, lessons: Lessons, minutes: float, checkpoint: Path) -> None:
    tagger.share_memory()
    began = time.time()
    workers = [
        get_context("fork").Process(target=_work, args=(tagger, lessons, n, began, minutes))
        for n in range(os.cpu_count() or 1)
    ]
    for worker in workers:
        worker.start()
    for worker in workers:
        while worker.exitcode is None:
            worker.join(_SECONDS_A_CHECKPOINT)
            torch.save(tagger.state_dict(), checkpoint.with_suffix(".unfinished"))
            checkpoint.with_suffix(".unfinished").replace(checkpoint)
        if worker.exitcode:
            raise RuntimeError("a training worker failed")


def _work(tagger: Tagger, lessons: Lessons, number: int, began: float, minutes: float) -> None:
    if number:
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    lessons.planter.chance.seed(began + number)
    new = [p for head in (tagger.tags, tagger.ending, tagger.skim) for p in head.parameters()]
    old = [p for p in tagger.parameters() if p.requires_grad and all(p is not q for q in new)]
    groups = [{"params": old, "factor": 1}, {"params": new, "factor": _HEAD_RATE_FACTOR}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    # Emulated bfloat16 is many times slower than float32.
    has_bfloat16 = "avx512_bf16" in Path("/proc/cpuinfo").read_text()
    shares = torch.tensor([1, 0.35, 0.15, 0.3])
    real, history, words, progress = lessons.real_in_turn(), [], 0, 0.0
    while True:
        pool = [lessons.sentence(progress, real) for _ in range(_SENTENCES_A_POOL)]
        for batch in lessons.batches(pool):
            with torch.autocast("cpu", torch.bfloat16, has_bfloat16):
                loss = losses(tagger, lessons.pieces, batch) / _PIECES_A_STEP
            torch.autograd.backward(loss @ shares)
            progress = (time.time() - began) / (60 * minutes)
            if progress >= 1:
                return
            rate = _PEAK_RATE * min(progress / _WARM_UP + 0.01, 1, 1.25 * (1 - progress))
            for group in optimiser.param_groups:
                group["lr"] = rate * group["factor"]
            torch.nn.utils.clip_grad_norm_(old, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            history.append(loss.detach())
            words += sum(map(len, batch))
            if len(history) % 50 == 0:
                recent = torch.stack(history[-50:]).mean(0).numpy().round(4)
                print(f"reader {number}: {progress:.0%}, {words:,} tokens, {recent}", flush=True)
