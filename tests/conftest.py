"""Torch and Sphinx make millions of objects that stay alive, so seek garbage less often."""

import gc

gc.set_threshold(100_000)
