"""One writer in one text field, whatever shows it: the window, another program or a test."""
