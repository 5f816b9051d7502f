"""Choose the device and the precision, and make ready to compute on them."""

import ctypes
import os
import platform

import torch

from engine.messages import ClozeError

PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}
M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_THRESHOLD = -1, -2, -3  # from glibc's malloc.h


def tune_allocator() -> None:
    """Give back the memory that loading has freed, and from now on keep some for reuse.

    Left alone, glibc returns each layer's scratch memory to the system, and fetching it again
    takes a quarter of a forward pass.
    """
    if platform.libc_ver()[0] == "glibc":
        sizes = {M_MMAP_THRESHOLD: 2**25, M_TOP_PAD: 2**26, M_TRIM_THRESHOLD: 2**28}
        for setting, size in sizes.items():
            ctypes.CDLL(None).mallopt(setting, size)
        ctypes.CDLL(None).malloc_trim(0)


def limit_kernel_caches() -> None:
    """oneDNN compiles a kernel for each shape of input, and by default keeps 1,024 a thread.

    It reads these limits at its first use.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "192")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "32")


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
