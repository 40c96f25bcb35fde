"""Make the speller's index for the bundled tables. Run it after they or the dictionary change."""

from wordpilot.engine.base.arrayfile import write_arrays
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.index import BUNDLED_INDEX, make_index
from wordpilot.engine.spelling.language import BUNDLED_MODEL

if __name__ == "__main__":
    write_arrays(BUNDLED_INDEX, make_index(Model.load(BUNDLED_MODEL), is_english=True))
