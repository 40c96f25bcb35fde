"""Put a message in the text."""

from wordpilot.engine.text.edits import Edit, keys_saved, needs_space
from wordpilot.gui.editor.editor import Editor


def insert_message(text: str, editor: Editor) -> None:
    """Unlike a pick, this leaves the word at the cursor as it is. The message is not learned."""
    around = editor.surroundings
    is_spaced = editor.writing.options.adds_spaces and not around.after.startswith(" ")
    edit = Edit(0, " " * needs_space(around.before) + text + " " * is_spaced)
    editor.apply(edit)
    editor.setFocus()
    editor.report_pick(text, keys_saved(edit, around))
