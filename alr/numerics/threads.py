"""Blocks of array work on several threads, since NumPy alone spreads only matrix products."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from alr.progress import in_steps

Block = TypeVar("Block")
Result = TypeVar("Result")

_FEWEST_BLOCKS = 16  # fewer do not repay the start
_borrowing = Lock()  # a second borrower would take the first one's limit for the user's


def map_blocks(work: Callable[[Block], Result], blocks: Sequence[Block]) -> list[Result]:
    """Borrow the threads of BLAS, so that a worker or user who limits those limits these too."""
    if len(blocks) < _FEWEST_BLOCKS or not _borrowing.acquire(blocking=False):
        return [work(block) for block in blocks]
    try:
        blas = ThreadpoolController().select(user_api="blas")
        count = min((library.num_threads for library in blas.lib_controllers), default=1)
        with blas.limit(limits=1), ThreadPoolExecutor(count) as threads:
            return list(in_steps(threads.map(work, blocks), len(blocks)))
    finally:
        _borrowing.release()
