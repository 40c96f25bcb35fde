"""The list in which the writer ticks one language or two."""

from PySide6.QtCore import QSize, Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QWidget

from wordpilot.engine.language.choice import Language, all_languages, title_of
from wordpilot.engine.text.words import bare
from wordpilot.gui.controllers.languages import Languages
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.line_field import LineField

_ADVICE = "Tick one language, or two. With two, the suggestions follow each sentence."
_STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class _TickList(QListWidget):
    """The whole of a row is its tick box."""

    hit = Signal(QListWidgetItem)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            self.hit.emit(item)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


class LanguagesDialog(Dialog):
    def __init__(self, languages: Languages, parent: QWidget) -> None:
        super().__init__("languagesDialog", "Languages", QSize(440, 540), parent)
        self._languages, self._ticked = languages, list(languages.chosen)
        self._all = [*dict.fromkeys([*self._ticked, *languages.earlier, *all_languages()])]
        self._search = LineField(placeholderText="Type to find a language; Enter ticks it")
        self._search.setObjectName("findLanguage")
        self._search.setAccessibleName("Find a language")
        self._list = _TickList()
        self._list.setObjectName("languageList")
        self._list.setAccessibleName("Languages")
        self._list.addItems([*map(_label, self._all)])
        self._outcome = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._outcome.setObjectName("tickedLanguages")
        for widget in (QLabel(_ADVICE, wordWrap=True), self._search, self._list, self._outcome):
            self.page.addWidget(widget)
        self._use = self.add_button("useLanguages", "&Use")
        self._use.setDefault(True)
        self._use.clicked.connect(self._finish)
        self.add_close_button().setText("Cancel")
        self._show_ticks()
        self._filter("")
        self._search.textChanged.connect(self._filter)
        self._list.hit.connect(self._toggle)
        self._list.itemChanged.connect(self._toggle)
        self._search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search field leaves these keys alone, so all can be done without leaving it."""
        shown, current = self._shown(), self._list.currentRow()
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self._search.hasFocus() and is_enter and self._search.text():
            if shown:
                self._toggle(self._list.item(current))
                self._search.clear()
        elif self._search.hasFocus() and event.key() in _STEPS and shown:
            place = shown.index(current) + _STEPS[event.key()]
            self._list.setCurrentRow(shown[max(0, min(place, len(shown) - 1))])
            if not self._search.text():
                self._list.setFocus()
        else:
            super().keyPressEvent(event)

    @Slot(str)
    def _filter(self, text: str) -> None:
        wanted = bare(text.strip())
        for row, language in enumerate(self._all):
            names = bare(f" {language.name} {language.own_name} {language.tag}")
            self._list.setRowHidden(row, f" {wanted}" not in names.replace("(", ""))
        shown = self._shown()
        exact = (row for row in shown if wanted in map(bare, _names(self._all[row])))
        self._list.setCurrentRow(next(exact, next(iter(shown), -1)))

    def _shown(self) -> list[int]:
        return [row for row in range(len(self._all)) if not self._list.isRowHidden(row)]

    @Slot(QListWidgetItem)
    def _toggle(self, item: QListWidgetItem) -> None:
        """A new tick takes the place of another spelling of its language, or of the second tick."""
        language, ticked = self._all[self._list.row(item)], self._ticked
        if language in ticked:
            ticked.remove(language)
        else:
            same = (place for place, each in enumerate(ticked) if each.tables == language.tables)
            place = next(same, 1)
            ticked[place : place + 1] = [language]
        self._show_ticks()
        self._languages.announce(self._outcome.text())

    def _show_ticks(self) -> None:
        self._list.blockSignals(True)
        for row, language in enumerate(self._all):
            state = Qt.CheckState.Checked if language in self._ticked else Qt.CheckState.Unchecked
            self._list.item(row).setCheckState(state)
        self._list.blockSignals(False)
        self._outcome.setText(f"Ticked: {title_of(self._ticked) or 'none'}.")
        self._use.setEnabled(bool(self._ticked))

    @Slot()
    def _finish(self) -> None:
        self.accept()
        self._languages.use(self._ticked)


def _names(language: Language) -> tuple[str, ...]:
    return language.name, language.own_name, language.tag or language.name


def _label(language: Language) -> str:
    if not language.tag:
        return f"{language.name}  ·  from my files"
    return "  ·  ".join(dict.fromkeys((language.name, language.own_name)))
