"""Optional vectors for files and questions, from a small sentence model run by ONNX Runtime."""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Padding, Tokenizer, Truncation

from ...common.errors import ConfigError
from ...common.text import one_line, well_formed
from . import edges, listing, words
from .indexing import Progress
from .store import File, Store

_MODEL_FILES = ("tokenizer.json", "onnx/model.onnx")
_TOKENS = 128
_BATCH = 16


class Model:
    def __init__(self, name: str) -> None:
        options = onnxruntime.SessionOptions()  # by default its idle threads keep a core busy
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            tokenizer, weights = (_find(name, file) for file in _MODEL_FILES)
            self._tokenizer = Tokenizer.from_file(tokenizer).compile()
            self._session = onnxruntime.InferenceSession(
                weights, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # three libraries, none with a base class of its own
            raise ConfigError(
                f"Cannot load the model {name!r}: {one_line(str(error), 200).rstrip('.')}",
                remedy=f"Name a Hugging Face model or a folder with {' and '.join(_MODEL_FILES)}, "
                "or run `beekeep owners index --no-embeddings`",
            ) from None

    def embed(self, texts: list[str]) -> list[bytes]:
        """Return each text's mean token vector, at unit length."""
        clean, cut = [well_formed(text) for text in texts], Truncation(_TOKENS)
        encoded = self._tokenizer.encode_batch(clean, padding=Padding(), truncation=cut)
        ids = np.array([each.ids for each in encoded], np.int64)
        mask = np.array([each.attention_mask for each in encoded], np.int64)
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        inputs = {wanted.name: offered[wanted.name] for wanted in self._session.get_inputs()}
        sums = (self._session.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
        units = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return [unit.astype(np.float32).tobytes() for unit in units]


load = cache(Model)


def update(store: Store, root: Path, model: str, progress: Progress) -> None:
    query = "SELECT path FROM files WHERE tokens AND id NOT IN (SELECT file FROM vectors)"
    files = list(store.files_at(path for (path,) in store.rows(query)).values())
    for start in range(0, len(files), _BATCH):
        batch = files[start : start + _BATCH]
        vectors = load(model).embed([_gist(store, root, file) for file in batch])
        rows = [(file.id, vector) for file, vector in zip(batch, vectors, strict=True)]
        store.db.executemany("INSERT INTO vectors VALUES (?, ?)", rows)
        store.db.commit()
        progress("Embedding files", start + len(batch), len(files))


def similarities(store: Store, model: str, text: str) -> dict[str, float]:
    """Return the cosine between a text and each file."""
    rows = store.rows("SELECT path, vector FROM vectors JOIN files ON id = file")
    asked = np.frombuffer(load(model).embed([text])[0], np.float32)
    matrix = np.frombuffer(b"".join(row[1] for row in rows), np.float32).reshape(-1, len(asked))
    return dict(zip((row[0] for row in rows), (matrix @ asked).tolist(), strict=True))


def bands(store: Store, files: list[File]) -> set[str]:
    """Hash the files' mean vector so that similar ones share hashes, with no pair compared."""
    query = "SELECT vector FROM vectors WHERE file IN (SELECT value FROM json_each(?))"
    vectors = [
        np.frombuffer(row[0], np.float32) for row in store.rows(query, [f.id for f in files])
    ]
    signs = np.packbits(np.sum(vectors, axis=0) > 0).tolist() if vectors else []
    return {f"{band}:{value}" for band, value in enumerate(signs)}


def _gist(store: Store, root: Path, file: File) -> str:
    """The model reads little, so code is told by its names and anything else by its opening."""
    names = dict.fromkeys(each.name for each in edges.definitions_in(store, file))
    told = ", ".join(" ".join(words.parts_of(name)) for name in names)
    opening = told or " ".join(listing.read_lines(root, file.path)[:40])
    return f"{' '.join(words.parts_of(file.path))}: {opening[:1000]}"


def _find(name: str, file: str) -> str:
    if Path(name).is_dir():
        return str(Path(name) / file)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(name, file)
    return cached if isinstance(cached, str) else hf_hub_download(name, file)
