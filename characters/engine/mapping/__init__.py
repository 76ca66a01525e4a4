"""This package lays out the talent map: the pyramid, the tag paths and each talent's status."""
