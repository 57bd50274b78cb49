"""Put a summary in plain words: the claim, what it assumes, and what it beats."""

import math
import textwrap
from typing import Any

from nonvacuous.corpus import printable
from nonvacuous.lab.certificate import CLAIM_KEYS, round_up
from nonvacuous.lab.v1.tables import ALPHAS, DELTA
from nonvacuous.wording import at_least, at_most

Figures = dict[str, Any]
WIDTH = 80
NGRAMS = ("unigram", "bigram", "trigram")
FEWEST_HELD_OUT = 30
"""On fewer documents, a loss is too rough to rank."""
BOUND_NAMES = {
    "kl": "kl bound",
    "bernstein": "empirical Bernstein bound",
    "betting": "betting bound",
    "two-step kl": "two-step kl bound",
    "two-step betting": "two-step betting bound",
    "azuma": "next-token bound (Azuma)",
}


def statement(claim: str, bound: float, alpha: float, score: str = "all") -> str:
    """What a certificate proves, in one sentence that can be quoted alone."""
    model = (
        f"with probability at least {1 - DELTA:.0%} (delta = {DELTA}) the smoothed model "
        f"(alpha = {alpha}, so {100 * alpha:g}% uniform guessing) has an expected loss of at most "
        f"{at_most(bound)} bits"
    )
    if claim == "next-token":
        return (
            f"Proved, with no assumption of independence: {model} on a freshly drawn next token, "
            "averaged over the contexts in the corpus. This says nothing about a new document."
        )
    where = "the assistant's turns in " * (score == "assistant")
    return (
        f"Proved: if the documents are independent draws from one source, then {model} a token "
        f"on {where}a new document, where documents count equally, whatever their length."
    )


def gain_statement(gain_bits: float, beta: float) -> str | None:
    """What the paired bet proves, if it proves a gain."""
    if not gain_bits > 0:
        return None
    return (
        f"Proved better than the base, within the same delta: the mixture of the unsmoothed model "
        f"and its base (beta = {beta}, the base's weight) has an expected loss at least "
        f"{at_least(gain_bits)} bits a token below the base's, with the base "
        f"unsmoothed or at any of our {len(ALPHAS)} alphas. The gain is the mixture's, which runs "
        "both networks."
    )


def report(summary: Figures, baselines: Figures, *, details: bool = False) -> str:
    """The text that ``certify`` prints, from the two dictionaries of ``lab.summary``."""
    bound, origin = summary[CLAIM_KEYS[summary["claim"]]], summary.get("origin")
    origin = origin and ("fitted to this corpus" if origin == "fitted" else f"shipped as {origin}")
    model = filter(None, [f"{summary['size_bits']:,} bits", summary["model"], origin])
    lines = [
        *_claim(summary),
        *_qualifications(summary),
        "",
        *_ladder(bound, summary, baselines),
        "",
        _wrapped(_meaning(bound, summary, baselines)),
        _wrapped(f"{_scored(summary)}; {summary['account']}", "Corpus  "),
        _wrapped("; ".join(model), "Model   "),
    ]
    return "\n".join(lines + (["", *_details(summary, baselines)] if details else []))


def verdict_report(summary: Figures) -> str:
    """The text that ``verify`` prints: what was certified, whether it holds, and if not, why."""
    key = CLAIM_KEYS[summary["claim"]]
    recomputed = summary[f"recomputed_{key}"]
    rows = [
        ("Corpus", _scored(summary)),
        ("Read as", f"{summary['account']}; {summary['vocab_size']:,} different tokens"),
        *(("Note", note) for note in summary["notes"]),
        ("First", repr(summary["first_document"])),
        ("Model", f"{summary['size_bits']:,} bits; {summary['model']}"),
        ("Loss", f"{_risk(summary):.4f} bits a token, smoothed with alpha = {summary['alpha']}"),
        ("Recomputed", f"{recomputed:.4f} ({summary['inequality']}, delta = {DELTA})"),
        ("Claimed", at_most(summary[key])),
    ]
    if (gain := summary.get("recomputed_gain_over_base")) is not None:
        rows.append(("Gain", f"{gain:.4f} recomputed, {summary['gain_over_base']} claimed"))
    lines = [*(_wrapped(text, f"{label:<12}") for label, text in rows), ""]
    if summary["holds"]:
        lines += ["Verified.", *_claim(summary)]
    else:
        outcome = "Undecided" if summary["undecided"] else "Refused"
        holding = at_most(round_up(recomputed, summary["margin_bits"]))
        sentence = f"{outcome}: {summary['reason']} The bound that does hold is {holding}."
        lines.append(_wrapped(sentence))
    return "\n".join(lines + _qualifications(summary))


