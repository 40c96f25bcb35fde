"""The form of gtk.py, in GTK 4."""

import json
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk  # noqa: E402

window = Gtk.Window(title="form")
body = Gtk.TextView(accepts_tab=False, height_request=120, width_request=600)
entries = (
    Gtk.Entry(),
    Gtk.Entry(visibility=False),
    Gtk.Entry(input_purpose=Gtk.InputPurpose.PIN),
    Gtk.PasswordEntry(),
    Gtk.Entry(visibility=False),
)
entries[-1].set_invisible_char("x")
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
buffer = body.get_buffer()


def report(*_):
    texts = [buffer.props.text, *(entry.get_text() for entry in entries)]
    window.set_title(f"form {json.dumps(texts)}")


for field in (body, *entries):
    column.append(field)
for source in (buffer, *entries):
    source.connect("changed", report)
window.set_child(column)
window.present()
for number in sys.argv[1:]:  # the field to start in
    (body, *entries)[int(number)].grab_focus()
report()
GLib.MainLoop().run()
