"""Which Python scripts/run picks, and which versions it installs."""

import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import ROOT


@pytest.mark.parametrize(
    ("installed", "asked_for", "picked"),
    [
        ({"python3": 15, "python3.13": 13}, "", "python3.13"),
        ({"python3": 10, "python3.11": 11}, "", "python3.11"),
        ({"python3": 12, "python3.14": 14}, "", "python3"),
        ({"python3": 15}, "", ""),
        ({"python3": 15, "python3.13": 13}, "python3", "python3"),
    ],
)
def test_a_python_with_wheels_is_picked_unless_another_is_named(
    tmp_path, installed, asked_for, picked
):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    for name, minor in installed.items():
        pretend = f"import sys; sys.version_info = (3, {minor}, 0)"
        (tmp_path / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -Sc "{pretend}; $2"\n')
        (tmp_path / name).chmod(0o755)
    done = subprocess.run(
        [shutil.which("bash"), "-c", "source scripts/environment.sh; find_python"],
        cwd=ROOT,
        env={"PATH": str(tmp_path), "PYTHON": asked_for},
        capture_output=True,
        text=True,
    )
    assert (done.stdout.strip(), done.returncode) == (picked, 0 if picked else 1)


@pytest.mark.parametrize(
    ("system", "machine", "has_new_wheels"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_each_platform_has_one_pin_for_each_dependency(system, machine, has_new_wheels):
    def applying(lines):
        here = {"sys_platform": system, "platform_machine": machine}
        wanted = [Requirement(line) for line in lines if not line.startswith("#")]
        return [each for each in wanted if not each.marker or each.marker.evaluate(here)]

    pins = applying((ROOT / "constraints.txt").read_text().splitlines())
    versions = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    assert len(versions) == len(pins)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in applying(project["dependencies"]):
        assert versions[canonicalize_name(needed.name)] in needed.specifier, needed
    assert (int(versions["cryptography"].partition(".")[0]) >= 49) == has_new_wheels
