"""Read everything that one file asks."""

from collections.abc import Sequence

from bids.asks.attachments import find_contents, find_references, is_amendment, missing_attachments
from bids.asks.deadlines import find_deadlines
from bids.asks.document import Document
from bids.asks.gates import find_gates
from bids.asks.requirements import find_requirements
from bids.asks.roles import find_roles
from bids.asks.terms import find_terms
from bids.asks.types import Asks, Reference, Requirement, RequirementKind
from bids.asks.weights import find_muted, weigh
from bids.asks.zones import Zone
from documents.readers.blocks import Block

OWN_SCOPE = 15  # requirements about the work that a file needs, to describe it without the attachment that it points to


def read_asks(blocks: Sequence[Block]) -> Asks:
    document = Document(blocks)
    roles = find_roles(document)
    requirements = find_requirements(document, {index: role.title for role in roles for index in role.blocks})
    weights = weigh(document, requirements, roles)
    muted = find_muted(document, weights)
    references, contains = find_references(document), find_contents(document)
    return Asks(
        requirements=requirements,
        roles=roles,
        deadlines=find_deadlines(document),
        gates=find_gates(document, requirements),
        references=references,
        contains=contains,
        has_scope=_has_scope(document, requirements, references, contains),
        is_amendment=is_amendment(document),
        weights=weights,
        muted=muted,
        terms=find_terms(document, weights, muted),
    )


def _has_scope(
    document: Document, requirements: list[Requirement], references: list[Reference], contains: list[str]
) -> bool:
    missing = missing_attachments([("", Asks(references=references, contains=contains))])
    if any(one.reference.holds_scope for one in missing):
        work = [
            r for r in requirements if r.kind is RequirementKind.TECHNICAL and document.zones[r.block] is Zone.SCOPE
        ]
        return len(work) >= OWN_SCOPE
    return (
        any(r.kind is RequirementKind.TECHNICAL or r.role or r.min_years for r in requirements)
        or Zone.SCOPE in document.zones
    )
