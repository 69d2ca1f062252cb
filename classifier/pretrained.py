"""Fetches the pretrained models, once. Nothing else in the classifier touches the network."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

TAGGER = "en_core_web_sm"
TAGGER_VERSION = "3.8.0"
ENCODER = "Xenova/all-MiniLM-L6-v2"
ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
ENCODER_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
DOWNLOAD_SECONDS = 600


class ModelUnavailableError(Exception):
    """A pretrained model is missing or unreadable, or could not be downloaded."""


def default_folder() -> Path:
    return Path(os.environ.get("RFPREVIEW_MODELS_DIR") or user_cache_path("rfpreview")).expanduser()


def encoder_path(folder: Path) -> Path:
    return folder / "all-MiniLM-L6-v2"


def tagger_path(folder: Path) -> Path:
    """The installed spaCy model if there is one, else the place of our own copy."""
    installed = importlib.util.find_spec(TAGGER)
    if installed and installed.origin:
        for config in Path(installed.origin).parent.glob("*/config.cfg"):
            return config.parent
    return folder / f"{TAGGER}-{TAGGER_VERSION}"


def fetch(folder: Path, *, encoder: bool = True) -> None:
    """Download whichever models `folder` lacks."""
    _provide(tagger_path(folder), ("config.cfg", "tok2vec/model"), _download_tagger)
    if encoder:
        _provide(encoder_path(folder), ENCODER_FILES, _download_encoder)


def _provide(target: Path, files: tuple[str, ...], download: Callable[[Path], Path]) -> None:
    def complete() -> bool:
        return all((target / name).is_file() for name in files)

    if complete():
        return
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / "download.lock"):
            if complete():  # another process fetched it while we waited
                return
            print(f"Downloading the language model {target.name} (once) ...", file=sys.stderr, flush=True)
            with tempfile.TemporaryDirectory(dir=target.parent, prefix="download-") as scratch:
                downloaded = download(Path(scratch))
                shutil.rmtree(target, ignore_errors=True)
                downloaded.rename(target)
    except OSError as error:
        raise ModelUnavailableError(
            f"Could not put the language model {target.name} in {target.parent}: {error}\n"
            "Check the connection and the folder, or copy the models folder from another machine "
            "and name it in RFPREVIEW_MODELS_DIR."
        ) from error


def _download_tagger(scratch: Path) -> Path:
    name = f"{TAGGER}-{TAGGER_VERSION}"
    spacy = [sys.executable, "-m", "spacy", "download", name, "--direct", "--no-deps", "--target"]
    conda = ["micromamba", "create", "-y", "--no-deps", "--override-channels", "-c", "conda-forge"]
    sources = {"spaCy": spacy, "conda-forge": [*conda, f"spacy-model-{TAGGER}={TAGGER_VERSION}", "-p"]}
    failures = []
    for source, command in sources.items():
        print(f"  from {source} ...", file=sys.stderr, flush=True)
        failure = _run([*command, str(scratch / source)])
        if not failure and (config := next((scratch / source).rglob("config.cfg"), None)):
            return config.parent
        failures.append(f"{source}: {failure or 'the download holds no model'}")
    raise OSError("; ".join(failures))


def _run(command: list[str]) -> str:
    """Why the command failed, or nothing."""
    environment = {"PIP_RETRIES": "1", **os.environ}  # so that a blocked host fails in seconds
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=DOWNLOAD_SECONDS, env=environment)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    lines = (done.stderr or done.stdout).strip().splitlines() or ["it failed"]
    return lines[-1][:300] if done.returncode else ""


def _download_encoder(scratch: Path) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    try:
        for name in ENCODER_FILES:
            hf_hub_download(ENCODER, name, revision=ENCODER_REVISION, local_dir=scratch / "encoder")
    except Exception as error:  # the hub client passes on its transport's own errors
        raise OSError(f"Hugging Face: {error}") from error
    return scratch / "encoder"
