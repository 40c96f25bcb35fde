"""From the text before the cursor to chips: mixer, candidates, selector, casing and gate."""
