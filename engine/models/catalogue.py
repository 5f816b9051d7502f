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


_BERT_WWM = ModelSpec(
    "bert-wwm",
    Message("BERT-large-wwm, fine-tuned", "미세 조정한 BERT-large-wwm"),
    "masked",
    ("en",),
    ("head", *MASKED),
    (CHECKPOINTS / "bert-wwm",),
    Base(
        "google-bert/bert-large-uncased-whole-word-masking-finetuned-squad",
        "979de3ccf2f366b17c326254262eff51aec29d62",
        1342,
    ),
)
_MODERNBERT = ModelSpec(
    "modernbert",
    Message("ModernBERT-large, fine-tuned", "미세 조정한 ModernBERT-large"),
    "masked",
    ("en",),
    MASKED,
    (CHECKPOINTS / "modernbert",),
    Base("answerdotai/ModernBERT-large", "45bb4654a4d5aaff24dd11d4781fa46d39bf8c13", 1586),
)
_XLM_R = ModelSpec(
    "xlm-r",
    Message("XLM-R base, fine-tuned", "미세 조정한 XLM-R base"),
    "masked",
    ("ko",),
    (*MASKED, "head"),
    (CHECKPOINTS / "xlm-r",),
    Base("FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", 1125),
)
_XLM_R_LARGE = ModelSpec(
    "xlm-r-large",
    Message("XLM-R large, fine-tuned", "미세 조정한 XLM-R large"),
    "masked",
    ("ko",),
    ("head",),
    (CHECKPOINTS / "xlm-r-large",),
    Base("FacebookAI/xlm-roberta-large", "c23d21b0620b635a76227c604d44e43a9f0ee389", 2254),
)

CATALOGUE = {
    spec.name: spec
    for spec in (
        _lstm("rnn-uni", "en", "Word LSTM, left to right", "왼쪽부터 읽는 단어 LSTM"),
        _lstm("rnn-bi", "en", "Word LSTM, both directions", "양방향 단어 LSTM"),
        _lstm("rnn-masked", "en", "Word LSTM, trained with masks", "마스크로 학습한 단어 LSTM"),
        replace(
            _lstm("rnn-ensemble", "en", "Three seeds of rnn-bi", "시드가 다른 rnn-bi 세 개"),
            folders=tuple(CHECKPOINTS / name for name in ("rnn-bi", "rnn-bi-2", "rnn-bi-3")),
        ),
        _lstm("rnn-uni-ko", "ko", "Korean LSTM, left to right", "왼쪽부터 읽는 한국어 LSTM"),
        _lstm("rnn-bi-ko", "ko", "Korean LSTM, both directions", "양방향 한국어 LSTM"),
        _BERT_WWM,
        _MODERNBERT,
        _untuned(_MODERNBERT),
        _XLM_R,
        _untuned(_XLM_R),
        _XLM_R_LARGE,
        _untuned(_XLM_R_LARGE),
        ModelSpec(
            "bert-base",
            Message("BERT base, uncased, as published", "공개된 그대로의 BERT base"),
            "masked",
            ("en",),
            MASKED,
            base=Base(
                "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594", 441
            ),
        ),
        ModelSpec(
            "mbert",
            Message("Multilingual BERT, as published", "공개된 그대로의 다국어 BERT"),
            "masked",
            ("en", "ko"),
            MASKED,
            base=Base(
                "google-bert/bert-base-multilingual-cased",
                "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
                717,
            ),
        ),
        ModelSpec(
            "gpt2",
            Message("GPT-2 small, as published", "공개된 그대로의 GPT-2 small"),
            "causal",
            ("en",),
            ONE_PASS,
            base=Base("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e", 551),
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

# Weakest first.
LINE_UP: dict[Language, tuple[str, ...]] = {
    "en": ("rnn-uni", "rnn-bi", "bert-wwm", "modernbert", "combined"),
    "ko": ("rnn-uni-ko", "rnn-bi-ko", "xlm-r", "xlm-r-large", "combined"),
}