def _wrapped(text: str, label: str = "") -> str:
    """It may quote a stranger's file, so control codes are spelled out."""
    indents: Figures = {"initial_indent": label, "subsequent_indent": " " * len(label)}
    whole = printable(text).replace(" = ", "\0=\0")  # keeps each equation on one line
    return textwrap.fill(whole, WIDTH, break_on_hyphens=False, **indents).replace("\0", " ")


def _claim(summary: Figures) -> list[str]:
    claim, score = summary["claim"], summary.get("score", "all")
    sentences = [statement(claim, summary[CLAIM_KEYS[claim]], summary["alpha"], score)]
    if summary.get("gain_statement"):
        sentences.append(summary["gain_statement"])
    elif summary.get("better_than_base"):
        sentences.append(
            "Proved better than the base, within the same delta: unsmoothed or at any of our "
            f"{len(ALPHAS)} alphas, the base's expected loss is at least "
            f"{summary['base_floor']:.4f} (it scored {summary['base_risk']:.3f})."
        )
    elif summary.get("gain_over_base") is not None:
        sentences.append(
            f"Not proved better than the base. Their mixture gained {summary['empirical_gain']:.3f}"
            " bits a token on the documents scored, which is too little to pay for the adapter."
        )
    return [_wrapped(sentence) for sentence in sentences]


def _qualifications(summary: Figures) -> list[str]:
    measured = summary["measured"]
    figures = [f"{measured['bits_per_token']:.3f} bits a token"]
    figures += [f"perplexity {measured['perplexity']:,.5g}"]
    if measured["bits_per_byte"] is not None:
        figures += [f"{measured['bits_per_byte']:.3f} bits per byte"]
    how = "unsmoothed and by token"
    if measured["alpha"]:
        how = "it gives some tokens no chance, so only its smoothed loss is finite. By token"
    return [
        *(_wrapped(sentence, "Assumed: ") for sentence in summary["assumptions"]),
        *(_wrapped(sentence, "Warning: ") for sentence in summary["caveats"]),
        _wrapped(f"{how}, it scores {_listed(figures, 'and')}.", "Measured: "),
    ]


def _scored(summary: Figures) -> str:
    scored = f"{summary['subsample']:,} drawn at random and" if summary["subsample"] else "all"
    return f"{_count(summary['corpus_documents'], 'document')}, {scored} scored"


def _risk(summary: Figures) -> float:
    by_token = summary["claim"] == "next-token"
    return float(summary["empirical_token_risk" if by_token else "empirical_risk"])


def _ladder(bound: float, summary: Figures, baselines: Figures) -> list[str]:
    """The bound among its rivals, worst first."""
    rungs = {
        "uniform guessing": baselines["uniform"]["bits_per_token"],
        f"THE BOUND (the smoothed model scored {_risk(summary):.3f})": float(at_most(bound, ".3f")),
    }
    if summary.get("base_risk") is not None:
        rungs[f"its base, at its best alpha, {summary['base_alpha']}"] = summary["base_risk"]
    if summary["claim"] == "document":  # the other figures weight documents, and not tokens
        table, rivals = baselines["coded_bigram"], baselines["rivals"]
        held_out = summary["held_out_documents"]
        enough = held_out >= FEWEST_HELD_OUT
        where = _count(held_out, "held-out document") if enough else "the documents scored"
        name = f"this model at its best alpha, {summary['best_alpha']}, on {where}"
        rungs[name] = summary["best_alpha_risk"]
        if rivals and rivals["held_out_documents"] >= FEWEST_HELD_OUT:
            where = _count(rivals["held_out_documents"], "held-out document")
            rungs |= {f"a {name}, on {where}": rivals[name] for name in NGRAMS}
        if not summary["subsample"]:  # its bound would rest on far fewer documents
            name = f"the bound of a {table['size_bits']:,}-bit bigram table"
            rungs[name] = float(at_most(table["bound"], ".3f"))
    return [f"{rungs[name]:8.3f}  {name}" for name in sorted(rungs, key=lambda n: -rungs[n])]


