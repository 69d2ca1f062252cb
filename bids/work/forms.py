from typing import Any

from django import forms

from accounts.edits import EditForm
from bids.models import Bid
from bids.owners import DueField, OwnerField
from bids.work import reviews


class ReviewForm(EditForm, forms.Form):
    due = DueField()

    def __init__(self, data: Any, bid: Bid) -> None:
        review = reviews.of(bid)
        super().__init__(data, initial={"owner": review.owner_id, "due": review.due})
        self.fields["owner"] = OwnerField(bid, current=review.owner_id, label="Reviewer")
        self.order_fields(["owner", "due"])
