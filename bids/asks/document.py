"""One file, prepared once for all the rules that read it."""

from collections.abc import Iterator, Sequence

from bids.asks.parties import Parties
from bids.asks.text import Sentence, fold, sentences
from bids.asks.zones import find_zones
from documents.readers.blocks import Block


class Document:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.folded = [fold(block.text) for block in blocks]
        self.zones = find_zones(blocks)
        self.sentences = [sentences(index, block.text) for index, block in enumerate(blocks)]
        self.text = "\n".join(block.text for block in blocks)
        self.parties = Parties(self.text)

    def sentences_with(self, words: frozenset[str]) -> Iterator[Sentence]:
        """Yield the sentences that hold any of these words."""
        return (sentence for block in self.sentences for sentence in block if not words.isdisjoint(sentence.words))

    def heading(self, index: int) -> str:
        """Return the nearest heading above a block, folded."""
        return fold("".join(self.blocks[index].section[-1:]))
