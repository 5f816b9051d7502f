"""The models that ship with Cloze Lab. Listing them loads nothing."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from engine.messages import Language, Message
from engine.resources import CHECKPOINTS

Family = Literal["rnn", "masked", "causal", "combined"]

# A model's first strategy is its default.
ONE_PASS = ("full", "blank", "partial")
MASKED = ("blank", "full", "partial", "blank-joint")


@dataclass(frozen=True)
class Base:
    """Published weights: a repository on the Hugging Face hub, or a folder."""

    source: str
    revision: str | None = None
    megabytes: int | None = None


@dataclass(frozen=True)
class ModelSpec:
    name: str
    about: Message
    family: Family
    languages: tuple[Language, ...]
    strategies: tuple[str, ...]
    folders: tuple[Path, ...] = ()  # what we trained; several LSTM folders make an ensemble
    base: Base | None = None


def _lstm(name: str, language: Language, english: str, korean: str) -> ModelSpec:
    strategies = MASKED if name == "rnn-masked" else ONE_PASS
    about = Message(english, korean)
    return ModelSpec(name, about, "rnn", (language,), strategies, (CHECKPOINTS / name,))


def _untuned(spec: ModelSpec) -> ModelSpec:
    about = Message(f"{spec.name} as published, before fine-tuning", f"미세 조정 전의 {spec.name}")
    return replace(spec, name=f"{spec.name}-untuned", about=about, strategies=MASKED, folders=())


_MODERNBERT = ModelSpec(
    "modernbert",
    Message("ModernBERT-large, fine-tuned", "미세 조정한 ModernBERT-large"),
    "masked",
    ("en",),
    MASKED,
    (),
    Base("answerdotai/ModernBERT-large", "45bb4654a4d5aaff24dd11d4781fa46d39bf8c13", 1586),
)
_XLM_R = ModelSpec(
    "xlm-r",
    Message("XLM-R base, fine-tuned for Korean", "한국어에 맞게 미세 조정한 XLM-R base"),
    "masked",
    ("ko",),
    MASKED,
    (),
    Base("FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", 1125),
)

CATALOGUE = {
    spec.name: spec
    for spec in (
        _lstm("rnn-uni", "en", "Word LSTM, left to right", "왼쪽부터 읽는 단어 LSTM"),
        _lstm("rnn-bi", "en", "Word LSTM, both directions", "양방향 단어 LSTM"),
        _lstm("rnn-masked", "en", "Word LSTM, trained with masks", "마스크로 학습한 단어 LSTM"),
        _lstm("rnn-uni-ko", "ko", "Korean LSTM, left to right", "왼쪽부터 읽는 한국어 LSTM"),
        _lstm("rnn-bi-ko", "ko", "Korean LSTM, both directions", "양방향 한국어 LSTM"),
        _MODERNBERT,
        _untuned(_MODERNBERT),
        _XLM_R,
        _untuned(_XLM_R),
        ModelSpec(
            "bert-base",
            Message("BERT base, uncased, as published", "공개된 그대로의 BERT base"),
            "masked",
            ("en",),
            MASKED,
            base=Base("google-bert/bert-base-uncased", None, 441),
        ),
        ModelSpec(
            "mbert",
            Message("Multilingual BERT, as published", "공개된 그대로의 다국어 BERT"),
            "masked",
            ("en", "ko"),
            MASKED,
            base=Base("google-bert/bert-base-multilingual-cased", None, 717),
        ),
        ModelSpec(
            "gpt2",
            Message("GPT-2 small, as published", "공개된 그대로의 GPT-2 small"),
            "causal",
            ("en",),
            ONE_PASS,
            base=Base("openai-community/gpt2", None, 551),
        ),
        ModelSpec(
            "combined",
            Message("One answer, with a calibrated confidence", "신뢰도를 보정한 종합 답"),
            "combined",
            ("en", "ko"),
            ("combined",),
            (CHECKPOINTS / "combined",),
        ),
    )
}

# Fastest first.
LINE_UP: dict[Language, tuple[str, ...]] = {
    "en": ("rnn-uni", "rnn-bi", "modernbert", "combined"),
    "ko": ("rnn-uni-ko", "rnn-bi-ko", "xlm-r", "combined"),
}
