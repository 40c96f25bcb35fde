"""A GTK form that shows what its fields hold in its title. It runs on the system's Python."""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window = Gtk.Window(title="form")
body = Gtk.TextView(accepts_tab=False, height_request=120, width_request=600)
subject, password = Gtk.Entry(), Gtk.Entry(visibility=False)
pin = Gtk.Entry(input_purpose=Gtk.InputPurpose.PIN)
marked = Gtk.Entry(visibility=False, input_purpose=Gtk.InputPurpose.PASSWORD)
crossed = Gtk.Entry(visibility=False, invisible_char="x")
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
buffer, entries = body.get_buffer(), (subject, password, pin, marked, crossed)


def report(*_):
    texts = [buffer.props.text, *(entry.get_text() for entry in entries)]
    window.set_title(f"form {json.dumps(texts)}")


for field in (body, *entries):
    column.add(field)
for source in (buffer, *entries):
    source.connect("changed", report)
window.add(column)
window.show_all()
for number in sys.argv[1:]:  # the field to start in
    (body, *entries)[int(number)].grab_focus()
report()
Gtk.main()
