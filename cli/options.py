"""Turn the workbench's arguments into the engine's options."""

from argparse import Namespace
from typing import Any

from wordpilot.cli.reading import reading_options
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sampling import Sample


def corpus_options(options: Namespace) -> CorpusOptions:
    reading = reading_options(options)
    lists = options.profanity, options.stop_words, options.dictionary
    return CorpusOptions(
        only=options.only,
        samples={pattern: Sample.parse(amount) for pattern, amount in options.sample},
        seed=options.seed,
        cleaning=Cleaning(options.drop, *lists, reading=reading),
        reading=reading,
    )


def training_settings(options: Namespace) -> dict[str, Any]:
    """Give those that the user set, by their names in TrainingOptions."""
    settings = {
        "weights": dict(options.weight) or None,
        "exclusions": options.exclude or None,
        "min_sources": options.min_sources,
        "order": options.order,
        "smoothing": options.smoothing,
        "classes": False if options.no_classes else None,
        "class_words": options.class_words,
        "min_counts": options.min_count,
        "coverage": options.coverage,
        "max_ngrams": options.max_ngrams,
        "max_mb": options.max_mb,
    }
    return {name: value for name, value in settings.items() if value is not None}
