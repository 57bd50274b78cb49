"""Score the true tokens without ever holding a softmax over the whole vocabulary.

A probability needs only the sum of exp(score), and a rank only a count of the higher scores.
Both can be gathered a tile of the vocabulary at a time, while that tile is in the cache.
"""

import math

import torch
from torch import Tensor

from nonvacuous.lab.format import threads
from nonvacuous.lab.format.products import Product

TILE_TOKENS = 1024
TILE_SCORES = 512 * 1024
"""On a CPU, a tile is this many floats: two megabytes, which stay in the cache."""
MAX_BLOCK_ROWS = 2048
KEEPING_WIDTH = 256
"""From this width up, it is quicker to keep a tile in memory than to multiply it again."""
ACCELERATOR_SCALE = 8
"""Elsewhere each call costs more and the cache matters less, so both sides are this much longer."""


class Head:
    """The output layer, [V, width] with a bias of [V], cut into tiles of the vocabulary.

    It scores rows in blocks of one size, at most ``most_rows``, so a row is rounded in the same
    way however many there are, and whatever its target.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None, most_rows: int | None = None) -> None:
        scale = 1 if weight.device.type == "cpu" else ACCELERATOR_SCALE
        self.vocab_size, self.tile_tokens = len(weight), min(TILE_TOKENS * scale, len(weight))
        rows = min(TILE_SCORES * scale**2 // self.tile_tokens, most_rows or MAX_BLOCK_ROWS * scale)
        self.block_rows = 1 << (rows.bit_length() - 1)
        starts = range(0, len(weight), self.tile_tokens)
        self.tiles = [
            Product(weight[tile], None if bias is None else bias[tile], self.block_rows)
            for tile in (slice(start, start + self.tile_tokens) for start in starts)
        ]

    @torch.no_grad()
    def score_targets(self, hidden: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """ln p(target) and the target's rank, for [N, width] hidden states and [N] targets.

        Rank 0 is the top. Of two equal scores, the one with the lower token id ranks first.
        A score that is NaN or infinite raises a ValueError.
        """
        if ((targets < 0) | (targets >= self.vocab_size)).any():
            raise ValueError(f"targets must lie between 0 and {self.vocab_size - 1}")
        # Sorted by target, the targets of one block of rows fall in only a few tiles.
        order = (targets // self.tile_tokens).argsort(stable=True)

        @torch.no_grad()  # again, because each thread has its own switch
        def score(rows: Tensor) -> list[Tensor]:
            full = torch.cat([rows, rows[-1:].expand(self.block_rows - len(rows))])
            results = _score_block(hidden[full], self, targets[full].long())
            return [result[: len(rows)] for result in results]

        log_probability = hidden.new_empty(len(hidden))
        rank = torch.empty(len(hidden), dtype=torch.int64, device=hidden.device)
        blocks = torch.split(order, self.block_rows) if len(order) else ()
        with threads.side_by_side(hidden.device.type == "cpu") as each:
            for rows, scores in zip(blocks, each(score, blocks), strict=True):
                log_probability[rows], rank[rows] = scores
        return log_probability, rank


def _score_block(hidden: Tensor, head: Head, targets: Tensor) -> tuple[Tensor, Tensor]:
    home, column = targets // head.tile_tokens, targets[:, None] % head.tile_tokens
    # Tile t holds the targets of rows edges[t] to edges[t + 1].
    edges = [0, *home.bincount(minlength=len(head.tiles)).cumsum(0).tolist()]
    spare = hidden.new_empty(len(hidden), head.tile_tokens)  # fresh memory costs page faults

    # A separate dot product would be cheaper, but it rounds differently from the tiles,
    # and could lift the target above the tokens that it ties with.
    target_score = hidden.new_empty(len(hidden), 1)
    keeping, kept = hidden.device.type == "cpu" and hidden.shape[1] >= KEEPING_WIDTH, {}
    for tile in torch.unique_consecutive(home).tolist():
        inside = slice(edges[tile], edges[tile + 1])
        scores = head.tiles[tile](hidden)
        if keeping:
            kept[tile] = scores
        target_score[inside] = scores[inside].gather(1, column[inside])

    peaks, sums, ahead, lowest = [], [], [], []
    for tile in range(len(head.tiles)):
        if tile in kept:
            scores = kept.pop(tile)
        elif len(head.tiles) > 1:
            scores = head.tiles[tile](hidden)  # [rows, tile_tokens]
        inside = slice(edges[tile], edges[tile + 1])
        ahead.append(_count_ahead(scores, target_score, column, inside, spare))
        lowest.append(scores.amin())
        peaks.append(scores.amax(1))
        # torch's exp2 is up to four times as fast as its exp.
        sums.append(scores.sub_(peaks[-1][:, None]).mul_(1 / math.log(2)).exp2_().sum(1))

    tile_peaks = torch.stack(peaks)  # [tiles, rows]
    if not (tile_peaks.isfinite().all() and torch.stack(lowest).isfinite().all()):
        raise ValueError("the model gave a score that is NaN or infinite")
    peak = tile_peaks.amax(0)
    total = (torch.stack(sums) * (tile_peaks - peak).exp()).sum(0)
    return target_score[:, 0] - peak - total.log(), torch.stack(ahead).long().sum(0)


def _count_ahead(
    scores: Tensor, target_score: Tensor, column: Tensor, inside: slice, spare: Tensor
) -> Tensor:
    """How many tokens of this tile rank ahead of each row's target.

    Rows before those ``inside`` have their target in an earlier tile, so it wins ties. Rows
    after them have it in a later tile, so it loses them. Inside, the column decides.
    """
    # Comparing into floats and adding those is several times as fast as adding booleans.
    ahead, last = spare[:, : scores.shape[1]], inside.stop
    if last > 0:
        torch.gt(scores[:last], target_score[:last], out=ahead[:last])
    if last < len(scores):
        torch.ge(scores[last:], target_score[last:], out=ahead[last:])
    if inside.start < last:
        tied, earlier = torch.empty_like(ahead[inside]), torch.empty_like(ahead[inside])
        columns = torch.arange(scores.shape[1], dtype=scores.dtype, device=scores.device)
        torch.eq(scores[inside], target_score[inside], out=tied)
        torch.lt(columns, column[inside].to(scores.dtype), out=earlier)
        ahead[inside].addcmul_(tied, earlier)
    return ahead.sum(1)
