"""The small models that the chapters take apart, from n-grams to attention and LoRA.

It may import ``foundations``, ``bounds`` and ``compression``, and knows nothing of any one paper.
``counting`` can also be certified. The networks that are trained for a certificate are in ``lab``.
"""
