"""Builds dist/sheetgen-VERSION-windows.zip, which needs nothing installed. It runs on Debian."""

import io
import json
import shutil
from collections.abc import Iterable
from importlib.metadata import distribution, distributions
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from downloads import FOR_WINDOWS, PACKAGE_CACHE, ROOT, WORK, fetch_python, fetch_wheels, run_module

from sheetgen import __version__

NAME = f"sheetgen-{__version__}-windows"
ZIP = ROOT / "dist" / f"{NAME}.zip"
WHEELS = WORK / "wheels"
LAUNCHERS = {"Drop files here.exe": "sheetgen.cli.drop", "sheetgen.exe": "sheetgen.cli"}

# What the zip takes from GStreamer's wheel. That has no licence texts, so Debian's package gives them.
PANGO_AND_ITS_LIBRARIES = {
    "Pango": ("libpango-1.0-0", "pango-1.0-0 pangoft2-1.0-0"),
    "GLib": ("libglib2.0-0", "gio-2.0-0 glib-2.0-0 gmodule-2.0-0 gobject-2.0-0"),
    "HarfBuzz": ("libharfbuzz0b", "harfbuzz harfbuzz-subset"),
    "Fontconfig": ("libfontconfig1", "fontconfig-1"),
    "FreeType": ("libfreetype6", "freetype-6"),
    "FriBidi": ("libfribidi0", "fribidi-0"),
    "PCRE2": ("libpcre2-8-0", "pcre2-8-0"),
    "Expat": ("libexpat1", "libexpat"),
    "libffi": ("libffi8", "ffi-7"),
    "libpng": ("libpng16-16", "png16"),
    "bzip2": ("libbz2-1.0", "bz2"),
    "zlib": ("zlib1g", "z-1"),
    "proxy-libintl": ("", "intl-8"),
}
GENERAL_LICENCES = ("Apache-2.0", "GPL-2", "GPL-3", "LGPL-2", "LGPL-2.1", "LGPL-3", "MPL-1.1")
CONDA_PACKAGES = (
    *("python", "ucrt", "vc14_runtime", "vcomp14"),
    *("bzip2", "libexpat", "libffi", "liblzma", "libzlib", "openssl"),
)
UNUSED_WHEELS = ("setuptools", "gstreamer_ext_runtime")  # Python has the same C runtime
UNUSED_IN_PYTHON = (
    *("site-packages", "__pycache__", "test", "ensurepip", "idlelib", "lib2to3", "turtledemo", "venv"),
    *("tkinter", "_tkinter.pyd", "sqlite3", "_sqlite3.pyd", "_test*.pyd"),
)


def main() -> None:
    app = WORK / "zip" / NAME
    shutil.rmtree(app.parent, ignore_errors=True)
    fetch_wheels(WHEELS)
    add_python(app)
    add_packages(app)
    keep_only_pango(app)
    for name, module in LAUNCHERS.items():
        (app / name).write_bytes(launcher(module))
    add_text("Read me.txt", app)
    add_text("About the licences.txt", app / "licences")
    # The files stand at the top, since Extract All makes a folder of its own.
    shutil.make_archive(str(ZIP.with_suffix("")), "zip", app)
    print(f"Wrote {ZIP.relative_to(ROOT)}, {ZIP.stat().st_size / 1e6:.0f} MB")


def add_python(app: Path) -> None:
    source, python = fetch_python(), app / "python"
    unused = shutil.ignore_patterns(*UNUSED_IN_PYTHON)
    for folder in ("Lib", "DLLs"):
        shutil.copytree(source / folder, python / folder, ignore=unused)
    copy([source / "python.exe", *source.glob("*.dll")], python)
    copy([*source.glob("Library/bin/lib*.dll"), *source.glob("Library/bin/ffi*.dll")], python / "DLLs")
    # With this file, Python ignores the registry and the variables of any other Python on the machine.
    (python / "python._pth").write_text("Lib\nDLLs\nLib/site-packages\n", "ascii")
    for record in source.glob("conda-meta/*.json"):
        if json.loads(record.read_bytes())["name"] in CONDA_PACKAGES:
            texts = next(PACKAGE_CACHE.rglob(f"{record.stem}/info/licenses"))
            shutil.copytree(texts, app / "licences/Python" / record.stem.rpartition("-")[0])


def add_packages(app: Path) -> None:
    site = app / "python/Lib/site-packages"
    wheels = [wheel for wheel in WHEELS.glob("*.whl") if not wheel.name.startswith(UNUSED_WHEELS)]
    run_module(
        "pip", "install", "--quiet", "--no-deps", "--no-compile", *FOR_WINDOWS, "--target", site, *wheels
    )
    shutil.rmtree(site / "bin")
    for record in site.glob("*.dist-info/direct_url.json"):
        record.unlink()  # it names this machine's folders
    for package in (*distributions(path=[str(site)]), distribution("distlib")):  # that one for the launchers
        texts = [path for path in package.files if path.name.upper().startswith(("LICEN", "COPYING"))]
        assert texts or package.name == "gstreamer_libs", f"{package.name} has no licence text"
        parts = (f"{path}\n\n{path.locate().read_text('utf-8', 'replace')}" for path in texts)
        if text := "\n\n".join(parts):
            target = app / "licences/Python packages" / f"{package.name}-{package.version}.txt"
            target.parent.mkdir(exist_ok=True)
            target.write_text(text, "utf-8")


def keep_only_pango(app: Path) -> None:
    gstreamer, licences = app / "python/Lib/site-packages/gstreamer_libs", app / "licences/Pango"
    whole = gstreamer.rename(app.parent / "gstreamer")
    shutil.copytree(whole / "etc/fonts", gstreamer / "etc/fonts")
    (gstreamer / "__init__.py").touch()
    copy((Path("/usr/share/common-licenses", name) for name in GENERAL_LICENCES), licences)
    for project, (package, libraries) in PANGO_AND_ITS_LIBRARIES.items():
        copy((whole / "bin" / f"{name}.dll" for name in libraries.split()), gstreamer / "bin")
        if package:
            shutil.copy(Path("/usr/share/doc", package, "copyright"), licences / f"{project}.txt")


def launcher(module: str) -> bytes:
    """The kind of program that pip makes for a command. A batch file would trip on a name such as D&D.csv."""
    script = io.BytesIO()
    with ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", f"from {module} import main\n\nmain()\n")
    stub = files("distlib").joinpath("t64.exe").read_bytes()
    return stub + b"#!<launcher_dir>\\python\\python.exe\r\n" + script.getvalue()


def add_text(name: str, folder: Path) -> None:
    [gstreamer] = WHEELS.glob("gstreamer_libs-*.whl")
    text = (ROOT / "windows" / name).read_text("utf-8")
    text = text.format(version=__version__, gstreamer=gstreamer.name.split("-")[1])
    (folder / name).write_text(text, "utf-8", newline="\r\n")


def copy(paths: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        shutil.copy(path, folder)


if __name__ == "__main__":
    main()
