"""How many rows to hold at once in going through a whole table."""

from django.db.models import Model

WITH_LARGE_ROWS = {"bids.analysis", "bids.conformed", "bids.biddecision"}  # megabytes each, for a long RFP


def rows_at_once(model: type[Model]) -> int:
    return 1 if model._meta.label_lower in WITH_LARGE_ROWS else 1000
