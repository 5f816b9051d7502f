"""Choose the device and the precision."""

import os

import torch

from engine.messages import ClozeError

PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def best_precision(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it; emulated, it is far slower than float32."""
    if name := os.environ.get("CLOZE_PRECISION"):
        if name not in PRECISIONS:
            raise ClozeError(f"CLOZE_PRECISION is '{name}', but must be float32 or bfloat16.")
        return PRECISIONS[name]
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32
