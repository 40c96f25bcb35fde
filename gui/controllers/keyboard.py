"""Show the on-screen keyboard when it is wanted, and give it its letters, commands and messages."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Slot

from wordpilot.engine.personal.messages import Message
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.messages import insert_message
from wordpilot.gui.controllers.speech import Speech
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.page import Page

if TYPE_CHECKING:
    from wordpilot.gui.access.keyboard import Keyboard
    from wordpilot.gui.access.layouts import Layout
    from wordpilot.gui.access.message_keys import MessageKeys


class OnScreenKeyboard(Controller):
    def __init__(self, speech: Speech, words: Words, page: Page) -> None:
        super().__init__(page)
        self._speech, self._words, self._page = speech, words, page
        self._keyboard: Keyboard | None = None
        self._messages: MessageKeys | None = None
        self._layout: Layout | None = None
        page.worker.loaded.connect(self._arrange)
        page.settings.changed.connect(self._follow_setting)
        words.changed.connect(self._renew_messages)
        self._arrange()

    @Slot(str)
    def _follow_setting(self, name: str) -> None:
        if name in ("shows_keyboard", "keyboard_is_alphabetical"):
            self._arrange()
        elif self._keyboard:
            self._keyboard.show_letters()  # The messages may have been erased.

    @Slot()
    def _arrange(self) -> None:
        page, layout = self._page, self._wanted_layout()
        if layout == self._layout:
            return
        page.scanner.take_in(list)
        if self._keyboard:
            self._keyboard.hide()
            self._keyboard.deleteLater()
        self._layout, self._keyboard, self._messages = layout, None, None
        if layout:
            self._build(layout)

    def _wanted_layout(self) -> "Layout | None":
        settings, assistant = self._page.settings, self._page.worker.service.assistant
        if not settings.shows_keyboard:
            return None
        from wordpilot.gui.access.layouts import layout_for

        if self._layout and not assistant:
            return self._layout
        models = [each.model for each in assistant.lexicon.alone] if assistant else []
        return layout_for(models, alphabetical=settings.keyboard_is_alphabetical)

    def _build(self, layout: "Layout") -> None:
        from wordpilot.gui.access.keyboard import Keyboard
        from wordpilot.gui.access.message_keys import MessageKeys

        page, speech = self._page, self._speech
        commands = {
            "Speak": speech.speak,
            "Stop": speech.stop,
            "Copy all": page.footer.copy_all,
            "Clear": self._clear,
        }
        insert = partial(insert_message, editor=page.editor)
        self._messages = MessageKeys(insert, self._keep, page.settings)
        self._keyboard = keyboard = Keyboard(
            page.editor, page.settings, layout, speech.pack, commands, self._messages
        )
        page.add_under_chips(keyboard)
        keyboard.messages_wanted.connect(self._list_messages)
        keyboard.rearranged.connect(page.scanner.start_over)
        page.scanner.take_in(keyboard.steps)

    def _clear(self) -> None:
        if not self._page.editor.document().isEmpty():
            self._page.footer.clear_text()
            self.said.emit("Cleared. Undo brings it back.")

    def _keep(self) -> None:
        if not self._words.may_add:
            self.said.emit("Private mode is on, so nothing can be kept.")
        elif text := self._page.editor.toPlainText().strip():
            self._words.change(lambda profile: profile.keep_message(text), "Kept as a message.")
        else:
            self.said.emit("Write the message first.")

    @Slot()
    def _renew_messages(self) -> None:
        if self._keyboard and self._keyboard.shows_messages:
            self._list_messages()

    @Slot()
    def _list_messages(self) -> None:
        self._words.run(lambda profile: profile.messages(), self._show_messages)

    def _show_messages(self, messages: list[Message]) -> None:
        if self._keyboard and self._messages:
            self._messages.fill(messages)
            self._keyboard.show_messages()
            self._page.scanner.start_over()
            if not messages:
                self.said.emit("No messages are kept yet.")
