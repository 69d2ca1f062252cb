"""Keeping the recommendations in the list of bids up to date."""

from annotations.vocabulary import Vocabulary
from bids import analyses, firm, intake, reports
from bids.models import Bid
from documents import jobs
from documents.jobs import Progress
from documents.models import Job


def update_soon() -> None:
    jobs.add(Job.Kind.ASSESS, priority=Job.Priority.SOON, delay=2)


def update_all(progress: Progress) -> None:
    for document in intake.outdated_dossiers():
        progress("Reading CVs and projects", 0, 1)
        analyses.store(document)
    if not (bids := list(Bid.objects.filter(archived=False).order_by("-pk"))):
        return
    vocabulary = Vocabulary.load()
    the_firm = firm.load(vocabulary)
    for done, bid in enumerate(bids):
        progress("Assessing bids", done, len(bids))
        reports.assess(bid, the_firm, vocabulary)
