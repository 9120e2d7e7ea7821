"""Describe, classify and search libraries of sound samples.

Names load when first used, so a program pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from timbrary.descriptors.catalogue import descriptor_names as descriptor_names
    from timbrary.descriptors.describing import describe as describe
    from timbrary.descriptors.describing import describe_files as describe_files
    from timbrary.descriptors.extractor import DescriptorExtractor as DescriptorExtractor
    from timbrary.errors import AudioError as AudioError
    from timbrary.errors import TimbraryError as TimbraryError
    from timbrary.errors import TimbraryWarning as TimbraryWarning
    from timbrary.learn.estimators import SimilaritySpace as SimilaritySpace
    from timbrary.learn.estimators import SoundClassifier as SoundClassifier
    from timbrary.learn.storage import load_model as load_model
    from timbrary.learn.storage import save_model as save_model
    from timbrary.library.library import Library as Library

__version__ = "0.1.0"

_HOMES = {
    "AudioError": "errors",
    "DescriptorExtractor": "descriptors.extractor",
    "Library": "library.library",
    "SimilaritySpace": "learn.estimators",
    "SoundClassifier": "learn.estimators",
    "TimbraryError": "errors",
    "TimbraryWarning": "errors",
    "describe": "descriptors.describing",
    "describe_files": "descriptors.describing",
    "descriptor_names": "descriptors.catalogue",
    "load_model": "learn.storage",
    "save_model": "learn.storage",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'timbrary' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"timbrary.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
