"""Score the bundled languages: keys saved, false underlines, and the time to load.

A file's name begins with its language's tag, as in es-news.txt. With --neural, the model is used
even in a language that does without it, to show whether it should.
"""

import time
from dataclasses import replace

from arguments import Parser
from scorer import chips_of, score
from texts import first_lines, lines_of

from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.language.catalog import bundled_pack
from wordpilot.engine.neural import catalog
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.spelling.lexicon import Lexicon


def load(pack, neural, share):
    model = Model.load(pack.tables)
    if neural:
        pack = replace(pack, neural_models=(neural,), neural_share=share or pack.neural_share)
    lexicon = Lexicon(replace(model, pack=pack), pack.tables)
    return Monolingual(Profile(lexicon, None))


def main():
    parser = Parser(__doc__, ["german"], kind="text", words=1500, neural=True)
    parser.add_argument("--share", type=float, help="the neural model's, from 0 to 1")
    options = parser.parse_args()
    columns = "load s,speller s,top3,saved,mean ms,marks/1000".split(",")
    print(f"{'':16}" + "".join(f"{column:>12}" for column in columns))
    for path in options.files:
        if not (pack := bundled_pack(path.stem.replace("german", "de"))):
            parser.error(f"{path.name} does not begin with a language's tag")
        began = time.process_time()
        assistant = load(pack, options.neural, options.share)
        loaded = time.process_time()
        assistant.corrections("", "qq")
        waits = loaded - began, time.process_time() - loaded
        if options.neural:
            assistant.use_neural(catalog.installed(options.neural))
        lines = list(first_lines(lines_of(path), options.words))
        tally, text = score(chips_of(assistant), lines), "\n".join(lines)
        key_ms = 1000 * sum(tally.seconds) / len(tally.seconds)
        marks = 1000 * len(assistant.doubts(text)) / len(text.split())
        row = *waits, tally.top3, tally.saved, key_ms, marks
        print(f"{path.name:16}" + "".join(f"{figure:12.2f}" for figure in row))


if __name__ == "__main__":
    main()
