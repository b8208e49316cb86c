"""These are fusion's weights and thresholds. `vision.training.fitting` fits them all.

They are stored beside the networks that they were fitted to, in `settings.json`.
"""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from vision.image.affine import Array

_PERCEPTRONS = ("linker", "weigher", "judge", "auditor")


@dataclass(frozen=True, eq=False)
class Perceptron:
    """This is a network with one hidden layer, which is small enough to run in NumPy."""

    hidden_weights: Array
    hidden_biases: Array
    output_weights: Array  # for the hidden units, and then for the features themselves
    output_biases: Array

    def __call__(self, features: Array) -> Array:
        hidden = np.maximum(features @ self.hidden_weights + self.hidden_biases, 0)
        both = np.concatenate([hidden, features], axis=-1)
        return np.asarray(both @ self.output_weights + self.output_biases)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Perceptron":
        return cls(**{name: np.array(values, float) for name, values in saved.items()})

    def to_json(self) -> dict[str, Any]:
        return {
            name: values.astype(float).round(4).tolist() for name, values in asdict(self).items()
        }


@dataclass(frozen=True)
class Thresholds:
    """A candidate's *presence* is the probability that it is a card, not counted already."""

    maybe: float  # With a lower presence, a candidate is dropped.
    solid: float  # Below this presence it is marked as faint.
    legible: float  # To be listed, it needs this probability for its rank or for its suit.
    rival: float  # It is asked about when the probability of some other name reaches this.
    more: float  # A photo is not sure if the chance that it has a further card reaches this.


@dataclass(frozen=True)
class FusionSettings:
    linker: Perceptron  # says whether two witnesses are of one card
    weigher: Perceptron  # says how much a witness counts towards its card's rank, suit and outline
    judge: Perceptron  # gives a candidate's presence
    auditor: Perceptron  # says whether the photo has a card that no candidate stands for
    thresholds: Thresholds

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "FusionSettings":
        perceptrons = {name: Perceptron.from_json(saved[name]) for name in _PERCEPTRONS}
        values = {name: float(value) for name, value in saved["thresholds"].items()}
        return cls(**perceptrons, thresholds=Thresholds(**values))

    def to_json(self) -> dict[str, Any]:
        perceptrons = {name: getattr(self, name).to_json() for name in _PERCEPTRONS}
        return {"thresholds": asdict(self.thresholds), **perceptrons}
