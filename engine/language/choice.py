"""The languages that a writer may choose, bundled or trained, and which of them a name means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.base.files import home
from wordpilot.engine.language.catalog import bundled_pack, bundled_packs
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack

AT_ONCE = 2
BRITISH, AMERICAN = "en-GB", "en-US"
_SPELLINGS = {BRITISH: "British English", AMERICAN: "American English"}
# Canada mixes the two, so it has plain English.
_BY_REGION = dict.fromkeys(("gb", "uk", "ie", "au", "nz", "za", "in", "sg"), BRITISH) | {
    "us": AMERICAN,
    "ph": AMERICAN,
}
_TABLES = ".msgpack"


@dataclass(frozen=True, slots=True)
class Language:
    key: str  # a tag, a trained language's file name, or the path of other tables
    name: str
    own_name: str
    tables: Path
    tag: str = ""  # none for the user's tables, which hold their own

    @classmethod
    def of_tables(cls, path: Path) -> "Language":
        is_trained = path.parent == tables_folder(home())
        return cls(path.name if is_trained else str(path), path.stem, path.stem, path)


Naming = str | Language | Sequence[str | Language] | None


def tables_folder(folder: Path) -> Path:
    """Give where the languages that the user has trained are, in a WordPilot folder."""
    return folder / "languages"


def trained_languages() -> dict[str, Path]:
    return {path.stem: path for path in sorted(tables_folder(home()).glob(f"*{_TABLES}"))}


def all_languages() -> list[Language]:
    """Give English and its spellings, the user's own languages, and then the others by name."""
    english, *others = (_bundled(pack, pack.tag) for pack in bundled_packs())
    trained = map(Language.of_tables, trained_languages().values())
    return [english, *(_bundled(ENGLISH, tag) for tag in _SPELLINGS), *trained, *others]


def language_of_locale(locale: str) -> Language | None:
    """Give the bundled language for a tag such as "es-MX", or a locale such as "pt_BR.UTF-8"."""
    tag = locale.strip().partition(".")[0].partition("@")[0].lower().replace("_", "-")
    if locale.strip().lower().endswith("@latin"):
        tag = f"{tag.partition('-')[0]}-latn"
    if (pack := bundled_pack(tag)) is ENGLISH:
        spellings = (_BY_REGION[part] for part in tag.split("-") if part in _BY_REGION)
        return _bundled(ENGLISH, next(spellings, ENGLISH.tag))
    return _bundled(pack, pack.tag) if pack else None


def find_language(name: str) -> Language | None:
    """Take a tag, the name of a trained language, or that of a bundled one, in that order."""
    if not name.endswith(_TABLES) and (tagged := language_of_locale(name)):
        return tagged
    if path := trained_languages().get(name.removesuffix(_TABLES)):
        return Language.of_tables(path)
    wanted = name.strip().casefold()
    named = (it for it in all_languages() if wanted in (it.name.casefold(), it.own_name.casefold()))
    return next(named, None)


def chosen_languages(model: str | PathLike[str] | None, naming: Naming) -> list[Language]:
    """Give the one or two languages that are meant. The tables at `model` come first."""
    names = [naming] if isinstance(naming, str | Language) else [*(naming or ())]
    own = [] if model is None else [Language.of_tables(Path(model))]
    languages = [*dict.fromkeys([*own, *map(_required, names)])]
    if len(languages) > AT_ONCE:
        raise ModelError(f"Choose one language or two, not {len(languages)}.")
    if len({language.tables for language in languages}) < len(languages):
        raise ModelError(f"Choose {languages[0].name} or {languages[1].name}, not both.")
    return languages or [_bundled(ENGLISH, ENGLISH.tag)]


def available_languages(keys: Iterable[object]) -> list[Language]:
    """Give those of some stored keys that are still there, and that go together."""
    found = filter(None, (find_language(key) for key in keys if isinstance(key, str)))
    return list({language.tables: language for language in found}.values())[:AT_ONCE]


def languages_for_system(locales: Iterable[str]) -> list[Language]:
    """Give English, as the system spells it, and beside it the system's own language."""
    found = [*filter(None, map(language_of_locale, locales))]
    english = (language for language in found if language.tables == ENGLISH.tables)
    first = next(english, _bundled(ENGLISH, ENGLISH.tag))
    return [*dict.fromkeys([first, *found[:1]])]


def title_of(languages: Iterable[Language]) -> str:
    return " and ".join(language.name for language in languages)


def _required(name: str | Language) -> Language:
    if found := name if isinstance(name, Language) else find_language(name):
        return found
    raise ModelError(f"There is no language “{name}”. “wordpilot languages” lists them.")


def _bundled(pack: LanguagePack, tag: str) -> Language:
    assert pack.tables
    spelling = _SPELLINGS.get(tag)
    return Language(tag, spelling or pack.name, spelling or pack.own_name, pack.tables, tag)
