"""Blocks of work on the threads of BLAS."""

import threading

import numpy as np  # noqa: F401 (it loads a BLAS)
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from alr.numerics.threads import map_blocks


def blas_threads():
    return {one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"}


@pytest.mark.skipif(not blas_threads(), reason="this BLAS cannot be limited")
@pytest.mark.parametrize("count", [1, 2])
def test_blocks_keep_their_order_and_the_limit_on_threads(count):
    together = threading.Barrier(count, timeout=60)

    def work(block):
        together.wait()
        return block, threading.get_ident(), *blas_threads()

    with threadpool_limits(count):
        blocks, threads, limits = zip(*map_blocks(work, range(20)), strict=True)
        assert blas_threads() == {count}
    assert blocks == tuple(range(20)) and len(set(threads)) == count and set(limits) == {1}


@pytest.mark.skipif(not blas_threads(), reason="this BLAS cannot be limited")
def test_calls_that_overlap_leave_the_limit_as_it_was():
    first_began, second_began, first_ended = (threading.Event() for _ in range(3))

    def first():
        map_blocks(lambda _: (first_began.set(), second_began.wait(60)), range(20))
        first_ended.set()

    with threadpool_limits(2):
        threading.Thread(target=first).start()
        first_began.wait(60)
        map_blocks(lambda _: (second_began.set(), first_ended.wait(60)), range(20))
        assert blas_threads() == {2}
