"""`wordpilot train`."""

from argparse import Namespace
from pathlib import Path

from wordpilot.cli.options import corpus_options, training_settings
from wordpilot.cli.progress import progress_bar
from wordpilot.cli.tables import print_json, printable
from wordpilot.engine.base.heap import seldom_collecting, share_one_heap
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.ngram.training.formats import check_output, is_arpa, save_model


def run(options: Namespace) -> int:
    check_output(options.output, options.files)
    settings = training_settings(options)
    if is_arpa(options.output):
        settings["classes"] = False
    recipe = TrainingOptions(corpus_options(options), **settings)
    share_one_heap(largest_mb=32, spare_mb=1000)  # The system is slow to give fresh pages.
    with progress_bar() as progress, seldom_collecting():
        model = train(options.files, recipe, progress)
    save_and_describe(model, options.output, as_json=options.json)
    return 0


def save_and_describe(model: Model, path: Path, *, as_json: bool) -> None:
    save_model(model, path)
    sizes, size = dict(enumerate(model.words.sizes, start=1)), path.stat().st_size
    classes = sum(model.classes.table.sizes) if model.classes and not is_arpa(path) else 0
    if as_json:
        print_json({"output": str(path), "bytes": size, "ngrams": sizes, "class_ngrams": classes})
        return
    for order, count in sizes.items():
        print(f"{order}-grams {count:>16,}")
    if classes:
        print(f"class n-grams {classes:>10,}")
    shown = f"{size / 1e6:.1f} MB" if size > 1e5 else f"{size / 1e3:.1f} kB"
    print(f"Wrote {printable(str(path))} ({shown})")
