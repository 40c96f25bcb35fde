"""Other predictors and spellers. Each file says what to install."""
