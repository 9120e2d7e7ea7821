"""The same sound as another player, room, microphone or sample pack might have given it."""

import io

import numpy as np
import soundfile
import soxr
from scipy.fft import irfft, next_fast_len, rfft, rfftfreq

from timbrary.arrays import Floats, Random

RATE = 44100
_SUSTAINED = ("strings/", "woodwind/", "brass/", "organ", "voice", "synth/lead", "synth/pad")
LOOP = "drum/loop"
_ENDLESS = ("ambience", "noise")
_EQ_CORNERS = np.geomspace(30, 20000, 12)


def vary(samples: Floats, rate: int, label: str, random: Random) -> tuple[Floats, int]:
    """A random variation, and its rate. No step changes what class the sound is."""
    is_drum = label.startswith("drum/")
    semitones = random.normal(0, 1.5 if is_drum else 0.6)
    sound = soxr.resample(samples, rate * 2 ** (semitones / 12), RATE, "MQ")
    sound = np.pad(sound / np.abs(sound).max(), (0, 64))

    def sometimes(chance: float) -> bool:
        return random.random() < chance

    if label.startswith(_SUSTAINED + _ENDLESS):
        if sometimes(0.25):
            sound = _lengthen(sound, random)
        if sometimes(0.3):
            sound = _swell(sound, random)
    if label == LOOP:
        sound = np.tile(sound, random.choice([1, 1, 2, 3]))
    elif label not in _ENDLESS and sometimes(0.3):
        sound = _damp(sound, random) if is_drum else _release_early(sound, random)
    if is_drum and sometimes(0.3):
        sound = _saturate(sound, random)
    room = _room(random, is_drum) if sometimes(0.3 if is_drum else 0.6) else np.ones(1, np.float32)
    sound = _filter(sound, room, random)
    if sometimes(0.4):
        sound = _add_noise(sound, random)
    if sometimes(0.5):
        sound = sound[: 4 * RATE]
    rate = int(random.choice([16000, 22050, 32000, RATE], p=[0.06, 0.06, 0.08, 0.8]))
    sound = soxr.resample(sound, RATE, rate, "MQ") if rate != RATE else sound
    sound = 0.7 * sound / np.abs(sound).max()
    return (_encode(sound, rate, random) if sometimes(0.15) else sound), rate


def _seconds(sound: Floats) -> Floats:
    return np.arange(len(sound), dtype=np.float32) / RATE


def _lengthen(sound: Floats, random: Random) -> Floats:
    """Play the middle backwards and forwards again, turning on crests so that nothing clicks."""
    period = RATE // 30
    if len(sound) < 20 * period:
        return sound
    first, last = (int(share * len(sound)) for share in (0.25, 0.6))
    first, last = (at + int(sound[at : at + period].argmax()) for at in (first, last))
    turn = [sound[last:first:-1], sound[first:last]]
    return np.concatenate([sound[:last], *turn * int(random.integers(1, 4)), sound[last:]])


def _swell(sound: Floats, random: Random) -> Floats:
    """A slower start, and a level that drifts."""
    times = _seconds(sound)
    drift = np.interp(times, np.linspace(0, times[-1], 4), np.exp(random.normal(0, 0.35, 4)))
    rise = 1 - np.exp(-times / random.uniform(0.005, 0.15))
    return np.asarray(sound * drift * rise, np.float32)


def _release_early(sound: Floats, random: Random) -> Floats:
    start, fall = np.exp(random.uniform(np.log([0.15, 0.02]), np.log([2, 0.12]))).tolist()
    sound = sound[: int((start + 8 * fall) * RATE)]
    return sound * np.exp(-np.maximum(_seconds(sound) - start, 0) / fall)


def _damp(sound: Floats, random: Random) -> Floats:
    """A decay in proportion to the hit's own, so that an open hi-hat stays open."""
    times, power = _seconds(sound), np.square(sound)
    own = float(times @ power / power.sum()) + 0.005
    return sound * np.exp(-((times / (own * random.uniform(3, 12))) ** random.uniform(1, 3)))


def _saturate(sound: Floats, random: Random) -> Floats:
    return np.tanh(sound * random.uniform(1, 4))


def _room(random: Random, is_small: bool) -> Floats:
    """A direct sound, a few echoes, and a tail whose highs die sooner than its lows."""
    seconds = random.uniform(0.15, 0.8 if is_small else 1.8)
    noise = random.standard_normal(int(seconds * RATE), np.float32)
    dull = np.convolve(noise, np.full(12, 1 / 12, np.float32), "same")
    fall = np.exp(-6.9 * _seconds(noise) / seconds)
    response = dull * fall + (noise - dull) * fall ** random.uniform(1.1, 2.5)
    response[: int(random.uniform(0.002, 0.02) * RATE)] = 0
    response /= np.linalg.norm(response)
    response[random.integers(40, 1200, 4)] += random.normal(0, 0.25, 4)
    response *= 10 ** (random.uniform(-18, -4 if is_small else 6) / 20)
    response[0] = 1
    return response


def _filter(sound: Floats, room: Floats, random: Random) -> Floats:
    """The room, then a tilt, some bumps and a low cut, at minimum phase as real filters are."""
    tilt = random.normal(0, 5) * np.linspace(-1, 1, len(_EQ_CORNERS))
    frequencies = rfftfreq(4096, 1 / RATE).clip(1)
    gains = np.interp(frequencies, _EQ_CORNERS, tilt + random.normal(0, 2.5, len(tilt))) / 8.686
    gains -= np.log1p((random.uniform(5, 60) / frequencies) ** 4) / 2
    cepstrum = irfft(gains)
    cepstrum[1:2048] *= 2
    cepstrum[2049:] = 0
    equaliser = irfft(np.exp(rfft(cepstrum))).astype(np.float32)
    length = len(sound) + len(room)
    size = next_fast_len(length + len(equaliser), real=True)
    return np.asarray(irfft(rfft(sound, size) * rfft(room, size) * rfft(equaliser, size))[:length])


def _add_noise(sound: Floats, random: Random) -> Floats:
    """Hiss or rumble."""
    size = next_fast_len(len(sound), real=True)
    slope = (rfftfreq(size, 1 / RATE).astype(np.float32) + 30) ** -random.uniform(0.2, 1.3)
    noise = irfft(random.standard_normal(2 * len(slope), np.float32).view(np.complex64) * slope)
    level = np.abs(sound).max() * 10 ** (random.uniform(-75, -42) / 20)
    return np.asarray(sound + np.resize(noise, len(sound)) * (level / noise.std()), np.float32)


def _encode(sound: Floats, rate: int, random: Random) -> Floats:
    """Through MP3 or Vorbis, and back."""
    file = io.BytesIO()
    kind, squeeze = str(random.choice(["MP3", "OGG"])), random.uniform(0.3, 0.9)
    with soundfile.SoundFile(file, "w", rate, 1, format=kind, compression_level=squeeze) as out:
        for start in range(0, len(sound), rate):  # a long write overflows Vorbis's stack
            out.write(sound[start : start + rate])
    file.seek(0)
    return np.asarray(soundfile.read(file, dtype="float32")[0])
