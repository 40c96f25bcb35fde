"""`wordpilot download`."""

from argparse import Namespace

from tqdm import tqdm

from wordpilot.engine import Assistant
from wordpilot.engine.neural.catalog import MODELS
from wordpilot.engine.neural.download import install
from wordpilot.engine.neural.storage import remove


def run(options: Namespace) -> int:
    model = MODELS[options.size]
    if options.remove:
        print(f"Removing {model.folder}" if model.folder.exists() else "Nothing to remove.")
        remove(model)
        return 0
    with tqdm(
        total=model.download_bytes, desc=model.repository, unit="B", unit_scale=True, disable=None
    ) as bar:
        install(model, bar.update, options.folder)
    # Shows that it runs, and does the work that would slow its first start.
    Assistant.load(neural=model.name).suggest("")
    print(f"{model.repository} is ready in {model.folder}")
    return 0
