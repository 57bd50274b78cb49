"""Kind 1: a Hugging Face causal language model, as it is or with a SubLoRA adapter. Frozen.

``kind``, ``adapter``
    What a certificate says: the adapter's bytes, and which base. Neither needs torch.
``finding``, ``sources``, ``live``
    From a name, a folder or a live model to its files.
``files``, ``markers``, ``contents``, ``libraries``
    What those files mean: the config, the tokenizer and the hash.
``loading``, ``packing``, ``predictor``, ``sublora``
    The network itself, through transformers.
"""

__all__ = ["sublora"]
