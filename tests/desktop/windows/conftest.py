# These take over the keyboard, so they run only when their folder is named.
collect_ignore = ["end_to_end"]
