"""Classes, labels and what is learned from them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from timbrary.learn.suggestions import MOST_SUGGESTIONS
from timbrary.library import labels
from timbrary.library.browsing import assessment, seeding, teaching
from timbrary.library.browsing.facets import Facet
from timbrary.library.results import Change
from timbrary.web.replies import Route
from timbrary.web.requests import Body, Ids, InView, TaxonomyName, Text
from timbrary.web.routes.finding import Mistake, answer
from timbrary.web.services import Given

router = APIRouter(route_class=Route)
_Classes = Annotated[list[Text], Field(max_length=labels.MOST_CLASSES)]


class InTaxonomy(Body):
    taxonomy: TaxonomyName


class Addition(InTaxonomy):
    classes: _Classes = Field(default=[])


class Renaming(InTaxonomy):
    old: Text
    new: Text


class Removal(InTaxonomy):
    classes: _Classes | None = Field(description="Null removes the whole taxonomy")


class Labels(InTaxonomy):
    label: Text | None = Field(description="Null takes their labels away")
    files: Ids


class Review(InView):
    count: int = Field(default=10, ge=1, le=MOST_SUGGESTIONS)
    skip: Ids = Field(default=[])


class Seeds(InView):
    classes: dict[Text, Text] = Field(description="For each name of a folder, a class")


@dataclass(frozen=True)
class Lesson:
    problem: str | None  # why it could not be trained


@router.post("/classes/add")
def add_classes(body: Addition, services: Given) -> Change:
    """Set out classes, making the taxonomy if it is new."""
    return services.library.taxonomy(body.taxonomy).add(body.classes)


@router.post("/classes/rename")
def rename_class(body: Renaming, services: Given) -> Change:
    """Give a class an unused name."""
    with services.learning:
        return services.library.taxonomy(body.taxonomy).rename(body.old, body.new)


@router.post("/classes/merge")
def merge_class(body: Renaming, services: Given) -> Change:
    """Put the sounds of one class in another."""
    with services.learning:
        return services.library.taxonomy(body.taxonomy).merge(body.old, body.new)


@router.post("/classes/remove")
def remove_classes(body: Removal, services: Given) -> Change:
    """Take away classes with their labels."""
    with services.learning:
        return services.library.taxonomy(body.taxonomy).remove(body.classes)


@router.post("/labels")
def label(body: Labels, services: Given) -> Change:
    """Label files. The model is as it was until `learn`."""
    with services.connect() as db:
        return teaching.label_files(db, body.taxonomy, body.label, body.files)


@router.post("/undo")
def undo(body: InTaxonomy, services: Given) -> Change:
    """Take back a taxonomy's latest change. The model is as it was until `learn`."""
    with services.connect() as db:
        return labels.undo(db, body.taxonomy, forget_model=False)


@router.post("/learn")
def learn(body: InTaxonomy, services: Given) -> Lesson:
    """Bring the model and its predictions up to date with the labels."""
    with services.learning, services.connect() as db:
        return Lesson(teaching.catch_up(db, body.taxonomy, services.library.n_jobs))


@router.post("/review")
def review(body: Review, services: Given) -> list[int] | Mistake:
    """The files in a view whose labels would teach most."""
    return answer(body, services, lambda it: teaching.review_queue(it, body.count, body.skip))


@router.post("/assessment")
def assess(body: InTaxonomy, services: Given) -> assessment.Assessment:
    """The expected accuracy, the classes that get confused, and what tells them apart."""
    with services.connect() as db:
        return assessment.assess(db, body.taxonomy, services.library.n_jobs)


@router.post("/folder-names")
def folder_names(body: InView, services: Given) -> list[Facet]:
    """The names of the folders that hold a view's files, commonest first."""
    with body.view.listing(services) as listing:
        return seeding.folder_names(listing)


@router.post("/seed")
def seed(body: Seeds, services: Given) -> Change:
    """Label a view's unlabelled files by the names of their folders."""
    with body.view.listing(services) as listing:
        return seeding.seed(listing, body.classes)
