"""Writes reference.json. Needs `pip install sentence-transformers`, which the tests do not."""

import json
from pathlib import Path

from sentence_transformers import SentenceTransformer

TEXTS = [
    "Stop uploads timing out",
    "http2: fix CURLOPT_MAX_RECV_SPEED_LARGE on 32-bit (closes #1234)\n\nIt overflowed; don't!",
    "Crème brûlée, naïve İstanbul: «Привет» — 修复上传超时 한국어 ☃\x07 a\u200bb\u00a0c",
    "x" * 120 + " unbelievably antidisestablishmentarianism",
    "",
]

vectors = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(TEXTS)
rows = [
    json.dumps({"text": text, "vector": [round(1000 * float(value)) for value in vector]})
    for text, vector in zip(TEXTS, vectors, strict=True)
]
Path(__file__).with_name("reference.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")
