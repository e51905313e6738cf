"""Check that reader.py, which knows only the specification, reads a snapshot of fixtures/interop and the kept one."""

import hashlib
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pyarrow as pa

from reader import ROOT, Layer, Repository, Snapshot, find, row_list, symbol_key

SECTION, TEST = 15, 4


def check_parts(snapshot: Snapshot) -> int:
    """Validate every buffer of every table, and count the tables."""
    tables = 0
    for name, part in snapshot.parts.items():
        digest = hashlib.sha256((part.folder / "part.json").read_bytes()).hexdigest()
        assert name == "model" or part.folder.name == digest[:32], name
        for file, data in part.data.items():
            if file.endswith(".arrow"):
                pa.ipc.open_file(data).read_all().validate(full=True)
                tables += 1
    return tables


def check_counts(snapshot: Snapshot) -> None:
    totals: Counter[str] = Counter()
    for repository in snapshot.repositories.values():
        files = [layer["files"][row] for layer, row in repository.files.values()]
        uses = (layer.span("edge_files", "references_end", row) for layer, row in repository.edge_files.values())
        counts = {
            "files": len(files),
            "bytes": sum(file["size"] for file in files),
            "lines": sum(file["lines"] for file in files),
            "symbols": sum(len(layer.span("files", "symbols_end", row)) for layer, row in repository.files.values()),
            "references": sum(map(len, uses)),
            "skipped": len(repository.skipped),
        }
        languages = Counter(file["language"] for file in files if file["language"])
        assert (counts | {"languages": languages}).items() <= repository.entry["counts"].items(), counts
        totals.update(counts)
    assert totals.items() <= snapshot.manifest["counts"].items(), totals


def check_file(layer: Layer, row: int) -> None:
    file, text, symbols = layer["files"][row], layer.text(row), list(layer.symbols(row))
    assert (len(text), hashlib.sha256(text).digest()) == (file["size"], file["text_digest"]), file
    definitions = Counter(symbol["qualified"] for symbol in symbols)
    assert len({symbol["key"] for symbol in symbols}) == len(symbols), file
    for symbol in symbols:
        offset = symbol["start"] + symbol["name_offset"]
        titled = symbol["kind"] == SECTION or symbol["flags"] & TEST and " " in symbol["name"]
        assert titled or text.startswith(symbol["name"].encode(), offset), symbol
        assert text.count(b"\n", 0, offset) + 1 == symbol["start_line"] + symbol["line"], symbol
        if definitions[symbol["qualified"]] == 1:
            assert symbol["key"] == symbol_key(file["path"], symbol["qualified"], b""), symbol


def check_trigrams(layer: Layer) -> None:
    """Each list has exactly the frames that hold its trigram."""
    expected = defaultdict(list)
    for frame in range(len(layer["frames"])):
        lines = layer.frame(frame).lower().split(b"\n")
        for trigram in {line[at : at + 3] for line in lines for at in range(len(line) - 2)}:
            expected[trigram].append(frame)
    for trigram, holders in expected.items():
        assert layer.trigram_frames(trigram) == holders, trigram
    assert len(layer["trigrams"]) == len(expected)


def check_indexes(layer: Layer) -> None:
    """The lists of `targets` and `names`, and `by_key`, agree with the rows that they lead to."""
    uses, named = defaultdict(list), defaultdict(list)
    for row, reference in enumerate(layer["references"]):
        uses[reference["target"]].append(row)
    for row, target in enumerate(layer["targets"]):
        assert layer.uses(row) == uses[row] and target["uses"] == len(uses[row]), target
        assert row in find(layer["targets"], (target["scope"], target["key"]), "scope", "key"), target
    symbols = layer["symbols"]
    for row, symbol in enumerate(symbols):
        named[symbol["name"]].append(row)
    for row, name in enumerate(layer["names"]):
        assert row_list(name["symbols"]) == named[row], name
    assert [symbols[symbol["by_key"]]["key"] for symbol in symbols] == sorted(symbol["key"] for symbol in symbols)


def check(snapshot: Snapshot) -> int:
    check_counts(snapshot)
    for repository in snapshot.repositories.values():
        for layer in repository.layers:
            for file in range(len(layer["files"])):
                check_file(layer, file)
            check_trigrams(layer)
            check_indexes(layer)
    return check_parts(snapshot)


def keys(repository: Repository) -> dict[str, int]:
    return {symbol["qualified"]: symbol["key"] for path in repository.files for symbol in repository.symbols(path)}


def check_fixture(snapshot: Snapshot) -> None:
    (repository,) = snapshot.repositories.values()
    (layer,) = repository.layers
    for name in ("files", "symbols", "references"):
        assert len(layer[name]) == snapshot.manifest["counts"][name] > 0, name
    assert "shop/cart.py" in repository.files
    assert "charge_card" in keys(repository)


def check_known_answers(snapshot: Snapshot) -> None:
    def calls(home: str, name: str) -> list[tuple[str, str, int, str]]:
        uses = snapshot.references(home, keys(snapshot.repositories[home])[name])
        return [
            (use["repository"], use["path"], use["line"], use["confidence"]) for use in uses if use["kind"] == "call"
        ]

    assert [call[:3] for call in calls("billing", "charge")] == [("shop", "checkout.py", 5)]
    assert [call for call in calls("shop", "Cart.total") if call[1] == "checkout.py"] == [
        ("shop", "checkout.py", 5, "compiler")
    ]
    shop = snapshot.repositories["shop"]
    assert "charge(" in shop.text("checkout.py").decode().split("\n")[4]
    base = shop.layers[-1]
    assert "obsolete_helper" in {base.name(symbol["name"]) for symbol in base["symbols"]}
    assert "obsolete_helper" not in keys(shop)


def main(folder: Path) -> None:
    fresh = Snapshot(folder)
    check_fixture(fresh)
    print(f"{check(fresh)} tables")
    for version in ("v1", "v2"):
        kept = Snapshot(ROOT / "snapshots" / version / "snapshot")
        check_known_answers(kept)
        print(f"{check(kept)} tables of the kept snapshot {version}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
