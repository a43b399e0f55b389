"""The engines for rules with more than two states, or a range above 1. A cell is a byte."""
