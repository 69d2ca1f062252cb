"""The plain way to build the first paper's system, as the baseline for speed."""

from collections import Counter
from pathlib import Path
from typing import Any

import pdfplumber
import spacy
from whoosh import fields, query
from whoosh.filedb.filestore import FileStorage

from classifier import pretrained

NEIGHBOURS = 10
PARAGRAPH_GAP = 5  # points between lines


class PlainSystem:
    """Loading spaCy and indexing the labelled texts happen here, and are not timed."""

    def __init__(self, labelled: list[dict[str, Any]], folder: Path) -> None:
        self.nlp = spacy.load(pretrained.tagger_path(pretrained.default_folder()))
        schema = fields.Schema(content=fields.TEXT, topics=fields.STORED)
        self.index = FileStorage(str(folder)).create().create_index(schema)
        with self.index.writer() as writer:
            for row in labelled:
                writer.add_document(content=row["text"], topics=row["topics"])

    def analyse(self, path: Path) -> list[tuple[list[str], Counter[str]]]:
        """Each paragraph's noun phrases, and the votes of its nearest labelled texts."""
        results = []
        with self.index.searcher() as searcher:
            for doc in self.nlp.pipe(_paragraphs(path)):
                words = set(self.index.schema["content"].process_text(doc.text))
                hits = searcher.search(query.Or([query.Term("content", word) for word in words]), limit=NEIGHBOURS)
                votes = Counter(topic for hit in hits for topic in hit["topics"])
                results.append(([chunk.lemma_ for chunk in doc.noun_chunks], votes))
        return results


def _paragraphs(path: Path) -> list[str]:
    paragraphs: list[list[str]] = []
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            bottom = -PARAGRAPH_GAP - 1.0
            for word in page.extract_words():
                if word["top"] - bottom > PARAGRAPH_GAP:
                    paragraphs.append([])
                paragraphs[-1].append(word["text"])
                bottom = word["bottom"]
            page.close()
    return [" ".join(words) for words in paragraphs]
