"""Labels a Parquet file of deals with fewest plays and open-hand verdicts, on Dask.

The input has the columns seat0, seat1 and, for three players, seat2; seat 0 is on lead. The
output is a new or empty folder of Parquet files with plays0 to plays2, result and move for
seat 0, and error for a row that is no deal. Other columns come through unchanged. Each row group
of the input is one task.
"""

import argparse
from typing import Any

import fsspec
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from cluster import add_scheduler_option, connect

import ddz

SEATS = ["seat0", "seat1", "seat2"]
LABELS = {
    "plays0": pa.int8(),
    "plays1": pa.int8(),
    "plays2": pa.int8(),
    "result": pa.string(),
    "move": pa.string(),
    "error": pa.string(),
}


def label_deal(hands: list[Any], options: argparse.Namespace) -> dict[str, Any]:
    # A column with no values at all is often saved as floats, and NaN differs from itself.
    if len(hands) == 3 and (not hands[2] or hands[2] != hands[2]):
        hands = hands[:2]
    try:
        position = ddz.Position(hands, rules=options.rules)
    except (TypeError, ValueError) as error:
        return {"error": str(error)}
    plays = ddz.min_plays(position.hands, options.rules).tolist()
    # Dask already runs a task on every core.
    solution = ddz.solve(position, nodes=options.nodes, memory=options.memory, threads=1)
    labels = {f"plays{seat}": count for seat, count in enumerate(plays)}
    return {**labels, "result": solution.result, "move": solution.move}


def label_part(number: int, part: Any, schema: Any, options: argparse.Namespace) -> None:
    """The rows stay in Arrow, which carries every column through as it is."""
    deals = part.to_table(schema=schema)
    seats = [deals[seat].to_pylist() for seat in SEATS if seat in schema.names]
    labels = [label_deal(list(hands), options) for hands in zip(*seats, strict=True)]
    for name, kind in LABELS.items():
        deals = deals.append_column(name, pa.array([row.get(name) for row in labels], kind))
    with fsspec.open(f"{options.output}/part.{number:06}.parquet", "wb") as file:
        pq.write_table(deals, file)


def read_parts(url: str) -> tuple[list[Any], Any]:
    """Each row group, and a schema that fits them all."""
    filesystem, path = fsspec.url_to_fs(url)
    dataset = ds.dataset(path, filesystem=filesystem, partitioning="hive")
    files = list(dataset.get_fragments())
    schemas = [dataset.schema, *(file.physical_schema for file in files)]
    parts = [part for file in files for part in file.split_by_row_group()]
    return parts, pa.unify_schemas(schemas, promote_options="permissive")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", help="a Parquet file or folder that every worker can read")
    parser.add_argument("output", help="a new or empty folder that every worker can write")
    add_scheduler_option(parser)
    parser.add_argument("--rules", type=ddz.Rules, default="standard")
    parser.add_argument(
        "--nodes", type=int, default=10**7, help="positions to search before answering unknown"
    )
    parser.add_argument("--memory", type=int, default=256, help="MiB for each search")
    options = parser.parse_args()

    try:
        parts, schema = read_parts(options.deals)
    except (OSError, pa.ArrowException) as error:
        parser.error(f"cannot read {options.deals}: {type(error).__name__}: {error}")
    if missing := [seat for seat in SEATS[:2] if seat not in schema.names]:
        parser.error(f"{options.deals} has no column {' or '.join(missing)}")
    if taken := [label for label in LABELS if label in schema.names]:
        parser.error(f"{options.deals} already has a column {taken[0]}; rename it first")
    filesystem, folder = fsspec.url_to_fs(options.output)
    if filesystem.exists(folder) and filesystem.ls(folder):
        parser.error(f"{options.output} is not empty; name a new folder")
    filesystem.makedirs(folder, exist_ok=True)
    # Workers may have another working directory.
    options.output = filesystem.unstrip_protocol(folder)
    with connect(options.scheduler) as client:
        numbers = range(len(parts))
        client.gather(client.map(label_part, numbers, parts, schema=schema, options=options))


if __name__ == "__main__":
    main()
