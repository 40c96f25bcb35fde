"""`wordpilot download`."""

from argparse import Namespace

from tqdm import tqdm

from wordpilot.engine import Assistant
from wordpilot.engine.neural.catalog import MODELS
from wordpilot.engine.neural.download import install
from wordpilot.engine.neural.storage import remove


def run(options: Namespace) -> int:
    model = MODELS[options.size]
    came_with = f"{model.repository} came with WordPilot"
    if options.remove:
        if model.folder.exists():
            print(f"Removing {model.folder}")
            remove(model)
        else:
            print("Nothing to remove.")
        if model.is_bundled:
            print(f"{came_with}, and goes only when WordPilot is uninstalled.")
        return 0
    if model.is_bundled:
        print(f"{came_with}. There is nothing to download.")
        return 0
    with tqdm(
        total=model.download_bytes, desc=model.repository, unit="B", unit_scale=True, disable=None
    ) as bar:
        install(model, bar.update, options.folder)
    # Shows that it runs, and does the work that would slow its first start.
    Assistant.load(neural=model.name).suggest("")
    print(f"{model.repository} is ready in {model.folder}")
    return 0
