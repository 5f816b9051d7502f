"""Describe a model that is not in the catalogue: a checkpoint, an ensemble or a published model."""

from dataclasses import replace
from pathlib import Path

from engine.messages import ClozeError, Message
from engine.models.catalogue import MASKED, ONE_PASS, Base, Family, ModelSpec
from engine.models.checkpoint import CONFIG, FORMAT_KEY, Config, opening, read_config
from engine.models.hub import fetch_config


def describe(source: str) -> ModelSpec:
    """`source` is a folder, a hub id, or several LSTM folders joined by commas."""
    if "," in source and not Path(source).is_dir():
        return _ensemble(source)
    folder = Path(source).expanduser()
    if not folder.is_dir():
        return _published(source, Base(source), read_config(fetch_config(Base(source))))
    if not (folder / CONFIG).exists():
        raise ClozeError(f"The folder '{source}' holds no model: it has no {CONFIG}.")
    config = read_config(folder)
    if FORMAT_KEY not in config:
        return _published(source, Base(str(folder)), config)
    with opening(folder):
        return _trained(source, folder, config)


def _ensemble(source: str) -> ModelSpec:
    members = [describe(part.strip()) for part in source.split(",")]
    if any(member.family != "rnn" for member in members):
        raise ClozeError(f"Only LSTMs can form an ensemble, and '{source}' names another model.")
    about = Message(f"Mean loss of {len(members)} LSTMs", f"LSTM {len(members)}개의 평균 손실")
    folders = tuple(member.folders[0] for member in members)
    return replace(members[0], name=source, about=about, folders=folders)


def _trained(name: str, folder: Path, config: Config) -> ModelSpec:
    family, languages = config["family"], tuple(config["languages"])
    if family == "rnn":
        strategies = MASKED if config["shape"]["direction"] == "masked" else ONE_PASS
        about = Message("An LSTM from a folder", "폴더에서 불러온 LSTM")
        return ModelSpec(name, about, family, languages, strategies, (folder,))
    # A model that was tuned in all its weights is its own base.
    base = Base(**config["base"]) if config["base"] else Base(str(folder / "base"))
    about = Message("A fine-tuned model from a folder", "폴더에서 불러온 미세 조정 모델")
    return ModelSpec(name, about, family, languages, tuple(config["strategies"]), (folder,), base)


def _published(name: str, base: Base, config: Config) -> ModelSpec:
    family = _family(name, config)
    about = Message(f"A {family} model, as published", "공개된 그대로의 모델")
    strategies = MASKED if family == "masked" else ONE_PASS
    return ModelSpec(name, about, family, ("en", "ko"), strategies, base=base)


def _family(name: str, config: Config) -> Family:
    from transformers.models.auto import modeling_auto  # slow to import

    kind = config.get("model_type")
    if not config.get("is_encoder_decoder"):
        if kind in modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES and not config.get("is_decoder"):
            return "masked"
        if kind in modeling_auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES:
            return "causal"
    raise ClozeError(f"'{name}' is a {kind} model, which is neither masked nor causal.")
