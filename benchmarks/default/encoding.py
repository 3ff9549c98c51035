"""Embeddings are slow to make, so the benchmarks keep each sentence's between runs."""

import sqlite3
from contextlib import closing

import numpy as np
from platformdirs import user_cache_path

from ontoseg.annotation.embeddings import Encoder
from ontoseg.arrays import Floats
from ontoseg.cache import digest


class CachingEncoder(Encoder):
    def encode(self, texts: list[str], model: str) -> Floats:
        path = user_cache_path("ontoseg-benchmarks", ensure_exists=True) / "embeddings.sqlite"
        keys = {text: digest(model, text) for text in texts}
        with closing(sqlite3.connect(path, timeout=600)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector)")
            query = "SELECT vector FROM vectors WHERE key = ?"
            rows = {text: store.execute(query, [key]).fetchone() for text, key in keys.items()}
            if missing := [text for text, row in rows.items() if row is None]:
                for text, vector in zip(missing, super().encode(missing, model), strict=True):
                    rows[text] = (vector.tobytes(),)
                    store.execute("REPLACE INTO vectors VALUES (?, ?)", [keys[text], *rows[text]])
        return np.array([np.frombuffer(rows[text][0], np.float32) for text in texts])
