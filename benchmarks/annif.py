"""The ensemble beside Annif: suggesting for a long RFP, and F1, retraining and suggesting on the corpora.

Then how training grows to 50,000 paragraphs, and how soon a model of 20,000 topics answers.

Annif runs in an environment of its own: the one that RFPREVIEW_ANNIF_VENV names, or else one that is built once.
"""

import json
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.accuracy import CORPORA, open_resources, print_row
from benchmarks.settings import set_up_django
from classifier import methods, pretrained
from classifier.evaluation import compare
from classifier.evaluation.corpus import Corpus, read_corpus
from classifier.resources import Resources
from classifier.text.encoder import quantised
from classifier.text.vectors import numbered
from classifier.types import Example, Genre, Passage, Topic
from documents.readers import read
from solicitation.training.samples import sample_folders

T = TypeVar("T")

REQUIREMENT = "annif[omikuji]==1.5.0"
RFP = "rfps/us-dla-jets2-it-services-rfp.pdf"
RETRAINED = 950
GROWTH = (6_250, 12_500, 25_000, 50_000)
GROWTH_TOPICS = 2_000
LARGE_VOCABULARY = 20_000
ITS_LABELS = 100


def run(samples: Path) -> None:
    long_rfp(samples)
    side_by_side(samples)
    growth(samples)
    large_vocabulary(samples)


def long_rfp(samples: Path) -> None:
    """Annif has the same topics and labels. It cannot start without labels, so it has some in the first row too."""
    set_up_django()
    from annotations.learning.examples import passages_of  # these need Django to be set up
    from annotations.topics import starter

    blocks = read(samples / RFP, RFP).blocks
    shown = {place: block for place, block in enumerate(blocks) if not block.is_only_shown}
    passages = list(passages_of(shown, "rfp").values())
    unlabelled = [Example(0, passage, frozenset()) for passage in passages]

    def measure(label: str, topics: Sequence[Topic], examples: Sequence[Example], theirs: dict[str, float]) -> None:
        ours = _in_fresh_process(_suggest_for_rfp, topics, examples, passages)
        print_row(label, _beside(ours, theirs) + _beside(theirs, theirs)[:1])

    print_row(f"{len(passages):,} paragraphs of an RFP", ["suggest", "times as fast", "Annif"])
    topics = starter.topics()
    examples = _of_solicitations(samples, topics)
    annif = _run_annif(topics, train=examples, rfp=unlabelled)["suggesting"]
    measure("no labels", topics, [], annif)
    measure(f"{RETRAINED} of other solicitations", topics, examples, annif)
    topics, examples = _with_imported(topics, read_corpus(samples / "corpora/inspec"))
    annif = _run_annif(topics, train=examples, rfp=unlabelled)["suggesting"]
    measure(f"{RETRAINED} abstracts, own topics", topics, examples, annif)


def _of_solicitations(samples: Path, topics: Sequence[Topic]) -> list[Example]:
    ids = {topic.name: topic.id for topic in topics}
    examples: list[Example] = []
    for group, folder in enumerate(sample_folders(samples)):
        for paragraph in map(json.loads, (folder / "paragraphs.jsonl").read_bytes().splitlines()):
            if "topics" in paragraph:
                carried = frozenset(ids[name] for name in paragraph["topics"])
                examples.append(Example(len(examples), Passage(paragraph["text"], genre=Genre.RFP), carried, group))
    return random.Random(0).sample(examples, RETRAINED)


def _with_imported(topics: Sequence[Topic], corpus: Corpus) -> tuple[list[Topic], list[Example]]:
    """The topics and examples of an installation that has imported a corpus's labels."""
    first = max(topic.id for topic in topics) + 1
    added = [Topic(first + topic.id, topic.name) for topic in corpus.topics]
    examples = [
        replace(one, passage=replace(one.passage, genre=Genre.RFP), topics=frozenset(first + n for n in one.topics))
        for one in corpus.train[:RETRAINED]
    ]
    return [*topics, *added], examples


