"""Sentence vectors from a small quantised transformer."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from more_itertools import chunked

from classifier.pretrained import ENCODER_FILES, ModelUnavailableError

DIMENSIONS = 384
TOKENS = 30_522  # in its vocabulary
MAX_TOKENS = 256
STRETCH = 8  # tokens
OPENING = 16  # tokens, which count a little more: titles and first words often state the subject
STRETCH_BATCH = 100  # texts whose stretches are compared at once
THREADS = min(4, os.cpu_count() or 1)


class Encoder:
    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads, so that is imported here
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        tokenizer_file, model_file = (path / name for name in ENCODER_FILES)
        try:
            tokenizer = Tokenizer.from_file(tokenizer_file)
            self._session = onnxruntime.InferenceSession(model_file, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # neither library has a base class for its errors
            raise ModelUnavailableError(f"Cannot read {path}. Delete it and start again to fetch it.") from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
        self._tokenizer = tokenizer.compile()

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """With the start and end marks."""
        return [self._tokenizer.encode(text).ids for text in texts]

    def encode(self, texts: Sequence[str]) -> list[np.ndarray]:
        """For each text, rows of int8 directions: the whole text, then each stretch of it in its context.

        Texts go through one at a time: quantisation would make a vector depend on the rest of its batch.
        """
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(self._encode, self.tokenize(texts)))

    def each_token_alone(self) -> np.ndarray:
        """A row for each token of the vocabulary: its vector as a text of its own."""
        [(start, end)] = self.tokenize([""])
        return np.array([self._states([start, token, end]).mean(axis=0) for token in range(TOKENS)])

    def _states(self, tokens: list[int]) -> np.ndarray:
        ids = np.array([tokens], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, inputs)[0][0]

    def _encode(self, tokens: list[int]) -> np.ndarray:
        states = self._states(tokens)
        inner = states[1:-1] if len(states) > 2 else states  # without the start and end marks
        whole = states.mean(axis=0) + 0.25 * inner[:OPENING].mean(axis=0)
        stretches = np.add.reduceat(inner, np.arange(0, len(inner), STRETCH))
        return quantised(np.vstack([whole, stretches]))


def quantised(rows: np.ndarray) -> np.ndarray:
    scales = 127 / np.abs(rows).max(axis=1, keepdims=True)
    return np.rint(rows * scales).astype(np.int8)


def unit_vectors(rows: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    vectors = np.array(rows, dtype=np.float32).reshape(-1, DIMENSIONS)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def best_stretches(encoded: Sequence[np.ndarray], embeddings: np.ndarray) -> np.ndarray:
    """For each text and embedding, the cosine of the text's nearest stretch."""
    best = []
    for batch in chunked(encoded, STRETCH_BATCH):
        stretches = [rows[1:] for rows in batch]
        cosines = unit_vectors(np.vstack(stretches)) @ embeddings.T
        ends = np.cumsum([len(rows) for rows in stretches])
        best += [own.max(axis=0) for own in np.split(cosines, ends[:-1])]
    return np.array(best)
