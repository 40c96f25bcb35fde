# These need the root that run.py builds, so they run only when their file is named.
collect_ignore_glob = ["*"]
