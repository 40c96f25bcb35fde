"""N-gram tables: their format, training and look-up."""
