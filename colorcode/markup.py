"""Pegs, pins and rows as HTML."""
