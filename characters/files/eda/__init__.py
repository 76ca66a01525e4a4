"""This package reads and writes Eda's character and pack files, and writes its other exports."""
