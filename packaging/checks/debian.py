"""A new Debian root, with one user."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from checks.program import Command, run
from installers.places import ROOT as CLONE

HOME = "/home/writer"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
_USER = 1000
# The mounts are the command's own, and go when it ends. Chromium's sandbox fails in a mere chroot.
_ENTER = """set -e
mount --bind "$0" "$0"
cd "$0"
mount -t proc proc proc
mount --rbind /dev dev
mount --rbind /sys sys
mount --bind /tmp/.X11-unix tmp/.X11-unix
pivot_root . mnt
umount --lazy /mnt
exec chroot "$@"
"""
_PATH = "PATH=/usr/sbin:/usr/bin:/sbin:/bin"
_SLOW_SECONDS = 1800


@dataclass(frozen=True)
class Root:
    folder: Path

    @property
    def home(self) -> Path:
        return self.path(HOME)

    def path(self, inside: str) -> Path:
        return self.folder / inside.lstrip("/")

    def create(self, suite: str, ready_made: Path | None) -> None:
        if ready_made:
            Root(ready_made).copy(self.folder)
        else:
            options = ["--variant=minbase", suite, str(self.folder), "http://deb.debian.org/debian"]
            run("debootstrap", *options, seconds=_SLOW_SECONDS)
        for name in ("etc/hosts", "etc/resolv.conf"):
            shutil.copyfile(f"/{name}", self.folder / name)
        (self.folder / "tmp/.X11-unix").mkdir(exist_ok=True)
        self.as_root("useradd", "--create-home", f"--uid={_USER}", self.home.name)
        self.as_root("apt-get", "update")

    def give_sudo(self) -> None:
        self.install("sudo")
        (self.folder / "etc/sudoers.d/user").write_text(f"{self.home.name} ALL=NOPASSWD: ALL\n")

    def copy(self, folder: Path) -> "Root":
        run("cp", "--archive", "--one-file-system", self.folder, folder)
        return Root(folder)

    def as_root(self, *command: str) -> str:
        enter = ["unshare", "--mount", "sh", "-c", _ENTER, self.folder, "/"]
        settings = ["env", "-i", _PATH, "DEBIAN_FRONTEND=noninteractive"]
        return run(*map(str, enter), *settings, *command, seconds=_SLOW_SECONDS)

    def install(self, *packages: str) -> None:
        self.as_root("apt-get", "install", "--yes", "--no-install-recommends", *packages)

    def install_quickly(self, *packages: str) -> None:
        """Install many packages without waiting for the disk after each."""
        self.install("eatmydata")
        install = ["apt-get", "install", "--yes", "--no-install-recommends"]
        self.as_root("eatmydata", *install, *packages)

    def trust_host_certificates(self) -> None:
        shutil.copyfile(CERTIFICATES, self.path(CERTIFICATES))

    def take_working_tree(self, inside: str, keeping: Collection[str] = ()) -> None:
        """Give the user the clone's files as they are now, in place of an earlier copy."""
        folder = self.path(inside)
        if stale := [path for path in folder.glob("*") if path.name not in keeping]:
            run("rm", "--recursive", *stale)
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in run(*listing, cwd=CLONE).split("\0"):
            if (CLONE / name).is_file():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(CLONE / name, folder / name)
        self.as_root("chown", "--recursive", self.home.name, inside)

    def as_user(self, display: str, *command: str, online: bool = False) -> Command:
        """Give what runs `command` in the user's home."""
        apart = ["--mount"] if online else ["--mount", "--net"]
        enter = ["unshare", *apart, "sh", "-c", _ENTER, str(self.folder)]
        settings = ["env", "-i", "-C", HOME, _PATH, f"HOME={HOME}", "LANG=C.UTF-8"]
        user = [f"--userspec={_USER}:{_USER}", "/"]
        return [*enter, *user, *settings, f"DISPLAY={display}", *command]
