"""A corpus as ids on disk, a file for each length, so that batches need no padding."""

import io
import random
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceTrainer

from engine.messages import ClozeError, Language
from engine.models.vocabulary import (
    END,
    MASK,
    SPECIALS,
    START,
    PieceVocabulary,
    Vocabulary,
    WordVocabulary,
    plain,
    words_of,
)
from engine.training.corpus import passages
from engine.training.recipes import Recipe

# One passage in 20 is held out until there are 100, and one in 1,000 from then on.
HOLD_OUT_OFTEN, ENOUGH_HELD_OUT, HOLD_OUT_RARELY = 20, 100, 1000
MOST_COUNTED = 2_000_000  # distinct words; past it, the rarer half is forgotten
PIECE_SAMPLE = 200_000  # passages that sentencepiece learns from
FLUSH_EVERY = 100_000  # passages
FEWEST_PASSAGES = 20


def build_vocabulary(paths: Sequence[Path], language: Language, recipe: Recipe) -> Vocabulary:
    texts = passages(paths, recipe.passage_words)
    return _count_words(texts, recipe) if language == "en" else _learn_pieces(texts, recipe)


def sample(texts: Iterable[str], size: int, seed: int) -> list[str]:
    """At most `size` of the texts, drawn evenly in one pass."""
    chance = random.Random(seed)
    kept: list[str] = []
    for seen, text in enumerate(texts):
        if seen < size:
            kept.append(text)
        elif (place := chance.randrange(seen + 1)) < size:
            kept[place] = text
    if len(kept) < min(size, FEWEST_PASSAGES):
        raise _too_little(len(kept))
    chance.shuffle(kept)
    return kept


def _too_little(found: int) -> ClozeError:
    return ClozeError(
        f"The text has {found} passages of a usable length, and training needs {FEWEST_PASSAGES}."
    )


def _count_words(texts: Iterable[str], recipe: Recipe) -> WordVocabulary:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(words_of(text))
        if len(counts) > MOST_COUNTED:
            counts = Counter(dict(counts.most_common(MOST_COUNTED // 2)))
    common = counts.most_common(recipe.vocabulary - len(SPECIALS))
    words = [word for word, seen in common if seen >= recipe.least_count]
    return WordVocabulary(words, len(counts) - len(words))


def _learn_pieces(texts: Iterable[str], recipe: Recipe) -> PieceVocabulary:
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=map(plain, sample(texts, PIECE_SAMPLE, seed=0)),
        model_writer=model,
        vocab_size=recipe.vocabulary,
        hard_vocab_limit=False,
        character_coverage=0.9995,
        control_symbols=[SPECIALS[MASK]],
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        minloglevel=2,
    )
    return PieceVocabulary(model.getvalue())


def write_store(
    folder: Path, paths: Sequence[Path], vocabulary: Vocabulary, recipe: Recipe
) -> None:
    """Write `train` and `held-out` rows of `<s> ids </s>`."""
    held_out: set[str] = set()
    texts, written = passages(paths, recipe.passage_words), 0
    while lot := list(islice(texts, FLUSH_EVERY)):
        rows: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for text in lot:
            if recipe.shortest <= len(ids := vocabulary.ids(text)) <= recipe.longest:
                # Chosen by content, so that a repeated passage is never on both sides.
                one_in = HOLD_OUT_RARELY if len(held_out) >= ENOUGH_HELD_OUT else HOLD_OUT_OFTEN
                if not held_out or zlib.crc32(text.encode()) % one_in == 0:
                    held_out.add(text)
                side = "held-out" if text in held_out else "train"
                rows[f"{side}.{len(ids) + 2}"].extend((START, *ids, END))
                written += side == "train"
        for name, flat in rows.items():
            with (folder / name).open("ab") as file:
                flat.tofile(file)
    if written < FEWEST_PASSAGES:
        raise _too_little(written)


class TokenStore:
    def __init__(self, folder: Path, side: str, recipe: Recipe) -> None:
        self.tables = [
            np.memmap(path, np.int32, "r").reshape(-1, int(path.suffix[1:]))
            for path in sorted(folder.glob(f"{side}.*"))
        ]
        self.tokens = sum(table[:, 1:-1].size for table in self.tables)
        # A batch is a table's every n-th row, so that it draws on the whole corpus.
        self.batches = [
            table[first::parts]
            for table in self.tables
            for rows in [recipe.batch_sentences or max(recipe.batch_tokens // table.shape[1], 1)]
            for parts in [-(-len(table) // rows)]
            for first in range(parts)
        ]

    def counts(self, size: int) -> np.ndarray:
        counts = np.zeros(size)
        for batch in self.batches:
            np.add.at(counts, batch[:, 1:-1].ravel(), 1.0)
        return counts

    def shuffled(self, seed: int, start: int) -> Iterator[np.ndarray]:
        """Batches without end, in a new order each epoch, from step `start` on."""
        size = len(self.batches)
        order = (
            i for epoch in count() for i in np.random.default_rng([seed, epoch]).permutation(size)
        )
        return (self.batches[index] for index in islice(order, start, None))
