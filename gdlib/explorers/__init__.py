"""The lessons' figures. All are live, except the three from `stills`."""

from gdlib.explorers.batch import batch_descent, first_descent
from gdlib.explorers.by_hand import fit_by_hand, slope_by_direction
from gdlib.explorers.own_data import own_data
from gdlib.explorers.polynomial import polynomial_fit
from gdlib.explorers.race import race
from gdlib.explorers.sine import sine_landscape
from gdlib.explorers.stills import bowl_axes, exit_quiz, mystery
from gdlib.explorers.stochastic import mini_batch, stochastic_descent
from gdlib.explorers.valleys import correlated_features, feature_scale

__all__ = [
    "batch_descent",
    "bowl_axes",
    "correlated_features",
    "exit_quiz",
    "feature_scale",
    "first_descent",
    "fit_by_hand",
    "mini_batch",
    "mystery",
    "own_data",
    "polynomial_fit",
    "race",
    "sine_landscape",
    "slope_by_direction",
    "stochastic_descent",
]
