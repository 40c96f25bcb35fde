"""The Settings dialog. Each change takes effect at once."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Slot
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QScrollArea,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from wordpilot.gui import keys
from wordpilot.gui.settings import PLACES, THEMES, Settings, definition
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.question import ask

_Control = QCheckBox | QComboBox | QSpinBox | QDoubleSpinBox
_SECOND = 1000  # Times are stored in milliseconds.


class SettingsDialog(Dialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__("settingsDialog", "Settings", QSize(540, 540), parent)
        self._settings = settings
        self._controls: dict[str, _Control] = {}
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName("Kinds of settings")
        self.page.addWidget(self._tabs)

        self._add_page("&Text")
        self._choice("theme", "C&olours", THEMES)
        fonts = {name: name for name in QFontDatabase.families()}
        self._choice("font", "&Font", {"": "As the system"} | fonts)
        self._number("font_size", "&Size")
        self._number("line_spacing", "&Line spacing", "%", step=10)
        self._number("character_limit", "Character li&mit", step=10, zero="None")
        self._add_rule()
        self._switch("adds_capitals", "Start each sentence with a ca&pital")
        self._switch("corrects_slips", "Co&rrect small slips for me, such as “teh”")
        self._switch("underlines", "&Underline mistakes")

        self._add_page("Su&ggestions")
        self._number("chip_count", "&Number of suggestions")
        self._choice("chip_place", "&Place", PLACES)
        self._choice("pick_keys", "&Keys that take them", keys.SCHEMES)
        self._number("letters_to_wait", "&Letters before suggesting", zero="None")
        self._add_rule()
        self._switch("tab_picks", "Ta&b takes the bold one")
        self._switch("adds_spaces", "Add &spaces automatically")
        self._switch("shows_phrases", "Show p&hrases")

        self._add_page("Spee&ch")
        self._switch("speaks_sentences", "Speak each &finished sentence")
        self._switch("echoes_words", "Read each &word as it is typed")
        self._switch("speaks_picks", "Read each &suggestion that I take")
        self._switch("speaks_chips", "Read what is &pointed at or scanned")
        self._number("speech_rate", "Sp&eed", "%", step=5)
        self._add_rule()
        self._switch("announces_chips", "Tell a screen &reader the suggestions")
        self._time("announce_ms", "After a pa&use of")

        self._add_page("&Access")
        self._switch("shows_keyboard", "Show the &on-screen keyboard")
        self._switch("keyboard_is_alphabetical", "Put its letters in alpha&betical order")
        self._add_rule()
        self._switch("dwells", "Choose by resting the &pointer")
        self._time("dwell_ms", "&Resting time")
        self._add_rule()
        self._switch("scans", "&Scan with one switch or two")
        switches = {name: name for name in keys.SWITCHES}
        self._choice("switch", "Switch &key", switches)
        self._choice("second_switch", "Second switch, to &move on", {"": "None"} | switches)
        self._time("scan_ms", "Time on &each step")
        self._time("switch_rest_ms", "&Ignore a second press for", zero="No time")

        self.add_button("defaults", "Restore &defaults").clicked.connect(self._restore_defaults)
        self.add_close_button().setDefault(True)
        self._tabs.setFocus()
        self._keep_switches_apart()
        settings.changed.connect(self._follow_setting)

    def _add_page(self, title: str) -> None:
        page = QWidget()
        page.setObjectName("settingsPage")
        self._form = QFormLayout(page)
        self._form.setContentsMargins(0, 14, 4, 4)
        self._form.setSpacing(10)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(page)
        self._tabs.addTab(area, title)

    def _keep_switches_apart(self) -> None:
        box = self._controls["second_switch"]
        assert isinstance(box, QComboBox)
        for index, name in enumerate(keys.SWITCHES, 1):
            is_taken = name == self._settings.switch
            box.setItemText(index, f"None: {name} is the first switch" if is_taken else name)

    def _add_rule(self) -> None:
        self._form.addRow(rule := QFrame())
        rule.setObjectName("rule")

    def _choice(self, name: str, label: str, choices: dict[str, str]) -> None:
        box = QComboBox()
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(14)
        for value, text in choices.items():
            box.addItem(text, value)
        self._add(name, label, box)
        box.currentIndexChanged.connect(lambda: self._store(name, box.currentData()))

    def _number(self, name: str, label: str, unit: str = "", step: int = 1, zero: str = "") -> None:
        allowed = _allowed(name)
        # Without keyboard tracking, typing 280 does not pass through 2 and 28.
        box = QSpinBox(minimum=allowed[0], maximum=allowed[-1], suffix=unit, singleStep=step)
        box.setKeyboardTracking(False)
        box.setSpecialValueText(zero)
        self._add(name, label, box)
        box.valueChanged.connect(partial(self._store, name))

    def _time(self, name: str, label: str, zero: str = "") -> None:
        allowed = _allowed(name)
        box = QDoubleSpinBox(suffix=" seconds", decimals=2, singleStep=0.1)
        box.setSpecialValueText(zero)
        box.setRange(allowed[0] / _SECOND, allowed[-1] / _SECOND)
        box.setKeyboardTracking(False)
        self._add(name, label, box)
        box.valueChanged.connect(lambda seconds: self._store(name, round(seconds * _SECOND)))

    def _switch(self, name: str, label: str) -> None:
        box = QCheckBox(label)
        self._add(name, label, box)
        box.toggled.connect(partial(self._store, name))

    def _add(self, name: str, label: str, control: _Control) -> None:
        control.setObjectName(name)
        control.setAccessibleName(label.replace("&", ""))
        self._controls[name] = control
        _show(control, getattr(self._settings, name))
        if isinstance(control, QCheckBox):
            self._form.addRow(control)
        else:
            self._form.addRow(label, control)
            # A form would set the label level with the top of its control.
            self._form.labelForField(control).setMinimumHeight(control.sizeHint().height())

    def _store(self, name: str, value: object) -> None:
        setattr(self._settings, name, value)

    @Slot(str)
    def _follow_setting(self, name: str) -> None:
        self._keep_switches_apart()
        if control := self._controls.get(name):
            with QSignalBlocker(control):
                _show(control, getattr(self._settings, name))

    @Slot()
    def _restore_defaults(self) -> None:
        if ask(self, "Set all of these back to their defaults?", "&Restore", cautious=True):
            for name, control in self._controls.items():
                _show(control, definition(name).default)


def _allowed(name: str) -> range:
    allowed = definition(name).allowed
    assert isinstance(allowed, range)
    return allowed


def _show(control: _Control, value: int | str) -> None:
    if isinstance(control, QComboBox):
        control.setCurrentIndex(max(0, control.findData(value)))
    elif isinstance(control, QSpinBox):
        control.setValue(int(value))
    elif isinstance(control, QDoubleSpinBox):
        control.setValue(int(value) / _SECOND)
    else:
        control.setChecked(bool(value))
