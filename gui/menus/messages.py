"""The commands that show the messages, and keep one."""

from wordpilot.engine.personal.messages import Message
from wordpilot.gui.controllers.messages import insert_message
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.page import Page


def show_messages(words: Words, page: Page, search: str = "") -> None:
    from wordpilot.gui.dialogs.messages import MessagesDialog

    page.editor.writing.learner.learn_sentences()
    dialog = MessagesDialog(words, search, page.editor.font(), page.window())
    dialog.chosen.connect(lambda text: insert_message(text, page.editor))
    dialog.open()


def keep_from_text(words: Words, page: Page) -> None:
    """Offer to keep the selection, or else the paragraph at the cursor."""
    from wordpilot.gui.dialogs.message_form import MessageForm

    if not words.may_store_text:
        words.said.emit("Text from private mode cannot be kept.")
        return
    around = page.editor.surroundings
    paragraph = around.before.rpartition("\n")[2] + around.after.partition("\n")[0]
    earlier = around.before.rstrip().rpartition("\n")[2]
    message = Message((page.editor.selected_text() or paragraph.strip() or earlier), is_kept=False)

    def open_form(messages: list[Message]) -> None:
        groups = dict.fromkeys(each.group for each in messages if each.group)
        MessageForm(words, message, groups, page.window()).open()

    words.run(lambda profile: profile.messages(), open_form)
