"""A reader of snapshots, written from docs/format.md and schemas/ alone. It decodes whole tables, so it is slow."""

import hashlib
import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from operator import itemgetter
from pathlib import Path
from typing import Any, cast

import pyarrow as pa
import zstandard
from blake3 import blake3
from xxhash import xxh3_64_intdigest

ROOT = Path(__file__).resolve().parents[4]
TABLES = {table["file"]: table for table in json.loads((ROOT / "schemas/tables.json").read_bytes())["tables"]}
BLOCK, GROUP = 16384, 64
CONFIDENCES = ("compiler", "resolved", "inferred", "candidate")
KINDS = ("call", "value", "type", "import", "extends", "implements", "overrides")
Row = dict[str, Any]


def checked(folder: Path, entry: Row) -> bytes:
    data: bytes = (folder / entry["path"]).read_bytes()
    if (len(data), hashlib.sha256(data).hexdigest()) != (entry["size"], entry["sha256"]):
        raise ValueError(f"{folder / entry['path']} does not match its checksum")
    return data


def block_hashes(data: bytes) -> list[bytes]:
    return [blake3(data[at : at + BLOCK]).digest() for at in range(0, len(data), BLOCK)]


def unpack(run: bytes) -> list[int]:
    width, bits = len(run) // 8, int.from_bytes(run, "little")
    return [bits >> row * width & (1 << width) - 1 for row in range(GROUP)]


def ungroup(kind: str, data: bytes) -> list[Any]:
    """The values of one group of a column."""
    if kind == "Utf8":
        texts, at = [b""], 0
        while at < len(data):
            end = data.index(255, at + 1)
            texts.append(texts[-1][: data[at]] + data[at + 1 : end])
            at = end + 1
        return [text.decode() for text in texts[1:]]
    if kind == "Binary":
        start = 1 + 8 * data[0]
        ends = unpack(data[1:start])
        return [data[start + first : start + end] for first, end in zip([0, *ends], ends, strict=False)]
    size = int(kind.partition("Int")[2]) // 8
    least = int.from_bytes(data[:size], "little", signed=kind.startswith("Int"))
    return [least + value for value in unpack(data[size:])]


def row_list(data: bytes) -> list[int]:
    steps, value, shift = [], 0, 0
    for byte in data:
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            steps.append(value)
            value = shift = 0
    return list(accumulate(steps))


def gamma_list(data: bytes) -> list[int]:
    rows, bits = [-1], int.from_bytes(data, "little")
    while bits:
        zeros = (bits & -bits).bit_length() - 1
        rows.append(rows[-1] + (1 << zeros) + (bits >> zeros + 1 & (1 << zeros) - 1))
        bits >>= 2 * zeros + 1
    return rows[1:]


def find(rows: list[Row], value: int | tuple[int, ...], *columns: str) -> range:
    """The rows that have a value in the columns that they are sorted by."""
    key = itemgetter(*columns)
    return range(bisect_left(rows, value, key=key), bisect_right(rows, value, key=key))


def symbol_key(path: str, qualified: str, overload: bytes) -> int:
    return xxh3_64_intdigest(path.encode(), 1) ^ xxh3_64_intdigest(overload, xxh3_64_intdigest(qualified.encode(), 0))


class Part:
    """A folder whose every byte is checked against the manifest's entry for its part.json."""

    def __init__(self, snapshot: Path, entry: Row) -> None:
        self.folder = (snapshot / entry["path"]).parent
        part = json.loads(checked(snapshot, entry))
        blocks = checked(self.folder, part["blocks"])
        self.data: dict[str, bytes] = {file["path"]: checked(self.folder, file) for file in part["files"]}
        if [digest.hex() for digest in block_hashes(blocks)] != part["block_hashes"]:
            raise ValueError(f"{self.folder}/blocks does not match part.json")
        if b"".join(digest for data in self.data.values() for digest in block_hashes(data)) != blocks:
            raise ValueError(f"the files of {self.folder} do not match their blocks")
        self.decoded: dict[str, list[Row]] = {}

    def __getitem__(self, name: str) -> list[Row]:
        if name not in self.decoded:
            spec, table = TABLES[f"{name}.arrow"], pa.ipc.open_file(self.data[f"{name}.arrow"]).read_all()
            count, columns = int(table.schema.metadata[b"rows"]), {}
            for column in spec["columns"]:
                if column["name"] not in table.column_names:
                    continue  # An older format lacks it.
                values: list[Any] = table[column["name"]].to_pylist()
                if spec["grouped"]:
                    values = [value for group in values for value in ungroup(column["type"], group)]
                columns[column["name"]] = values
            self.decoded[name] = [{key: values[row] for key, values in columns.items()} for row in range(count)]
        return self.decoded[name]

    def span(self, table: str, column: str, row: int) -> range:
        """The range that a column of running ends gives to a row."""
        return range(self[table][row - 1][column] if row else 0, self[table][row][column])


