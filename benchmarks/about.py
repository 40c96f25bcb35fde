"""Compare the keys saved with no topic, with it pasted above the text, and with it as `about`.

The lines of a file are its paragraphs, in their order. A "reply" is one paragraph, and answers the
few before it. An "essay" paragraph is taken out of a chapter, and the rest of that is its topic.
"""

import time
from itertools import accumulate
from statistics import mean

from arguments import Parser
from scorer import score
from texts import SPECIALISTS, first_lines, lines_of

from wordpilot.engine import Assistant
from wordpilot.engine.topic.reader import TopicReader
from wordpilot.engine.topic.topic import MOST_CHARACTERS

MESSAGE, CHAPTER = 700, 50_000  # in characters, at least
PARAGRAPH = range(25, 150)  # in words
EVERY = 7  # of the paragraphs that are long enough, one in so many is typed


def filling(lines, characters):
    sizes = accumulate(map(len, lines), initial=0)
    return [line for line, size in zip(lines, sizes, strict=False) if size < characters]


def typed_lines(lines, words):
    fitting = [line for line in lines[EVERY:] if len(line.split()) in PARAGRAPH]
    return list(first_lines(fitting[::EVERY], words))


def replies(lines, words):
    for line in typed_lines(lines, words):
        yield "\n\n".join(filling(lines[: lines.index(line)][::-1], MESSAGE)[::-1]), line


def essays(lines, words):
    for start in range(0, len(lines), len(filling(lines, CHAPTER))):
        chapter = filling(lines[start:], CHAPTER)
        typed = typed_lines(chapter, words)
        topic = "\n\n".join(line for line in chapter if line not in typed)
        yield from ((topic, line) for line in typed)
        if (words := words - sum(len(line.split()) for line in typed)) <= 0:
            return


WAYS = {
    "none": lambda assistant, topic, text: assistant.suggest(text),
    "pasted": lambda assistant, topic, text: assistant.suggest(f"{topic}\n\n{text}"),
    "about": lambda assistant, topic, text: assistant.suggest(text, about=topic),
}


def saved(assistant, way, cases):
    def typing(topic, line):
        return score(lambda text: [s.text for s in WAYS[way](assistant, topic, text)], [line])

    tallies = [typing(*case) for case in cases]
    return 100 * sum(t.keys_saved for t in tallies) / sum(t.characters for t in tallies)


def report_speed(assistant, lines):
    """The times are the processor's, in milliseconds. Suggestions may be phrases."""

    def timed(call, *arguments):
        began = time.process_time()
        return call(*arguments), 1000 * (time.process_time() - began)

    def suggest(text):
        found, took = timed(assistant.suggest, text, 3, True)
        keys.append(took)
        return [each.text for each in found]

    typed, whole = typed_lines(lines, 600), "\n\n".join(lines)
    print("characters   reading  longest step  taking on  key: mean    p99")
    for size in (0, CHAPTER, MOST_CHARACTERS):
        reader, topic = TopicReader((whole * (size // len(whole) + 1))[:size]).steps(), None
        steps, keys = [], []
        while not topic:
            topic, took = timed(next, reader)
            steps.append(took)
        _, taking_on = timed(assistant.use_topic, topic if size else None)
        score(suggest, typed)
        p99 = sorted(keys)[len(keys) * 99 // 100]
        print(f"{size:10,}{sum(steps):10.0f}{max(steps):14.1f}{taking_on:11.1f}", end="")
        print(f"{mean(keys):11.2f}{p99:7.2f}")


def main():
    parser = Parser(__doc__, SPECIALISTS, words=600, neural=True)
    parser.add_argument("--speed", action="store_true", help="time large topics instead")
    options = parser.parse_args()
    assistant = Assistant.load(neural=options.neural)
    texts = [list(lines_of(path)) for path in options.files]
    if options.speed:
        report_speed(assistant, [line for lines in texts for line in lines])
        return
    print("      " + "".join(f"{way:>8}" for way in WAYS))
    for name, kind in (("reply", replies), ("essay", essays)):
        cases = [list(kind(lines, options.words)) for lines in texts]
        figures = (mean(saved(assistant, way, each) for each in cases) for way in WAYS)
        print(f"{name:6}" + "".join(f"{figure:8.2f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
