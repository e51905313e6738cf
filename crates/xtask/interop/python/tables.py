"""Check that pyarrow opens every table of a snapshot, and reads in them what the manifest counts."""

import json
import sys
from pathlib import Path

import pyarrow as pa


def read(path: Path) -> pa.Table:
    """Map a table, and validate every buffer of it."""
    table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
    table.validate(full=True)
    return table


def main(snapshot: Path) -> None:
    manifest = json.loads((snapshot / "manifest.json").read_text(encoding="utf-8"))
    tables = {path.stem: read(path) for path in snapshot.glob("layers/*/*.arrow")}
    for name in ("files", "symbols", "references"):
        assert tables[name].num_rows == manifest["counts"][name] > 0, name
    assert "shop/cart.py" in tables["files"]["path"].to_pylist()
    assert "charge_card" in tables["names"]["text"].take(tables["symbols"]["name"]).to_pylist()
    print(f"{len(tables)} tables")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