def _suggest_for_rfp(topics: Sequence[Topic], examples: Sequence[Example], passages: list[Passage]) -> dict[str, float]:
    resources = open_resources()
    model = methods.train("ensemble", topics, examples, resources)
    resources.warm()
    model.suggest([Passage("Warming up.", genre=Genre.EXPERIENCE)], topics)
    resources.forget(passage.text for passage in passages)
    return _timed(lambda: model.suggest(passages, topics))[1]


def _in_fresh_process(work: Callable[..., T], *arguments: Any) -> T:
    """Which has met no word yet, and has a peak of memory of its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(work, *arguments).result()


def _beside(spent: dict[str, float], theirs: dict[str, float]) -> list[str]:
    """Seconds, and times as fast; each with the same for CPU time in brackets."""
    return [
        f"{spent['wall']:.2f} ({spent['cpu']:.2f})",
        f"{theirs['wall'] / spent['wall']:.1f} ({theirs['cpu'] / spent['cpu']:.1f})",
    ]


def side_by_side(samples: Path) -> None:
    print_row("Seconds (CPU seconds)", ["test F1", f"retrain {RETRAINED}", "times as fast", "suggest", "times as fast"])
    for name in CORPORA:
        corpus = read_corpus(samples / "corpora" / name)
        timed = corpus.sample(limit=RETRAINED)
        annif = _run_annif(corpus.topics, train=corpus.train, valid=corpus.valid, test=corpus.test, timed=timed)
        ours = {"ensemble": _run_ours(corpus, True), "no encoder": _run_ours(corpus, False)}
        for label, result in {"Annif": annif, **ours}.items():
            cells = [f"{compare(result['chosen'], [example.topics for example in corpus.test]).f1:.3f}"]
            for step in ("training", "suggesting"):
                cells += _beside(result[step], annif[step])
            print_row(f"{name}, {label}", cells)


def _timed(work: Callable[[], Any]) -> tuple[Any, dict[str, float]]:
    wall, cpu = time.perf_counter(), time.process_time()
    return work(), {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}


def _run_ours(corpus: Corpus, encoder: bool) -> dict[str, Any]:
    """Retraining finds its paragraphs in the cache; suggesting meets new ones, with the model loaded."""
    resources = open_resources(encoder=encoder)
    model = methods.train("ensemble", corpus.topics, corpus.sample(), resources)
    _, training = _timed(lambda: methods.train("ensemble", corpus.topics, corpus.sample(limit=RETRAINED), resources))
    model.suggest([example.passage for example in corpus.valid[:10]], corpus.topics)
    passages = [example.passage for example in corpus.test]
    resources.forget(passage.text for passage in passages)
    suggested, suggesting = _timed(lambda: model.suggest(passages, corpus.topics, keep_best=True))
    chosen = [[suggestion.topic for suggestion in row if suggestion.chosen] for row in suggested]
    return {"chosen": chosen, "training": training, "suggesting": suggesting}


def _run_annif(topics: Sequence[Topic], **parts: Sequence[Example]) -> dict[str, Any]:
    number_of = numbered([topic.id for topic in topics])

    def rows(examples: Sequence[Example]) -> list[dict[str, Any]]:
        return [
            {"text": one.passage.text, "topics": sorted(map(number_of.__getitem__, one.topics))} for one in examples
        ]

    job = {"topics": [topic.name for topic in topics], **{name: rows(part) for name, part in parts.items()}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(json.dumps(job))
        # -I keeps this folder off the path, where this module would hide Annif.
        command = [_annif_python(), "-I", Path(__file__).resolve().with_name("annif_peer.py"), "job.json", "out.json"]
        its_defaults = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
        done = subprocess.run(list(map(str, command)), cwd=folder, env=its_defaults, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"Annif failed:\n{done.stderr[-2000:]}")
        return json.loads(Path(folder, "out.json").read_text())


def _annif_python() -> Path:
    named = os.environ.get("RFPREVIEW_ANNIF_VENV")
    folder = Path(named).absolute() if named else pretrained.default_folder() / "annif-venv"
    if not (folder / "bin/annif").exists():
        print(f"Installing {REQUIREMENT} in {folder} ...", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", REQUIREMENT], check=True)
    return folder / "bin/python"


def growth(samples: Path, sizes: Sequence[int] = GROWTH) -> None:
    print_row(f"Training, {GROWTH_TOPICS} topics", ["seconds", "CPU seconds", "CPU ms each", "peak MB"])
    for size in sizes:
        spent, megabytes = _in_fresh_process(_train_on_many, samples, size)
        cells = [f"{spent['wall']:.0f}", f"{spent['cpu']:.0f}", f"{spent['cpu'] / size * 1000:.1f}", str(megabytes)]
        print_row(f"{size:,} paragraphs", cells)


class _AlreadyAnalysed(Resources):
    """Answers for a made-up paragraph with the vectors and phrases of the real one that it begins with."""

    def encoded(self, texts: Sequence[str]) -> list[Any]:
        return [rows.copy() for rows in super().encoded([text.partition("\t")[0] for text in texts])]

    def tagged(self, texts: Sequence[str]) -> list[Any]:
        return super().tagged([text.partition("\t")[0] for text in texts])


def _train_on_many(samples: Path, size: int) -> tuple[dict[str, float], int]:
    """Made-up paragraphs: a real one and twenty random words, with its topics split ten ways."""
    corpus, draw = read_corpus(samples / "corpora/inspec"), random.Random(0)
    words, known = _words(corpus), len(corpus.topics)
    topics = _made_up_topics(corpus, GROWTH_TOPICS, draw)
    examples = []
    for number, real in enumerate(draw.choices(corpus.train, k=size)):
        passage = Passage(f"{real.passage.text}\t{' '.join(draw.choices(words, k=20))}")
        carried = frozenset(draw.randrange(topic, GROWTH_TOPICS, known) for topic in real.topics)
        examples.append(Example(number, passage, carried, group=number // 100))
    resources = open_resources(_AlreadyAnalysed)
    methods.train("ensemble", topics, corpus.train, resources)  # fills the cache
    _, spent = _timed(lambda: methods.train("ensemble", topics, examples, resources))
    return spent, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def _words(corpus: Corpus) -> list[str]:
    return sorted({word for example in corpus.train for word in example.passage.text.split() if word.isalpha()})


def _made_up_topics(corpus: Corpus, count: int, draw: random.Random) -> list[Topic]:
    """The corpus's own, over and over, each after a random word."""
    words, known = _words(corpus), len(corpus.topics)
    return [Topic(n, f"{draw.choice(words)} {corpus.topics[n % known].name}") for n in range(count)]


