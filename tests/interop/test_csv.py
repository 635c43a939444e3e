"""Flipwise's CSV in pandas and R, and their files in Flipwise."""

import os
import subprocess
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest

# The expected time of the policy 1/(s+1) on OneMax with n = 10.
TIME = pytest.approx(45.1138, abs=1e-4)


def rscript(code, *arguments):
    command = ["Rscript", "-e", "options(warn = 2)", "-e", code, *arguments]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, check=False, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_pandas_reads_every_file_with_its_link(folder, report):
    files = list(folder.glob("*.csv"))
    assert len(files) >= 3
    for file in files:
        frame = pd.read_csv(file)
        assert unquote(frame["link"][0]) == unquote(report["link"]), file
        assert frame.columns[0][0].isalpha() and frame["link"].count() == 1, file
        if frame.columns[0] == "series":
            assert all(map(pd.api.types.is_numeric_dtype, frame.dtypes.iloc[1:-2])), file


def test_pandas_finds_the_numbers_of_the_json(exports, flipwise):
    summary = pd.read_csv(exports / "paper/summary.csv", index_col="Policy")
    results = flipwise(summary["link"].iloc[0])["results"]
    times = np.array([result["expected_time"] for result in results])
    assert list(summary["Exact mean"]) == pytest.approx(times, rel=1e-14)
    assert list(summary["Above optimum (%)"]) == pytest.approx(100 * (times / times[0] - 1))
    values = pd.read_csv(exports / "paper/value.csv")["series"].value_counts()
    assert (values["1/n"], values["1/n (simulated)"]) == (51, 4)


def test_r_reads_what_pandas_does(folder):
    files = sorted(folder.glob("*.csv"))
    code = """for (file in commandArgs(TRUE)) {
        d <- read.csv(file); cat(nrow(d), ncol(d), names(d)[1], d[nrow(d), 1], d$link[1], "\n", sep = "|")
    }"""
    for file, line in zip(files, rscript(code, *files).splitlines(), strict=True):
        frame = pd.read_csv(file, keep_default_na=False)
        first = "".join(c if c.isalnum() else "." for c in frame.columns[0])
        cells = [*frame.shape, first, frame.iloc[-1, 0], frame["link"][0], ""]
        assert line == "|".join(map(str, cells)), file


def test_policies_from_numpy_and_pandas(flipwise, tmp_path):
    states = np.arange(10)
    rates = 1 / (states + 1)
    frame = pd.DataFrame({"state": states, "rate": rates})
    writers = [
        lambda file: np.savetxt(file, rates),
        lambda file: np.savetxt(file, [rates], delimiter=","),
        lambda file: np.savetxt(file, frame, fmt="%.9f"),
        lambda file: np.savetxt(file, np.c_[rates, 10 - states], header="rate distance"),
        lambda file: file.write_text(str(rates)),
        pd.Series(rates).to_csv,
        pd.Series(rates).to_json,
        lambda file: pd.Series(rates).to_csv(file, index=False),
        pd.DataFrame(frame.values).to_csv,
        lambda file: pd.DataFrame(frame.values).to_csv(file, index=False),
        frame.to_csv,
        frame.to_json,
        frame.to_string,
        lambda file: frame.to_json(file, orient="records"),
        lambda file: frame[::-1].to_csv(file, sep=";", decimal=",", encoding="utf-16"),
    ]
    for index, write in enumerate(writers):
        write(file := tmp_path / f"{index}.txt")
        time = flipwise("n=10", "--policy-file", file)["results"][1]["expected_time"]
        assert time == TIME, file.read_bytes()


def test_policies_from_r(flipwise, tmp_path):
    code = """setwd(commandArgs(TRUE)); p <- c(1 / (1:10), NA); d <- data.frame(s = 0:10, p = p)
        for (x in c("p", "d")) for (writer in c("write.csv", "write.csv2", "write.table"))
          for (names in c(TRUE, FALSE))
            do.call(writer, list(get(x), paste(x, writer, names), row.names = names))"""
    rscript(code, tmp_path)
    files = list(tmp_path.iterdir())
    assert len(files) == 12
    for file in files:
        time = flipwise("n=10", "--policy-file", file)["results"][1]["expected_time"]
        assert time == TIME, file.read_text()
