"""What the workbench's reports share: the page, its charts, and what they may show."""
