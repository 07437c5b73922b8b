"""The ways to fit hypotheses and choose batches, with one file for each family."""

# Learners that earlier releases pickled look their method up here.
from alr.multiview.methods.aligned import AlignedSVM
from alr.multiview.methods.base import Method
from alr.multiview.methods.hierarchical import A5, A6, A7
from alr.multiview.methods.margin import A2, A3
from alr.multiview.methods.programme import A4
from alr.multiview.methods.random_selection import A1

__all__ = ["A1", "A2", "A3", "A4", "A5", "A6", "A7", "AlignedSVM", "Method"]
