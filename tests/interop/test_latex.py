"""Every table in an article of each type size."""

import subprocess

import pytest


@pytest.mark.parametrize("size", ["10pt", "11pt", "12pt"])
def test_every_table_fits_the_page(exports, tmp_path, size):
    tables = sorted(exports.glob("*/*.tex"))
    assert len(tables) > 10
    body = "".join(f"\\input{{{table}}}\\clearpage\n" for table in tables)
    (tmp_path / "tables.tex").write_text(
        f"\\documentclass[a4paper,{size}]{{article}}\\usepackage{{booktabs}}\n"
        f"\\begin{{document}}\n{body}\\end{{document}}\n"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "tables"]
    status = subprocess.run(command, cwd=tmp_path, check=False, capture_output=True).returncode
    log = (tmp_path / "tables.log").read_text(errors="replace")
    assert status == 0, log[-2000:]
    faults = ["Overfull", "Float too large", "Missing character"]
    assert [line for line in log.splitlines() if any(fault in line for fault in faults)] == []
