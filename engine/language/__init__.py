"""Language packs: all that WordPilot knows of a language, apart from its tables."""
