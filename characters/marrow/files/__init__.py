"""This package reads and writes Marrow's character file."""
