"""Run the input method's tests on a headless GNOME Shell, in a Debian 13 root.

    sudo python3 tests/gnome/run.py [--root FOLDER] [--deb FILE] [pytest's arguments]

It needs debootstrap. The first run builds the root; later ones copy the working tree into it.
"""

import argparse
import shutil
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

CLONE = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(CLONE / "packaging"))

from checks import upgrade  # noqa: E402
from checks.debian import Root  # noqa: E402

PACKAGES = """
    gnome-shell dbus dconf-gsettings-backend libglib2.0-bin libgl1-mesa-dri fonts-dejavu-core
    ibus ibus-gtk3 ibus-gtk4 python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0 libx11-data python3-venv
    libegl1 libgl1 libwayland-cursor0 libwayland-egl1 anarchism
    chromium firefox-esr xvfb xdotool x11-xkb-utils libxcb-cursor0 libxcb-icccm4 libxcb-image0
    libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0
""".split()
SOURCE, VENV = "/opt/wordpilot", "/opt/venv"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
# The daemons end with their namespace, and Xvfb's sockets stay in it. `sh` remains as its first
# process, since ibus-daemon will not run as a child of that.
APART = ["unshare", "--pid", "--mount", "--kill-child", "sh", "-c"]
APART += ['mount -t tmpfs tmpfs /tmp/.X11-unix && "$@"; exit', "sh"]


def build(root):
    if not root.home.exists():
        root.create("trixie", ready_made=None)
    root.install("eatmydata")
    root.as_root("eatmydata", "apt-get", "install", "--yes", "--no-install-recommends", *PACKAGES)
    root.as_root("python3", "-m", "venv", VENV)


def install_working_tree(root):
    source = root.folder / SOURCE.lstrip("/")
    installed = root.folder / VENV.lstrip("/") / "pyproject.toml"
    shutil.rmtree(source, ignore_errors=True)
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=CLONE, text=True).splitlines():
        if (CLONE / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CLONE / name, source / name)
    root.as_root("chown", "--recursive", root.home.name, SOURCE)
    project = (source / "pyproject.toml").read_bytes()
    if not installed.exists() or installed.read_bytes() != project:
        shutil.copyfile(CERTIFICATES, root.folder / CERTIFICATES.lstrip("/"))
        pip = [f"{VENV}/bin/pip", "install", "--cert", CERTIFICATES]
        root.as_root(*pip, "--editable", SOURCE, "hypothesis", "pytest", "pytest-qt")
        installed.write_bytes(project)


@contextmanager
def installed(deb, root):
    upgrade.install(deb, root)
    try:
        yield
    finally:
        root.as_root("apt-get", "purge", "--yes", "wordpilot")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument("--root", type=Path, default=CLONE / "build" / "gnome")
    parser.add_argument("--deb", type=Path, help="test this package, and not the working tree")
    parser.add_argument("--typist", action="store_true", help="run benchmarks/gnome_typist.py")
    options, arguments = parser.parse_known_args()
    root = Root(options.root.resolve())
    Path("/tmp/.X11-unix").mkdir(exist_ok=True)
    if not (root.folder / VENV.lstrip("/")).exists():
        build(root)
    install_working_tree(root)
    if options.typist:
        arguments.insert(0, "benchmarks/gnome_typist.py")
    elif not any(argument.startswith("tests/") for argument in arguments):
        arguments += ["tests/gnome/test_gnome.py", "tests/gnome/test_gnome_browsers.py"]
    program = f"{VENV}/bin/{'python' if options.typist else 'pytest'}"
    command = root.as_user("", "env", "-C", SOURCE, program, *arguments)
    with installed(options.deb, root) if options.deb else nullcontext():
        return subprocess.call([*APART, *command])


if __name__ == "__main__":
    sys.exit(main())
