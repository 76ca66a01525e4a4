"""This package holds what play does to one character, as functions from a Record to a Move.

Rolls, hits and turns are played by `engine.combat`, on a table with nobody else at it.
"""