def large_vocabulary(samples: Path) -> None:
    corpus = read_corpus(samples / "corpora/inspec")
    topics = _made_up_topics(corpus, LARGE_VOCABULARY, random.Random(0))
    with tempfile.TemporaryDirectory() as folder:
        methods.train("ensemble", topics, corpus.train[:ITS_LABELS], open_resources(_Drafting)).save(Path(folder))
        first, again = _in_fresh_process(_first_answers, Path(folder), topics, corpus.valid[0].passage.text)
    print_row(f"{LARGE_VOCABULARY:,} topics, CPU seconds", ["new process", "next model"])
    print_row("Load a model and suggest", [f"{first:.1f}", f"{again:.1f}"])


class _Drafting(Resources):
    """Spares the minutes in which so many names are encoded, once and for all."""

    def encoded(self, texts: Sequence[str]) -> list[Any]:
        return [quantised(rows) for rows in self.drafted(texts)]


def _first_answers(folder: Path, topics: Sequence[Topic], text: str) -> list[float]:
    """Without the cache on disk, as the classify endpoint has it."""
    resources = Resources(pretrained.default_folder())
    passages = [Passage(text, genre=Genre.RFP)]
    return [_timed(lambda: methods.load(folder, resources).suggest(passages, topics))[1]["cpu"] for _ in range(2)]
