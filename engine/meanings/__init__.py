"""What words mean, for a writer who must choose between some that look or sound alike."""
