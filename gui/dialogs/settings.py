"""The Settings dialog. Each change takes effect at once."""

from functools import partial
from inspect import getattr_static

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Slot
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QScrollArea,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from wordpilot.engine.service.settings import Setting
from wordpilot.gui import keys
from wordpilot.gui.settings import PLACES, THEMES, Settings
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.question import ask

_Control = QCheckBox | QComboBox | QSpinBox


class SettingsDialog(Dialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__("settingsDialog", "Settings", QSize(500, 400), parent)
        self._settings = settings
        self._controls: dict[str, _Control] = {}
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName("Kinds of settings")
        self.page.addWidget(self._tabs)

        self._add_page("&Text")
        self._choice("theme", "C&olours", THEMES)
        fonts = {name: name for name in QFontDatabase.families()}
        self._choice("font", "&Font", {"": "As the system"} | fonts)
        self._number("font_size", "&Size", " pt")
        self._number("line_spacing", "&Line spacing", " %", step=10)
        self._number("character_limit", "Character li&mit", step=10, zero="None")
        self._switch("adds_capitals", "Start each sentence with a ca&pital")
        self._switch("corrects_slips", "Correct su&re slips, such as “teh”, at the space")

        self._add_page("&Chips")
        self._number("chip_count", "&Number of chips")
        self._choice("chip_place", "&Place", PLACES)
        self._choice("pick_keys", "Pick &keys", keys.SCHEMES)
        self._number("letters_to_wait", "&Letters before suggesting", zero="None")
        self._switch("tab_picks", "Ta&b picks the bold word")
        self._switch("adds_spaces", "Add &spaces automatically")

        self._add_page("&Access")
        self._switch("shows_keyboard", "Show the &on-screen keyboard")
        self._switch("keyboard_is_alphabetical", "Put its letters in alpha&betical order")
        self._switch("dwells", "Choose by resting the &pointer")
        self._number("dwell_ms", "&Resting time", " ms", step=100)
        self._switch("scans", "&Scan with one switch or two")
        switches = {name: name for name in keys.SWITCHES}
        self._choice("switch", "Switch &key", switches)
        self._choice("second_switch", "Second switch, to &move on", {"": "None"} | switches)
        self._number("scan_ms", "Time on &each step", " ms", step=100)
        self._number("switch_rest_ms", "&Ignore a second press for", " ms", step=100, zero="None")
        self._switch("announces_chips", "Tell a screen reader the chips after a pa&use")
        self._number("announce_ms", "&Length of the pause", " ms", step=100)

        self.add_button("defaults", "Restore &defaults").clicked.connect(self._restore_defaults)
        self.add_close_button().setDefault(True)
        self._tabs.setFocus()
        settings.changed.connect(self._follow_setting)

    def _add_page(self, title: str) -> None:
        page = QWidget()
        page.setObjectName("settingsPage")
        self._form = QFormLayout(page)
        self._form.setContentsMargins(16, 16, 16, 16)
        self._form.setSpacing(10)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(page)
        self._tabs.addTab(area, title)

    def _choice(self, name: str, label: str, choices: dict[str, str]) -> None:
        box = QComboBox()
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(14)
        for value, text in choices.items():
            box.addItem(text, value)
        self._add(name, label, box)
        box.currentIndexChanged.connect(lambda: self._store(name, box.currentData()))

    def _number(self, name: str, label: str, unit: str = "", step: int = 1, zero: str = "") -> None:
        allowed = _definition(name).allowed
        assert isinstance(allowed, range)
        # Without keyboard tracking, typing 280 does not pass through 2 and 28.
        box = QSpinBox(minimum=allowed[0], maximum=allowed[-1], suffix=unit, singleStep=step)
        box.setKeyboardTracking(False)
        box.setSpecialValueText(zero)
        self._add(name, label, box)
        box.valueChanged.connect(partial(self._store, name))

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
        if control := self._controls.get(name):
            with QSignalBlocker(control):
                _show(control, getattr(self._settings, name))

    @Slot()
    def _restore_defaults(self) -> None:
        if ask(self, "Set all of these back to their defaults?", "&Restore", cautious=True):
            for name, control in self._controls.items():
                _show(control, _definition(name).default)


def _definition(name: str) -> Setting[int | str]:
    setting: Setting[int | str] = getattr_static(Settings, name)
    return setting


def _show(control: _Control, value: int | str) -> None:
    if isinstance(control, QComboBox):
        control.setCurrentIndex(max(0, control.findData(value)))
    elif isinstance(control, QSpinBox):
        control.setValue(int(value))
    else:
        control.setChecked(bool(value))
