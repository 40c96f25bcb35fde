"""The running engine, as a front end reaches it without ever waiting for it."""
