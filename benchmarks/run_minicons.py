"""Score with minicons, inside its own environment.

It runs all of a call's masked copies as one batch, with logits for every position: 100 GB for
a passage and XLM-R. So its own `compute_stats` is given its own rows, a few at a time.
"""

import sys
import time
from collections.abc import Iterator
from typing import Any

import torch
from minicons import scorer

from benchmarks.protocol import Item, Task, serve

LOGITS = 2**27  # in one forward pass
RULE = "within_word_l2r"  # a token is masked with the rest of its word, as in Cloze Lab

Sentence = tuple[str, int, int]


class Minicons:
    def __init__(self, folder: str, family: str) -> None:
        self.is_masked = family == "masked"
        kind = scorer.MaskedLMScorer if self.is_masked else scorer.IncrementalLMScorer
        self.scorer = kind(folder, "cpu")

    def cost(self, strategy: str, item: Item) -> tuple[float, float]:
        """The question's floating-point operations, and its passes over each sentence."""
        total = passes = 0
        for text, start, end in item["filled"]:
            read = text if strategy == "full" or self.is_masked else text[:end]
            scored = text if strategy == "full" else text[max(start - 1, 0) : end]
            copies = len(self.scorer.tokenizer.tokenize(scored)) if self.is_masked else 1
            total += copies * len(self.scorer.tokenizer.tokenize(read))
            passes += copies
        return 2 * self.scorer.model.num_parameters() * total, passes / len(item["filled"])

    def run(self, task: Task) -> dict[str, Any]:
        items, step, scores = task["items"], task["together"], []
        started = time.perf_counter()
        for first in range(0, len(items), step):
            sentences = [each for item in items[first : first + step] for each in item["filled"]]
            scores += (self._masked if self.is_masked else self._causal)(sentences, task)
        return {"seconds": time.perf_counter() - started, "scores": scores}

    def _masked(self, sentences: list[Sentence], task: Task) -> list[float]:
        if task["strategy"] == "full":
            copies = self.scorer.prepare_text([text for text, _, _ in sentences], PLL_metric=RULE)
        else:
            copies = self.scorer.prime_text(*_cut(sentences), separator="", PLL_metric=RULE)
        kept = [[column[:: task["stride"]] for column in sentence] for sentence in copies]
        columns = [torch.cat(column) for column in zip(*kept, strict=True)]
        size = self._rows_at_once(columns[0].shape[1])
        chunks = zip(*(column.split(size) for column in columns), strict=True)
        scores = torch.cat([self.scorer.compute_stats([c], return_tensors=True)[0] for c in chunks])
        return [each.sum().item() for each in scores.split([len(ids) for ids, *_ in kept])]

    def _causal(self, sentences: list[Sentence], task: Task) -> list[float]:
        options = {"bos_token": True, "reduction": lambda scores: scores.sum().item()}
        scores = []
        for chunk in self._chunks(sentences, task["strategy"]):
            if task["strategy"] == "full":
                scores += self.scorer.sequence_score([text for text, _, _ in chunk], **options)
            else:
                scores += self.scorer.conditional_score(*_cut(chunk)[:2], separator="", **options)
        return scores

    def _chunks(self, sentences: list[Sentence], strategy: str) -> Iterator[list[Sentence]]:
        text, _, end = sentences[0]
        read = text if strategy == "full" else text[:end]
        size = self._rows_at_once(len(self.scorer.tokenizer.tokenize(read)))
        return (sentences[first : first + size] for first in range(0, len(sentences), size))

    def _rows_at_once(self, length: int) -> int:
        return max(LOGITS // (length * len(self.scorer.tokenizer)), 1)


def _cut(sentences: list[Sentence]) -> list[list[str]]:
    """What comes before each choice, the choice with its leading space, and what comes after."""
    befores = [text[:start].rstrip() for text, start, _ in sentences]
    choices = [text[len(b) : end] for b, (text, _, end) in zip(befores, sentences, strict=True)]
    return [befores, choices, [text[end:] for text, _, end in sentences]]


if __name__ == "__main__":
    tool = Minicons(*sys.argv[1:])
    serve(run=tool.run, cost=tool.cost)
