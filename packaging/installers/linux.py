"""Pack the program as a .deb and as a portable archive."""

import gzip
import hashlib
import os
import platform
import shutil
import subprocess
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from installers import places
from wordpilot.desktop.ibus.component import component_xml

LARGEST_DEB = 300_000_000
_FILES = places.SOURCES / "linux"
_COMMAND = "/usr/bin/wordpilot"


def deb(version: str) -> Path:
    architecture = _output("dpkg", "--print-architecture")
    path = places.DIST / f"wordpilot_{version}_{architecture}.deb"
    with TemporaryDirectory(dir=places.STAGE) as scratch:
        root = Path(scratch, "debian", "wordpilot")
        program = _copy_program(root / "usr/lib/wordpilot")
        # The system's copies get security updates.
        for name in places.SYSTEM_LIBRARIES.read_text().split():
            (program / "_internal" / name).unlink()
        add_desktop_files(root, version)
        documents = root / "usr/share/doc/wordpilot"
        index = ((program / "licences").rename(documents / "licences") / "README.txt").read_text()
        (documents / "copyright").write_bytes(_filled("copyright", index=index))
        add_control_files(root, version, architecture, _dependencies(root))
        _set_permissions(root)
        subprocess.check_call(["dpkg-deb", "--root-owner-group", "-Zxz", "-z9", "-b", root, path])
    if (size := path.stat().st_size) >= LARGEST_DEB:
        raise SystemExit(f"{path} has {size:,} bytes, and must stay under {LARGEST_DEB:,}.")
    return path


def archive(version: str) -> Path:
    path = places.DIST / f"wordpilot-{version}-linux-{platform.machine()}.tar.xz"
    with TemporaryDirectory(dir=places.STAGE) as scratch:
        program = _copy_program(Path(scratch, f"wordpilot-{version}"))
        shutil.copyfile(_FILES / "README.txt", program / "README.txt")
        shutil.copyfile(places.ICON, program / "wordpilot.svg")
        _set_permissions(program)
        options = ["--owner=0", "--group=0", "--sort=name", "--use-compress-program=xz -T0"]
        subprocess.check_call(["tar", "-cf", path, *options, "-C", scratch, program.name])
    return path


def add_desktop_files(root: Path, version: str) -> None:
    """Add all that lies outside the program's folder."""
    now = datetime.now(UTC)
    values = {"version": version, "day": now.date().isoformat(), "time": format_datetime(now)}
    contents = {
        "applications/wordpilot.desktop": _filled("wordpilot.desktop"),
        "doc/wordpilot/changelog.gz": gzip.compress(_filled("changelog", **values), mtime=0),
        "ibus/component/wordpilot.xml": component_xml([_COMMAND]).encode(),
        "icons/hicolor/scalable/apps/wordpilot.svg": places.ICON.read_bytes(),
        "lintian/overrides/wordpilot": _filled("lintian-overrides"),
        "man/man1/wordpilot.1.gz": gzip.compress(_filled("wordpilot.1", **values), mtime=0),
        "metainfo/local.wordpilot.WordPilot.metainfo.xml": _filled("metainfo.xml", **values),
    }
    for size in places.MENU_ICON_SIZES:
        contents[f"icons/hicolor/{size}x{size}/apps/wordpilot.png"] = places.icon(size).read_bytes()
    for name, content in contents.items():
        path = root / "usr/share" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    command = root / _COMMAND.lstrip("/")
    command.parent.mkdir()
    command.symlink_to("../lib/wordpilot/wordpilot")


def add_control_files(root: Path, version: str, architecture: str, depends: str) -> None:
    files = _files(root)
    sums = [
        f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n"
        for path in files
    ]
    size = sum(-(-path.stat().st_size // 1024) for path in files)
    control = _filled(
        "control", version=version, architecture=architecture, depends=depends, size=str(size)
    )
    (root / "DEBIAN").mkdir(exist_ok=True)
    (root / "DEBIAN/control").write_bytes(control)
    (root / "DEBIAN/md5sums").write_text("".join(sums))


def _copy_program(target: Path) -> Path:
    shutil.copytree(places.PROGRAM, target, symlinks=True)
    (target / "_internal/licences").rename(target / "licences")
    return target


def _dependencies(root: Path) -> str:
    """Ask dpkg which packages hold the libraries that the program links to, and since when."""
    binaries = [path for path in _files(root) if _is_elf(path)]
    private = sorted({f"-l{path.parent}" for path in binaries})
    (root / "DEBIAN").mkdir()
    (root.parent / "control").write_text(
        "Source: wordpilot\n\nPackage: wordpilot\nArchitecture: any\n"
    )
    command: list[str | Path] = ["dpkg-shlibdeps", "-O", "--warnings=0", *private, *binaries]
    return _output(*command, cwd=root.parent.parent).removeprefix("shlibs:Depends=")


def _set_permissions(root: Path) -> None:
    """Make everything readable, whatever the builder's umask, and only the program executable."""
    for folder, _, _ in os.walk(root):
        Path(folder).chmod(0o755)
    for path in _files(root):
        path.chmod(0o755 if path.name == "wordpilot" and _is_elf(path) else 0o644)


def _files(root: Path) -> list[Path]:
    return sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _filled(name: str, **values: str) -> bytes:
    return Template((_FILES / name).read_text("utf-8")).substitute(values).encode()


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=cwd, text=True).strip()
