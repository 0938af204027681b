"""Lets pip build the package: compiles libtokin with meson, and packs it into a wheel."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


class UnsupportedOperation(Exception):
    """The name by which pip and its like know a build that cannot be made."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the package is built from the whole of Tokin's repository")


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    return [tool for tool in ("meson", "ninja") if not shutil.which(tool)]


def build_library(folder: Path, options: list[str]) -> Path:
    environment = dict(os.environ)
    # pip's isolation can hide its own modules from a meson that pip did not install.
    if subprocess.run(["meson", "--version"], capture_output=True).returncode != 0:
        environment.pop("PYTHONPATH", None)
    for command in (
        ["meson", "setup", str(folder), str(ROOT), *options],
        ["meson", "compile", "-C", str(folder), "src/api/tokin:shared_library"],
    ):
        subprocess.run(command, env=environment, check=True)
    built = folder / "src" / "api"
    names = ("libtokin.so.0", "libtokin.0.dylib", "libtokin.dll")
    return next(built / name for name in names if (built / name).exists())


def version() -> str:
    found = re.search(r"^  version: '(.+)'", (ROOT / "meson.build").read_text("utf-8"), re.M)
    assert found
    return found[1]


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    package = HERE / "tokin"
    sources = [*package.glob("*.py"), package / "py.typed"]
    files = {f"tokin/{path.name}": path.read_bytes() for path in sorted(sources)}
    with tempfile.TemporaryDirectory() as folder:
        library = build_library(Path(folder), os.environ.get("SETUP", "").split())
        files[f"tokin/{library.name}"] = library.read_bytes()

    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"tokin-{version()}.dist-info"
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: tokin\nVersion: {version()}\nRequires-Python: >=3.9\n"
        "Summary: Shogi rules, game records, opening books and an engine\n"
    ).encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    lines = [record_line(name, content) for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*lines, f"{info}/RECORD,,\n"]).encode()

    wheel = f"tokin-{version()}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel
