"""Check that LanceDB's Python package opens a snapshot's vectors, searches them, and joins them to its symbols."""

import sys
from pathlib import Path

import lancedb

from tables import read


def main(snapshot: Path) -> None:
    (layer,) = (snapshot / "layers").iterdir()
    symbols = read(layer / "symbols.arrow")
    names = read(layer / "names.arrow")["text"].take(symbols["name"])
    name_of = dict(zip(symbols["key"].to_pylist(), names.to_pylist(), strict=True))

    table = lancedb.connect(layer).open_table("vectors")
    vectors = {name_of[row["key"]]: row["vector"] for row in table.to_arrow().to_pylist()}
    assert {"Cart", "total", "remove_item", "charge_card"} <= vectors.keys(), vectors.keys()
    for name, vector in vectors.items():
        (nearest,) = table.search([float(value) for value in vector]).limit(1).to_list()
        assert name_of[nearest["key"]] == name, name
    print(f"{len(vectors)} vectors")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
