"""The checker's findings, put into words."""
