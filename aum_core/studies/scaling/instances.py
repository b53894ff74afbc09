"""The cells of the sweep, and the clustered instances of the paper's equations 8 to 10."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aum_core.selection.objective import Objective

DIMENSIONS = 64
TIGHTNESS = 0.65
# The paper gives neither noise level. docs/studies.md says where these two come from.
FIELD_NOISE = 0.2
QUERY_NOISE = 0.12


class Cell(NamedTuple):
    """One setting of the sweep: choose k of n fields, with this weight against similar ones."""

    n: int
    k: int
    redundancy: float


CELLS = tuple(
    Cell(n, k, redundancy)
    for n in (16, 32, 64, 128, 256)
    for k in (4, 8, 16, 32)
    for redundancy in (0.0, 0.15, 0.3, 0.6)
    if k <= n // 2
)


def generator(seed: int, cell: Cell, index: int) -> np.random.Generator:
    """Random numbers for one instance alone, so that no result depends on the order of work."""
    return np.random.default_rng([seed, cell.n, cell.k, round(100 * cell.redundancy), index])


def instance(cell: Cell, rng: np.random.Generator) -> Objective:
    """A problem whose fields are spread evenly over the shells, with a query close to two."""
    shells = max(2, cell.n // 6)
    centres = _unit(rng.standard_normal((shells, DIMENSIONS)))
    noise = rng.normal(0, FIELD_NOISE, (cell.n, DIMENSIONS))
    own_centres = centres[np.arange(cell.n) % shells]
    fields = _unit(TIGHTNESS * own_centres + math.sqrt(1 - TIGHTNESS**2) * noise)
    topic = rng.uniform(0.5, 1.5, 2) @ centres[rng.choice(shells, 2, replace=False)]
    query = _unit(topic + rng.normal(0, QUERY_NOISE, DIMENSIONS))
    return Objective(fields @ query, fields, cell.redundancy)


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
