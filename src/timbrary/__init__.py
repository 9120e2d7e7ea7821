"""Describe, classify and search libraries of sound samples.

Names load when first used, so a program pays only for the libraries that it needs.
"""

from typing import TYPE_CHECKING

from timbrary.lazy import lazy_names

if TYPE_CHECKING:
    from timbrary.descriptors.catalogue import descriptor_names as descriptor_names
    from timbrary.descriptors.describing import describe as describe
    from timbrary.descriptors.describing import describe_files as describe_files
    from timbrary.descriptors.extractor import DescriptorExtractor as DescriptorExtractor
    from timbrary.errors import AudioError as AudioError
    from timbrary.errors import QueryError as QueryError
    from timbrary.errors import TimbraryError as TimbraryError
    from timbrary.errors import TimbraryWarning as TimbraryWarning
    from timbrary.learn.estimators.classifiers import SoundClassifier as SoundClassifier
    from timbrary.learn.estimators.similarity import SimilaritySpace as SimilaritySpace
    from timbrary.learn.storage import load_model as load_model
    from timbrary.learn.storage import save_model as save_model
    from timbrary.library.library import Library as Library

__version__ = "0.1.0"

_HOMES = {
    "AudioError": "errors",
    "DescriptorExtractor": "descriptors.extractor",
    "Library": "library.library",
    "QueryError": "errors",
    "SimilaritySpace": "learn.estimators.similarity",
    "SoundClassifier": "learn.estimators.classifiers",
    "TimbraryError": "errors",
    "TimbraryWarning": "errors",
    "describe": "descriptors.describing",
    "describe_files": "descriptors.describing",
    "descriptor_names": "descriptors.catalogue",
    "load_model": "learn.storage",
    "save_model": "learn.storage",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_names(globals(), _HOMES)
