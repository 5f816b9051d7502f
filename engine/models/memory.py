"""Keep the process's memory quick to reuse, and bounded."""

import ctypes
import os
import platform

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -2, -3, -8

ALLOCATOR = {
    # Left alone, glibc returns each layer's scratch memory to the system, and fetching it again
    # takes a quarter of a forward pass.
    M_MMAP_THRESHOLD: 2**25,
    M_TOP_PAD: 2**26,
    M_TRIM_THRESHOLD: 2**28,
    # Threads compute in turn, so they can share that reserve.
    M_ARENA_MAX: 1,
}


def tune_allocator() -> None:
    if libc := _glibc():
        for setting, value in ALLOCATOR.items():
            libc.mallopt(setting, value)


def release_free_memory() -> None:
    if libc := _glibc():
        libc.malloc_trim(0)


def limit_kernel_caches() -> None:
    """oneDNN compiles a kernel for each shape of input, and by default keeps 1,024 a thread.

    It reads these limits at its first use.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "192")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "32")


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
