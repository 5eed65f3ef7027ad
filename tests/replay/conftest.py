"""Pytest puts the folder of this file on the path, so the sub-folders can import page_reader."""
