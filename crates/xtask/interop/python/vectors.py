"""Check that LanceDB's Python package opens a snapshot's vectors, searches them, and joins them to its symbols."""

import sys
from pathlib import Path

import lancedb

from reader import Snapshot


def main(snapshot: Path) -> None:
    (repository,) = Snapshot(snapshot).repositories.values()
    (layer,) = repository.layers
    name_of = {symbol["key"]: layer.name(symbol["name"]) for symbol in layer["symbols"]}

    table = lancedb.connect(layer.folder).open_table("vectors")
    vectors = {name_of[row["key"]]: row["vector"] for row in table.to_arrow().to_pylist()}
    assert {"Cart", "total", "remove_item", "charge_card"} <= vectors.keys(), vectors.keys()
    for name, vector in vectors.items():
        (nearest,) = table.search([float(value) for value in vector]).limit(1).to_list()
        assert name_of[nearest["key"]] == name, name
    print(f"{len(vectors)} vectors")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
