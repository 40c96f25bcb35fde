"""The tray icon and the list of suggestions, for other programs on Windows."""
