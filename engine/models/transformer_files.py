"""Load a transformer's scorer: a published base, and the adapters of a checkpoint on top."""

from pathlib import Path
from weakref import WeakValueDictionary

from safetensors.torch import load_file
from torch import nn

from engine.messages import ClozeError
from engine.models.adapters import Switchboard
from engine.models.catalogue import ModelSpec
from engine.models.checkpoint import opening, read_verified_config
from engine.models.head import HEAD_WEIGHTS, HeadInput, HeadScorer
from engine.models.scorer import Scorer
from engine.models.token_scorer import TokenScorer
from engine.models.transformer import Transformer

TOKENS, HEAD = "tokens", "head"  # a checkpoint's subfolders, one for each adapter

_bases: WeakValueDictionary[tuple[Path, bool], Switchboard] = WeakValueDictionary()


def load_transformer_scorer(spec: ModelSpec, base_folder: Path) -> Scorer:
    """Call this from one thread at a time, as the solver does."""
    folder = spec.folders[0] if spec.folders else None
    config = read_verified_config(folder) if folder else {}
    key = (base_folder.resolve(), spec.family == "causal")
    board = _bases.get(key) or Switchboard(Transformer(key[0], causal=key[1]))
    _bases[key] = board
    if folder is None or HEAD not in config:
        return _token_scorer(spec, board, folder)
    tokens = _token_scorer(spec, board, folder) if "blank" in spec.strategies else None
    with opening(folder):
        linear = nn.Linear(board.base.model.config.hidden_size, 1, device=board.base.device)
        linear.load_state_dict(load_file(folder / HEAD / HEAD_WEIGHTS))
        body, layout = board.attach(folder / HEAD), HeadInput(**config[HEAD])
    return HeadScorer(board.base.encoder, body, linear, layout, tokens)


def _token_scorer(spec: ModelSpec, board: Switchboard, folder: Path | None) -> TokenScorer:
    network = board.attach(folder / TOKENS if folder else None)
    if board.base.missing and not network.is_tuned:
        raise ClozeError(
            f"{spec.name} was published without the layers that predict words; "
            "restore them with `cloze finetune --objective mask`.",
            f"{spec.name}에는 단어를 예측하는 층이 없습니다. "
            "`cloze finetune --objective mask`로 복원하세요.",
        )
    return TokenScorer(board.base.encoder, board.base.plan, network)
