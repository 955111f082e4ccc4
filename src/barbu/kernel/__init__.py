"""A compiled simulator of card play, and a sampler of hidden hands. Only `loading` is light to
import: the rest needs NumPy and Numba."""
