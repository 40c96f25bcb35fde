"""The PyInstaller spec for Linux, Windows and macOS. Run it through packaging/build.py."""

import sys
from importlib.metadata import version

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.append(SPECPATH)
from installers import contents, licences, macos, places, windows
from lock import PROJECT
from wordpilot.engine.meanings import wordnet

packages = list(PROJECT["tool"]["setuptools"]["package-dir"])
found = Analysis(
    ["entry.py"],
    # Commands are imported by name, and jobs by pickle.
    hiddenimports=[module for package in packages for module in collect_submodules(package)],
    datas=[
        *(file for package in packages for file in collect_data_files(package)),
        *copy_metadata("wordpilot"),
        *copy_metadata(wordnet.PACKAGE),
        *((str(wordnet.folder() / name), wordnet.FOLDER) for name in wordnet.FILES),
        (str(places.BUNDLES), "wordpilot/models/neural"),
    ],
    excludes=contents.UNUSED_MODULES,
)
scripts = contents.start_up_scripts(found.scripts)
files = contents.needed(found.binaries + found.datas)
licences.collect([*scripts, *found.pure, *files], places.LICENCES)
files += Tree(str(places.LICENCES), prefix="licences")
modules = PYZ(found.pure)
if sys.platform == "linux":
    # The loader's own two modules come with the archive, and would replace the stripped ones.
    modules.dependencies = contents.stripped_for_linux(modules.dependencies)
    files = contents.stripped_for_linux(files)
    places.SYSTEM_LIBRARIES.write_text("\n".join(contents.from_system(files)))

options = {"exclude_binaries": True, "upx": False}
if sys.platform == "win32":
    options |= {"icon": str(places.WINDOWS_ICON), "version": windows.details(version("wordpilot"))}
programs = [EXE(modules, scripts, name="wordpilot", console=sys.platform != "darwin", **options)]
if sys.platform == "win32":
    # As with python and pythonw: one program cannot both use a terminal and open without one.
    programs.append(EXE(modules, scripts, name="wordpilotw", console=False, **options))
folder = COLLECT(*programs, files, name=places.PROGRAM.name, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=places.APP.name,
        icon=str(places.icon(1024)),
        bundle_identifier=macos.IDENTIFIER,
        version=version("wordpilot"),
        info_plist=macos.PROPERTIES,
    )
