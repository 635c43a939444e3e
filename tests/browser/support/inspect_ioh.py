"""`inspect_ioh.py ARCHIVE FOLDER` unpacks the archive, and prints what iohinspector finds in it."""

import json
import sys
import zipfile

import iohinspector
import polars as pl


def summarise(archive: str, folder: str) -> dict[str, dict[str, float]]:
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    manager = iohinspector.DataManager()
    manager.add_folder(folder)
    runs = (
        manager.load(monotonic=True, include_meta_data=True)
        .group_by("algorithm_name", "data_id")
        .agg(pl.col("evaluations").max(), pl.col("raw_y").max())
    )
    return {
        name: {
            "runs": len(own),
            "mean_evaluations": own["evaluations"].mean(),
            "worst_final_fitness": own["raw_y"].min(),
        }
        for (name,), own in runs.group_by("algorithm_name")
    }


if __name__ == "__main__":
    print(json.dumps(summarise(*sys.argv[1:])))
