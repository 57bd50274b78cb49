"""The whole pipeline (§6.1): train, quantize, encode, decode, score, bound."""

from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from nonvacuous.corpus import ReadOptions
from nonvacuous.lab import caveats, inputs, saved_losses
from nonvacuous.lab.fit.adapter import AdapterRecipe
from nonvacuous.lab.fit.counting import CountingRecipe
from nonvacuous.lab.fit.network import NetworkRecipe
from nonvacuous.lab.fit.recipe import Job, Recipe
from nonvacuous.lab.inputs import Documents, PathName
from nonvacuous.lab.result import Result
from nonvacuous.lab.runtime.progress import Progress, shown
from nonvacuous.lab.settings import Settings

RECIPES: dict[str, type[Recipe]] = {
    "base": AdapterRecipe,
    "counting": CountingRecipe,
    "shipped": CountingRecipe,
    "preset": NetworkRecipe,
}
"""Each recipe, under the option that asks for it. The first that is asked for is followed."""


def certify(
    corpus: Documents = None,
    settings: Settings | None = None,
    *,
    out: PathName | None = None,
    save_losses: PathName | None = None,
    device: str = "cpu",
    details: bool = False,
    reading: ReadOptions | None = None,
    checkpoint: PathName | None = None,
    progress: Progress | bool = True,
    **options: Any,
) -> Result:
    """Find a model of ``corpus``, and prove a bound on its expected loss.

    ``corpus`` is a path, a ``Corpus``, or any iterable with one string for each document. By
    default it is the WordNet glosses. The keywords are the options of ``nonvacuous certify``::

        certify(texts, preset="quick", seed=1)
        certify("notes.csv", column="note", counting=True, out="notes.json")
        certify(texts, base=model, tokenizer=tokenizer, held_out=True, steps=0)

    ``base`` is a name on the hub, a folder, or a loaded model, which is left as it is.
    ``settings`` and ``reading`` stand in for the defaults, and a keyword overrides them.

    With ``out``, the certificate is saved there, and training resumes from ``out.checkpoint``.
    ``checkpoint`` names another file for that, which is kept. ``progress`` is False for silence,
    or a function to call in place of the bars. Refused input raises a ValueError or an OSError.
    """
    known = [name for recipe in RECIPES.values() for name in recipe.OPTIONS]
    options = inputs.chosen(options, [*known, *inputs.READING])
    inputs.require_lab()
    claim = options.get("claim", "document")
    recipe = _recipe_for(options, settings)
    reading = inputs.take_reading(options, reading or ReadOptions(recipe.default_tokenizer), corpus)

    from nonvacuous.lab import output, proof
    from nonvacuous.lab.runtime import processes

    with ExitStack() as stack:
        device, main = stack.enter_context(processes.joined(device)), processes.is_main()
        file = None if out is None else Path(out)
        if file and main:
            stack.enter_context(output.reserved(file, inputs.path_of(corpus)))
        if save_losses is not None:
            if file and file.resolve() == Path(save_losses).resolve():
                raise ValueError("--save-losses and --out each need a file of their own")
            saved_losses.check_place(Path(save_losses), inputs.path_of(corpus))
        state = Path(checkpoint) if checkpoint else file and output.checkpoint_path(file)
        bars, announce = stack.enter_context(shown(progress if main else False))
        job = Job(device, bars, announce, state, wants_every_loss=save_losses is not None)

        documents = inputs.open_corpus(corpus, reading, recipe.tokenizer())
        inputs.check_mask(documents, claim, recipe.tokenizer())
        if documents.mask is not None:
            reading = replace(reading, score=reading.score or "assistant")
        for sentence in caveats.before_training(documents):
            job.announce(sentence)
        fitted = recipe.fit(documents, job)
        result = proof.prove(fitted, documents, job, reading)
        if file and main:
            result.certificate.save(file)
            if fitted.trained and not checkpoint:
                output.checkpoint_path(file).unlink(missing_ok=True)
        if save_losses is not None and main:
            result.save_losses(save_losses)
    return replace(result, details=details)


def _recipe_for(options: dict[str, Any], settings: Settings | None) -> Recipe:
    """Move the recipe's keywords out of ``options``. One that it would ignore is refused."""
    if options.get("preset") == "default":
        del options["preset"]
    recipe = next((RECIPES[name] for name in RECIPES if name in options), NetworkRecipe)
    if settings is not None:
        if recipe is not NetworkRecipe or "preset" in options:
            raise ValueError("settings describe a network in place of a preset: give keywords")
        given = {name: value for name, value in asdict(settings).items() if value is not None}
        options.update(given | options)
    for name in options:
        if name not in (*recipe.OPTIONS, *inputs.READING):
            raise ValueError(f"--{name.replace('_', '-')} does not go with {recipe.MAKES}")
    return recipe(**{name: options.pop(name) for name in recipe.OPTIONS if name in options})
