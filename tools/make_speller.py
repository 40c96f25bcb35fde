"""Make the speller's index for the bundled tables. Run it after they or the dictionary change."""

from wordpilot.engine.base.arrayfile import write_arrays
from wordpilot.engine.language.english import SPELLER_INDEX, TABLES
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.index import make_index

if __name__ == "__main__":
    write_arrays(SPELLER_INDEX, make_index(Model.load(TABLES)))
