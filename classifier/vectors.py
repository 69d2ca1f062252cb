"""Small operations on sparse term matrices."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
from scipy import sparse


def count_matrix(rows: Sequence[Sequence[str]]) -> tuple[sparse.csr_array, list[str]]:
    """How often each row holds each term, and the terms in column order."""
    columns: dict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(columns.__getitem__, chain.from_iterable(rows)), dtype=np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    counts = sparse.csr_array((np.ones(len(indices), np.float32), indices, starts), shape=(len(rows), len(columns)))
    counts.sum_duplicates()
    return counts, list(columns)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.maximum(np.sqrt((matrix * matrix).sum(axis=1)), 1e-12)
    data = matrix.data / np.repeat(lengths, np.diff(matrix.indptr))
    return sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)
