"""The LSTMs' vocabularies: lower-cased words for English, sentencepiece pieces for Korean."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from engine.models.encoding import LONGEST_INPUT, Piece

SPECIALS = ("<unk>", "<s>", "</s>", "<mask>")
UNKNOWN, START, END, MASK = range(len(SPECIALS))
HANGUL_SYLLABLES = 11_172

_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|(?<=\w)'(?:s|t|re|ve|ll|d|m)\b|--+|\S")
# One character for one, so that offsets hold. The lower case of İ is two characters long.
_PLAIN = str.maketrans("`‘’“”İ\n\t▁", "'''\"\"I  _")


def plain(text: str) -> str:
    return text.translate(_PLAIN).lower()


def words_of(text: str) -> list[str]:
    return _WORD.findall(plain(text))


class _Specials:
    opening: tuple[int, ...] = (START,)
    closing: tuple[int, ...] = (END,)
    mask = MASK
    unknown: int | None = UNKNOWN
    limit = LONGEST_INPUT


class WordVocabulary(_Specials):
    FILE = "words.txt"

    def __init__(self, words: Sequence[str], unknown_kinds: int) -> None:
        """`unknown_kinds` is the number of distinct words of the corpus that were left out."""
        self.words = [*SPECIALS, *words]
        self.size = len(self.words)
        self.unknown_kinds = unknown_kinds
        # However small the corpus, there are at least as many unknown words as known ones.
        self.unknown_cost = math.log(max(unknown_kinds, self.size))
        self._ids = {word: index for index, word in enumerate(self.words)}

    def ids(self, text: str) -> list[int]:
        return [self._ids.get(word, UNKNOWN) for word in words_of(text)]

    def split(self, text: str) -> list[Piece]:
        return [
            Piece(self._ids.get(match[0], UNKNOWN), match.start(), match.end(), index)
            for index, match in enumerate(_WORD.finditer(plain(text)))
        ]

    def word_of(self, piece_id: int) -> str | None:
        return self.words[piece_id]

    def save(self, folder: Path) -> None:
        lines = [str(self.unknown_kinds), *self.words[len(SPECIALS) :]]
        (folder / self.FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")


class PieceVocabulary(_Specials):
    FILE = "pieces.model"
    unknown_cost = math.log(HANGUL_SYLLABLES)

    def __init__(self, model: bytes) -> None:
        self._model = model
        self._processor = SentencePieceProcessor(model_proto=model)
        self.size = self._processor.get_piece_size()

    def ids(self, text: str) -> list[int]:
        return self._processor.encode(plain(text))

    def split(self, text: str) -> list[Piece]:
        # Nothing is normalised, so the pieces spell the text, after one added space.
        pieces, start, word = [], -1, -1
        for piece in self._processor.encode_as_pieces(plain(text)):
            word += piece.startswith("▁") or not piece.isalnum()
            end = start + len(piece)
            pieces.append(Piece(self._processor.piece_to_id(piece), max(start, 0), end, word))
            start = end
        return pieces

    def word_of(self, piece_id: int) -> str | None:
        piece = self._processor.id_to_piece(piece_id)
        return piece[1:] if piece.startswith("▁") else None

    def save(self, folder: Path) -> None:
        (folder / self.FILE).write_bytes(self._model)


Vocabulary = WordVocabulary | PieceVocabulary


def load_vocabulary(folder: Path) -> Vocabulary:
    if (pieces := folder / PieceVocabulary.FILE).exists():
        return PieceVocabulary(pieces.read_bytes())
    unknown_kinds, *words = (folder / WordVocabulary.FILE).read_text(encoding="utf-8").split()
    return WordVocabulary(words, int(unknown_kinds))
