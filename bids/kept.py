"""What this process has worked out for the bids that it met last. It is in memory only.

Nothing here needs to be told of a change, since a `Memo` gives a result only for the inputs that it was made from.
Things are dropped so that they take no room, and so that nothing which was erased lingers.
"""

import threading
from dataclasses import dataclass, field

from annotations.learning import erasure
from bids.models import Bid
from firm import held
from matching.index import Indexer
from matching.memo import Memo
from matching.report import Stages

MOST_CHARACTERS = 1_500_000  # of all those bids' files. Each takes some 40 bytes here
LEAST_CHARACTERS = 75_000  # that a bid counts for


@dataclass
class Kept:
    stages: Stages
    lock: threading.Lock = field(default_factory=threading.Lock)  # so that those who ask at once share one report
    files: Memo = field(default_factory=Memo)
    report: Memo = field(default_factory=Memo)
    characters: int = LEAST_CHARACTERS


class Shelf:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_bid: dict[int, Kept] = {}  # the longest unused first
        self._indexer = Indexer()
        self._erasures = 0
        self._firm: object = None

    def of(self, bid: Bid) -> Kept:
        erasures = erasure.count()  # of every deletion of files, in whichever process
        with self._lock:
            if erasures != self._erasures:
                self._by_bid, self._erasures = {}, erasures
            kept = self._by_bid.pop(bid.pk, None)
            self._by_bid[bid.pk] = kept or Kept(Stages(self._indexer))
            return self._by_bid[bid.pk]

    def weigh(self, kept: Kept, characters: int) -> None:
        """Make room for a bid with files of this length. The last bid stays, however long."""
        with self._lock:
            kept.characters = max(characters, LEAST_CHARACTERS)
            while len(self._by_bid) > 1 and sum(one.characters for one in self._by_bid.values()) > MOST_CHARACTERS:
                del self._by_bid[next(iter(self._by_bid))]

    def follow(self, firm: object) -> None:
        """Drop every match with a firm other than this, or each bid might hold a firm of its own."""
        with self._lock:
            if firm != self._firm:
                self._firm = firm
                for kept in self._by_bid.values():
                    kept.stages.of_match.clear()
                    kept.report.clear()

    def empty(self) -> None:
        """With the firm. Other processes drop what was erased when they next need a report."""
        with self._lock:
            self._by_bid, self._indexer = {}, Indexer()
        held.forget()

    def drop(self, bid_id: int) -> None:
        with self._lock:
            self._by_bid.pop(bid_id, None)


shelf = Shelf()