class Layer(Part):
    def name(self, row: int) -> str:
        return str(self["names"][row]["text"])

    def frame(self, row: int) -> bytes:
        span = self.span("frames", "content_end", row)
        return zstandard.ZstdDecompressor().decompress(self.data["content.zst"][span.start : span.stop])

    def text(self, file: int) -> bytes:
        return b"".join(map(self.frame, self.span("files", "frames_end", file)))

    def symbols(self, file: int) -> Iterator[Row]:
        for row in self.span("files", "symbols_end", file):
            symbol = self["symbols"][row]
            name, container = self.name(symbol["name"]), self.name(symbol["container"])
            yield symbol | {"name": name, "qualified": f"{container}.{name}" if container else name}

    def reference(self, row: int) -> Row:
        use = self["references"][row]
        file = self["edge_files"][bisect_right(self["edge_files"], row, key=itemgetter("references_end"))]
        flags = use["flags"]
        return use | {"path": file["path"], "confidence": CONFIDENCES[flags >> 1 & 3], "kind": KINDS[flags >> 3]}

    def uses(self, target: int) -> list[int]:
        """The rows of `references` that have a row of `targets`."""
        references, groups = self["references"], row_list(self["targets"][target]["groups"])
        rows = (row for group in groups for row in range(GROUP * group, min(GROUP * (group + 1), len(references))))
        return [row for row in rows if references[row]["target"] == target]

    def trigram_frames(self, trigram: bytes) -> list[int]:
        rows = find(self["trigrams"], int.from_bytes(trigram.lower(), "big"), "key")
        return gamma_list(self["trigrams"][rows.start]["frames"]) if rows else []


class Repository:
    def __init__(self, entry: Row, parts: dict[str, Part]) -> None:
        self.entry = entry
        names = filter(None, map(entry.get, ("link", "delta", "base")))
        self.layers = [cast(Layer, parts[f"layers/{name}"]) for name in names]
        self.files, self.edge_files, self.skipped = map(self.visible, ("files", "edge_files", "skipped"))

    def visible(self, table: str) -> dict[str, tuple[Layer, int]]:
        """The layer and row of each path that no layer above masks."""
        found: dict[str, tuple[Layer, int]] = {}
        hidden: set[str] = set()
        for layer in self.layers:
            found |= {row["path"]: (layer, at) for at, row in enumerate(layer[table]) if row["path"] not in hidden}
            hidden |= {mask["path"] for mask in layer["masks"] if mask["content"] or table == "edge_files"}
        return found

    def text(self, path: str) -> bytes:
        layer, file = self.files[path]
        return layer.text(file)

    def symbols(self, path: str) -> list[Row]:
        layer, file = self.files[path]
        return list(layer.symbols(file))


class Snapshot:
    def __init__(self, folder: Path) -> None:
        manifest = (folder / "manifest.json").read_bytes()
        if not (folder / "SHA256SUMS").read_text(encoding="utf-8").startswith(hashlib.sha256(manifest).hexdigest()):
            raise ValueError("the manifest does not match SHA256SUMS")
        self.manifest: Row = json.loads(manifest)
        if self.manifest["format_version"] > 2:
            raise ValueError("the snapshot's format is newer than this reader")
        self.parts: dict[str, Part] = {}
        for entry in self.manifest["files"]:
            part, _, name = entry["path"].rpartition("/")
            if name == "part.json":
                self.parts[part] = (Layer if part.startswith("layers/") else Part)(folder, entry)
        self.repositories = {entry["name"]: Repository(entry, self.parts) for entry in self.manifest["repositories"]}

    def references(self, home: str, key: int) -> Iterator[Row]:
        """The references, from any repository, to a symbol of the repository `home`."""
        for name, repository in self.repositories.items():
            for layer in repository.layers:
                owners = [name, None, None, *(linked["name"] for linked in layer["linked_repositories"])]
                for scope in (scope for scope, owner in enumerate(owners) if owner == home):
                    for target in find(layer["targets"], (scope, key), "scope", "key"):
                        for use in map(layer.reference, layer.uses(target)):
                            if repository.edge_files.get(use["path"], (None,))[0] is layer:
                                caller = repository.symbols(use["path"])[use["from"] - 1] if use["from"] else {}
                                yield use | {"repository": name, "from": caller.get("qualified")}