def _meaning(bound: float, summary: Figures, baselines: Figures) -> str:
    advice = "More documents would help most"
    advice += ", or a larger --subsample." if summary["subsample"] else "."
    if bound >= baselines["uniform"]["bits_per_token"]:
        return f"Vacuous: that is no better than uniform guessing. {advice}"
    if summary["claim"] == "next-token":
        return "Non-vacuous: it beats uniform guessing."
    beats = f"Non-vacuous: it beats {_beaten(bound, summary, baselines['rivals'])}"
    # A rival may be beaten because it had too few counts. No table beats its own floor.
    if bound >= baselines["unigram"]["bits_per_token"]:
        return f"{beats} That does not show that the model uses context. {advice}"
    more = bound < baselines["bigram"]["bits_per_token"]
    return f"{beats} The model uses {'more context than one token' if more else 'context'}."


def _beaten(bound: float, summary: Figures, rivals: Figures | None) -> str:
    """An n-gram's loss is an estimate, so only a lead of two standard errors counts."""
    if not rivals or rivals["held_out_documents"] < FEWEST_HELD_OUT:
        return "uniform guessing. Too few documents are held out to rank the n-grams."
    # The model's spread stands in for the n-gram's.
    clear_bits = 2 * math.sqrt((summary["loss_variance"] or 0) / rivals["held_out_documents"])
    leads = {f"the {name}": rivals[name] - bound for name in NGRAMS}
    beaten = [name for name, lead in leads.items() if lead > clear_bits]
    ahead = [name for name, lead in leads.items() if lead <= 0]
    close = [name for name in leads if name not in beaten + ahead]
    text = _listed(["uniform guessing", *beaten], "and")
    text += f", but not {_listed(ahead, 'or')}." if ahead else "."
    return text + (f" It is too close to {_listed(close, 'and')} to call." if close else "")


def _details(summary: Figures, baselines: Figures) -> list[str]:
    """For ``--details``: every bound, and the tables' floors."""

    def row(name: str, loss_bits: float, errors: list[float], is_bound: bool = False) -> str:
        shown = at_most if is_bound else format
        shares = "".join(f"{shown(min(error, 1), '.1%'):>9}" for error in errors)
        return f"  {name:<34}{shown(loss_bits, '.3f'):>8}{shares}"

    top_k = summary["top_k"].values()  # empty for a model that does not rank
    names = {"paper": f"the paper's bound (Eq. {3 if summary['subsample'] else 1})", **BOUND_NAMES}
    errors = [k["empirical_error"] for k in top_k]
    rows = [
        f"{'':<36}{'bits a':>8}{'Top-1':>9}{'Top-10':>9}{'Top-100':>9}",
        f"{'':<36}{'token':>8}" + f"{'error':>9}" * 3,
        f"This model, smoothed with alpha = {summary['alpha']}",
        row("loss on the documents scored", summary["empirical_risk"], errors),
    ]
    if summary["held_out_risk"] is not None:
        errors = [k["held_out_error"] for k in top_k]
        rows.append(row("held-out loss", summary["held_out_risk"], errors))
    for key, bound in summary["bounds"].items():
        if key == "azuma":
            rows.append("Another risk: the next token after a context in the corpus")
        name = names[key] + " *" * (key == summary["inequality"])
        rows.append(row(name, bound, [k["bounds"][key] for k in top_k], is_bound=True))
    rows.append(f"Floors: tables fitted to, and scored on, {baselines['documents']:,} documents")
    for key, name in (
        ("uniform", "uniform guessing"),
        ("unigram", "best unigram (no context)"),
        ("bigram", "best bigram (one token)"),
    ):
        errors = list(baselines[key]["top_k_error"].values())
        rows.append(row(name, baselines[key]["bits_per_token"], errors))
    return [
        *rows,
        "",
        "* The certificate claims this row's first figure. Each other bound holds with",
        f"probability {1 - DELTA:.0%} alone, but not all at once: do not pick the lowest.",
    ]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _listed(names: list[str], word: str) -> str:
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else names[0]
