"""Simulated runs in IOHprofiler's tools."""

import json
import zipfile

import iohinspector
import polars as pl
import pytest


@pytest.mark.parametrize("folder", ["paper", "analyses", "learners"], indirect=True)
def test_iohinspector_finds_the_runs_of_the_report(folder, report, tmp_path):
    zipfile.ZipFile(folder / "ioh.zip").extractall(tmp_path)
    manager = iohinspector.DataManager()
    manager.add_folder(str(tmp_path))
    runs = (
        manager.load(monotonic=True, include_meta_data=True)
        .group_by("algorithm_name", "data_id", "dimension")
        .agg(pl.col("evaluations").max(), pl.col("raw_y").max())
    )
    assert (runs["raw_y"] == runs["dimension"]).all()
    offspring = 3 if "lambda=3" in report["link"] else 1
    simulated = {it["name"]: it["simulated"] for it in report["results"] if "simulated" in it}
    assert set(runs["algorithm_name"]) == set(simulated)
    for (name,), own in runs.group_by("algorithm_name"):
        assert len(own) == simulated[name]["runs"]
        assert own["evaluations"].mean() == pytest.approx(1 + offspring * simulated[name]["mean"])


def test_each_index_has_what_iohanalyzer_asks_for(flipwise, tmp_path):
    """Its R/readFiles.R takes `version` for the format's, and tells problems apart by their id."""
    ids = []
    for index, problem in enumerate(["onemax", "leadingones", "jump:2", "jump:3", "custom:s^2"]):
        flipwise(f"problem={problem}&n=5&runs=2", "--out", tmp_path / str(index))
        archive = zipfile.ZipFile(tmp_path / f"{index}/ioh.zip")
        [name] = (name for name in archive.namelist() if name.endswith(".json"))
        meta = json.loads(archive.read(name))
        assert [int(part) for part in meta["version"].split(".")] >= [0, 3, 3]
        ids.append(meta["function_id"])
    assert ids[:2] == [1, 2] and len(set(ids)) == len(ids)
