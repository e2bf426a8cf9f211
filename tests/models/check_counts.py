#!/usr/bin/env python3
"""Checks that real model files give the counts listed in their folder's expected.tsv."""

import argparse
import csv
import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COUNTS = ("triangles", "line_segments", "points")


def find_fault(vitrine: Path, path: Path, row: dict[str, str]) -> str | None:
    result = subprocess.run(
        [vitrine, "info", path, "--json"], capture_output=True, text=True, check=False, timeout=120
    )
    if result.returncode != 0:
        return f"status {result.returncode}: {result.stderr.strip()}"
    info = json.loads(result.stdout)
    found = {name: info[name] for name in COUNTS}
    expected = {name: int(row[name]) for name in COUNTS}
    return None if found == expected else f"expected {expected}, got {found}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vitrine", type=Path, default=ROOT / "build/vitrine")
    parser.add_argument("--models", type=Path, default=ROOT.parent / "shared/models")
    arguments = parser.parse_args()

    with (arguments.models / "expected.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    failed = 0
    for row in rows:
        if fault := find_fault(arguments.vitrine.resolve(), arguments.models / row["file"], row):
            print(f"{row['file']}: {fault}")
            failed += 1
    print(f"{len(rows) - failed} passed, {failed} failed")
    return 1 if failed or not rows else 0


if __name__ == "__main__":
    sys.exit(main())
