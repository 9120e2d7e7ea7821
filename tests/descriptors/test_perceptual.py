import numpy as np
from pytest import approx

from timbrary import describe
from timbrary.descriptors.families.perceptual import difference, sharpness, spread
from timbrary.descriptors.front.bands import BARK_EDGES, cepstrum
from timbrary.descriptors.front.frames import HOP_SECONDS

from signals import RATE, noise, partials, saw, sine


def test_loudness_follows_the_power_law():
    quiet, loud = (describe(gain * saw(), RATE)["loudness.mean"] for gain in (0.1, 0.2))
    assert loud / quiet == approx(1.37554, rel=1e-4)


def test_equal_sines_in_every_bark_band():
    middles = np.convolve(BARK_EDGES, [0.5, 0.5], "valid")
    found = describe(partials(middles, np.ones(24)), RATE)
    assert found["loudness.mean"] == approx(24 * 0.5**0.23, rel=0.005)
    assert [found[f"specific_loudness_{z}.mean"] for z in range(1, 25)] == approx(
        [1 / 24] * 24, rel=0.01
    )
    assert found["sharpness.mean"] == approx(2.47216, rel=0.005)
    assert found["perceptual_spread.mean"] == approx((23 / 24) ** 2, rel=0.005)


def test_one_bark_band():
    ninth = np.eye(24)[:, [8]]
    assert sharpness(ninth) == approx([0.99])
    assert spread(ninth) == approx([0])


def test_cepstrum_of_flat_and_of_rippled_bands():
    ripple = 6 * np.cos(np.pi * 3 * (np.arange(40) + 0.5) / 40)
    found = cepstrum(np.c_[np.ones(40), ripple], 20)
    assert found[:, 0] == approx(0, abs=1e-4)
    assert found[:, 1] == approx(6 * np.sqrt(20) * np.eye(20)[2], abs=1e-4)


def test_mfcc_of_white_noise_follows_the_widths_of_the_mel_bands():
    corners = 700 * (10 ** (np.linspace(0, np.log10(1 + 15500 / 700), 42)) - 1)
    expected = cepstrum(10 * np.log10(corners[2:] - corners[:-2]), 20)
    found = describe(noise(10), RATE)
    assert [found[f"mfcc_{j}.mean"] for j in range(1, 21)] == approx(expected, rel=0.08, abs=1)


def test_differences_of_a_line_and_a_parabola():
    t = HOP_SECONDS * np.arange(30)
    first = difference(np.array([3 * t, 5 * t**2]))
    assert first[0, 2:-2] == approx(3)
    assert difference(first)[:, 4:-4] == approx(np.repeat([[0], [10]], 22, axis=1))


def test_the_difference_tracks_are_those_of_the_mfcc():
    found = describe(noise(), RATE, frames=True)
    first = difference(found["mfcc_2"][None])
    assert found["delta_mfcc_2"] == approx(first[0], abs=0.01)
    assert found["delta_delta_mfcc_2"] == approx(difference(first)[0], abs=0.1)


def test_roughness():
    def between(gap):
        return describe(partials([1000, 1000 + gap], [1, 1]), RATE)["roughness.mean"]

    assert describe(sine(), RATE)["roughness.mean"] == 0
    assert between(36.5) == approx(0.0904, rel=0.01)
    assert between(165) == approx((np.exp(-3.5) - np.exp(-5.75)) / 2, rel=0.02)
