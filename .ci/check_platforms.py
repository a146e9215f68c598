"""Checks that `pip install .` compiles nothing, on any computer that the manual promises.

pip takes each package's newest release, and builds it if that has no wheel. So it is not enough
that wheels can be found: they must be those of the very releases that pip would choose. Nothing is
installed, and only the packages' metadata is fetched.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uv import find_uv_bin

PYTHONS = "3.11", "3.12", "3.13", "3.14"
OLDEST_MACOS = "14.0"
# Keep these in step with docs/getting-started/installing.md. Debian 12 has glibc 2.36.
PLATFORMS = {
    "x86_64-manylinux_2_36": PYTHONS,
    "aarch64-manylinux_2_36": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:3],
}
LACKING = {"aarch64-pc-windows-msvc": {"speech"}}
FOR_DEVELOPERS = {"test", "lint", "train"}

PROJECT = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
UV = find_uv_bin()  # Before any thread starts: `sysconfig` loads unsafely in Python 3.11.


def resolve(platform, python, *options):
    extras = PROJECT["optional-dependencies"].keys() - FOR_DEVELOPERS - LACKING.get(platform, set())
    command = [UV, "pip", "compile", "pyproject.toml", f"--python={sys.executable}"]
    command += ["--quiet", "--no-header", "--no-annotate", *(f"--extra={each}" for each in extras)]
    command += [f"--python-platform={platform}", f"--python-version={python}", *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return set(done.stdout.split())


def trouble(target):
    try:
        wheels = resolve(*target, "--only-binary=:all:")
        unbuilt = resolve(*target) - wheels
    except subprocess.CalledProcessError as error:
        return error.stderr
    return unbuilt and f"pip would choose {sorted(unbuilt)}, which need compiling: set a limit."


targets = [(platform, python) for platform, pythons in PLATFORMS.items() for python in pythons]
with ThreadPoolExecutor(4) as pool:
    troubles = zip(targets, pool.map(trouble, targets), strict=True)
    failures = [
        f"{platform}, Python {python}: {why}" for (platform, python), why in troubles if why
    ]
if failures:
    sys.exit("\n".join(failures))
print(f"Every dependency has a wheel on all {len(targets)} pairs of platform and Python.")
