"""Score WordPilot or a peer on text with a document a line: accuracy, keys saved, time a key."""

import importlib
import json
import resource
import time
from statistics import mean

from arguments import Parser, existing
from scorer import chips_of, score
from texts import GENERAL, lines_of

PEERS = ("presage", "onboard", "stupid_backoff", "smollm")


def predictor(options, path):
    if options.peer:
        return importlib.import_module(f"peers.{options.peer}").load()
    from wordpilot.engine import Assistant

    # keys.py also runs this on checkouts that have no languages.
    language = {"language": options.language} if options.language else {}
    assistant = Assistant.load(options.model, options.neural, options.profile, **language)
    for line in lines_of(options.earlier / path.name) if options.earlier else ():
        assistant.learn(line)
    return chips_of(assistant, options.phrases)


def figures(suggest, path, options):
    manner = {"exact_case": options.exact_case, "overlook": options.overlook}
    began = time.process_time()
    tally = score(suggest, lines_of(path), options.words, **manner)
    processor, times = time.process_time() - began, sorted(tally.seconds)
    if not tally.words:
        raise SystemExit(f"{path} has no words.")
    return {
        **{name: getattr(tally, name) for name in ("words", "top1", "top3", "saved")},
        "mean_ms": 1000 * mean(times),
        "p99_ms": 1000 * times[len(times) * 99 // 100],
        "cpu_ms": 1000 * processor / len(times),  # has the scorer's too, but little of the load
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
    }


def main():
    parser = Parser(__doc__, GENERAL, words=1500, neural="any")
    add = parser.add_argument
    add("--peer", choices=PEERS, help="its file in peers/ says what to install")
    add("--model", type=existing, help="tables other than the bundled ones")
    add("--language", action="append", help="a tag; give it twice for two at once")
    learned = parser.add_mutually_exclusive_group().add_argument
    learned("--profile", type=existing, help="use the words learned in this folder")
    learned("--earlier", type=existing, help="first learn the file of the same name in this folder")
    add("--phrases", action="store_true", help="let a chip hold several words, as in the window")
    add("--overlook", type=float, default=0.0, help="the chance of missing a right chip")
    add("--exact-case", action="store_true", help="a chip in the wrong case is a miss")
    add("--json", action="store_true", help="print the means alone")
    options = parser.parse_args()
    if options.peer and (options.neural or options.model or options.profile or options.earlier):
        parser.error("a peer has its own model, and learns nothing beforehand")
    if options.peer and options.phrases:
        parser.error("a peer offers single words")
    rows, suggest = [], None
    for path in options.files:
        if options.earlier or not suggest:
            suggest = predictor(options, path)
        rows.append(figures(suggest, path, options))
    means = {column: mean(row[column] for row in rows) for column in rows[0]}
    means["peak_mb"] = rows[-1]["peak_mb"]
    if options.json:
        print(json.dumps(means))
        return
    print(f"{'':16}" + "".join(f"{column:>10}" for column in means))
    for name, row in zip([*(p.stem for p in options.files), "mean"], [*rows, means], strict=True):
        words, *rest = row.values()
        print(f"{name:16}{words:10.0f}" + "".join(f"{figure:10.2f}" for figure in rest))


if __name__ == "__main__":
    main()
