"""Save models as plain arrays and JSON, in one .npz archive. Loading one runs no code from it."""

import io
import json
import math
import os
import warnings
import zipfile
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from timbrary.atomic import replacing
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.errors import TimbraryError, TimbraryWarning

FORMAT_VERSION = 1
LARGEST_FILE = 10**9
_LARGEST_HEADER = 10**7
_LONGEST_EMPTY_AXIS = 10**5
_HEADER = "model.json"

# The only types that an archive can name.
_HOMES = {
    name: module
    for module, names in {
        "sklearn.pipeline": "Pipeline",
        "timbrary.descriptors.extractor": "DescriptorExtractor",
        "timbrary.learn.estimators.classifiers": (
            "GaussianClassifier HierarchicalClassifier RBFNetwork SoundClassifier"
        ),
        "timbrary.learn.estimators.selectors": (
            "DiscriminantSelector InertiaRatioSelector MutualInformationSelector"
        ),
        "timbrary.learn.estimators.similarity": "SimilaritySpace",
        "timbrary.learn.committee": "Committee Layer",
        "timbrary.learn.detector": "Detector",
        "timbrary.learn.explanation": "Profile",
        "timbrary.learn.gaussians": "Gaussians",
        "timbrary.learn.hierarchy": "Hierarchy Node",
        "timbrary.learn.judge": "Judge",
        "timbrary.learn.network": "Bases Network NetworkModel Round",
        "timbrary.learn.prototypes": "Bearings Prototypes",
        "timbrary.learn.scaling": "BoxCox Projection Scaler",
        "timbrary.learn.selection": "Selected",
        "timbrary.learn.similarity": "Space",
        "timbrary.learn.territory": "Territory",
    }.items()
    for name in names.split()
}


def save_model(model: object, path: str | os.PathLike[str]) -> None:
    """Write one of Timbrary's estimators, or a `Pipeline` of them, to a file."""
    archive = to_bytes(model)
    with replacing(path) as draft:
        draft.write_bytes(archive)


def load_model(path: str | os.PathLike[str]) -> Any:
    """Read what `save_model` wrote."""
    return from_bytes(read_file(path))


def read_file(path: str | os.PathLike[str]) -> bytes:
    file = Path(path).expanduser()
    if file.stat().st_size > LARGEST_FILE or not file.is_file():
        raise TimbraryError(
            f"A model is a file of at most {LARGEST_FILE // 10**9} GB, unlike {path}."
        )
    return file.read_bytes()


def to_bytes(model: object) -> bytes:
    arrays: dict[str, NDArray[Any]] = {}
    header = {"format": FORMAT_VERSION, "analysis": ANALYSIS_VERSION}
    text = json.dumps(header | {"model": _encode(model, arrays)})
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    with zipfile.ZipFile(buffer, "a") as archive:
        # Without a date, the same model is the same bytes, and what is cached for it stays valid.
        archive.writestr(zipfile.ZipInfo(_HEADER), text)
    return buffer.getvalue()


def from_bytes(data: bytes) -> Any:
    model, analysis = unpack(data)
    if analysis != ANALYSIS_VERSION:
        warnings.warn(
            "Descriptors have changed since this model was saved. If it learned from them, "
            "train it again.",
            TimbraryWarning,
            stacklevel=3,
        )
    return model


def unpack(data: bytes) -> tuple[Any, object]:
    """A model, and the version of the analysis at the time that it was saved."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            # So nothing in it can be larger than the file itself.
            if any(member.compress_type != zipfile.ZIP_STORED for member in members):
                raise ValueError("compressed")
            if sum(member.compress_size for member in members) > len(data):
                raise ValueError("overlapping")
            with archive.open(_HEADER) as text:
                header = json.loads(text.read(_LARGEST_HEADER))
            if header["format"] > FORMAT_VERSION:
                raise TimbraryError("A newer Timbrary saved this model; upgrade to load it.")
            arrays = {
                member.filename.removesuffix(".npy"): _array(archive.read(member))
                for member in members
                if member.filename != _HEADER
            }
        return _decode(header["model"], arrays), header["analysis"]
    except (TimbraryError, ImportError):
        raise
    except Exception as error:  # zipfile and NumPy each have many ways to refuse a damaged file
        raise TimbraryError("That is not a Timbrary model, or it is damaged.") from error


def _array(data: bytes) -> NDArray[Any]:
    """`numpy.load` would first allocate whatever the array's header asks for."""
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(stream)
    if (
        not 0
        <= min(shape, default=0)
        <= max(shape, default=0)
        <= max(len(data), _LONGEST_EMPTY_AXIS)
    ):
        raise ValueError("impossible shape")
    values = np.frombuffer(data, dtype, math.prod(shape), stream.tell())
    return values.reshape(shape, order="F" if is_fortran else "C").copy("K")


def _encode(value: Any, arrays: dict[str, NDArray[Any]]) -> Any:
    match value:
        case np.generic():
            return value.item()
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [_encode(item, arrays) for item in value]
        case tuple():
            return {"tuple": _encode(list(value), arrays)}
        case np.ndarray() if value.dtype == object:
            return {"objects": _encode(value.tolist(), arrays)}
        case np.ndarray():
            arrays[key := str(len(arrays))] = value
            return {"array": key}
    name = type(value).__name__
    if _HOMES.get(name) != type(value).__module__:
        raise TimbraryError(f"Timbrary saves its own estimators and pipelines of them, not {name}.")
    if is_dataclass(value):
        arguments, fitted = {each.name: getattr(value, each.name) for each in fields(value)}, {}
    else:
        arguments = value.get_params(deep=False)
        fitted = {key: item for key, item in vars(value).items() if _is_fitted_attribute(key)}
    return {
        "type": name,
        "arguments": {key: _encode(item, arrays) for key, item in arguments.items()},
        "fitted": {key: _encode(item, arrays) for key, item in fitted.items()},
    }


def _decode(value: Any, arrays: Any) -> Any:
    match value:
        case list():
            return [_decode(item, arrays) for item in value]
        case {"tuple": items}:
            return tuple(_decode(items, arrays))
        case {"objects": items}:
            return np.array(_decode(items, arrays), object)
        case {"array": key}:
            return arrays[key]
        case {"type": name, "arguments": arguments, "fitted": fitted}:
            kind = getattr(import_module(_HOMES[name]), name)
            model = kind(**{key: _decode(item, arrays) for key, item in arguments.items()})
            for key in filter(_is_fitted_attribute, fitted):
                setattr(model, key, _decode(fitted[key], arrays))
            return model
    return value


def _is_fitted_attribute(name: str) -> bool:
    return name.endswith("_") and not name.startswith("_")
