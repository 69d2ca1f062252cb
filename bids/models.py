from django.db import models
from django.utils import timezone

from accounts.access import visible_scopes
from accounts.models import Scope, User
from documents.models import Document, DocumentQuerySet


class BidQuerySet(models.QuerySet["Bid"]):
    def visible_to(self, user: User) -> "BidQuerySet":
        return self.filter(scope__in=visible_scopes(user))


class Bid(models.Model):
    scope = models.OneToOneField(Scope, on_delete=models.CASCADE, related_name="bid")
    title = models.CharField(max_length=200)
    client = models.CharField(max_length=200, blank=True)
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # From the last report, for lists.
    verdict = models.CharField(max_length=20, blank=True, editable=False)
    closing = models.CharField(max_length=30, blank=True, editable=False)  # ISO 8601, in the buyer's time

    objects = BidQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/bids/{self.pk}/"

    def documents(self) -> DocumentQuerySet:
        return Document.objects.filter(scope=self.scope_id).order_by("pk")


class Analysis(models.Model):
    """What was read from a document, beyond its topics. It can be rebuilt."""

    document = models.OneToOneField(Document, primary_key=True, on_delete=models.CASCADE, related_name="analysis")
    content = models.TextField()  # JSON: a `Solicitation` for an RFP, a `Dossier` for a CV or project
    revision = models.PositiveIntegerField()  # of the document, when this was read

    def __str__(self) -> str:
        return f"Analysis {self.pk}"


class Proposal(models.Model):
    """A file that looks like a new version of another in its bid, until someone says whether it is."""

    document = models.OneToOneField(Document, primary_key=True, on_delete=models.CASCADE, related_name="proposal")
    replaces = models.ForeignKey(Document, null=True, on_delete=models.CASCADE, related_name="+")  # none: it adds

    def __str__(self) -> str:
        return f"Proposal {self.pk}"


class Described(models.Model):
    """Fields are filled in from the document, except those that someone has edited."""

    document = models.OneToOneField(Document, on_delete=models.CASCADE, related_name="%(class)s")
    name = models.CharField(max_length=200)
    edited = models.JSONField(default=list, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Person(Described):
    title = models.CharField("job title", max_length=200, blank=True)
    available = models.BooleanField("can be proposed for bids", default=True)
    available_from = models.DateField(null=True, blank=True)
    job_dates = models.JSONField(default=dict, editable=False)  # corrected ["YYYY-MM", "YYYY-MM" or ""] by job key

    def get_absolute_url(self) -> str:
        return f"/people/{self.pk}/"

    @property
    def availability(self) -> str:
        """In words; empty for someone who is available now."""
        if not self.available:
            return "Not available"
        if self.available_from and self.available_from > timezone.localdate():
            return f"Available from {self.available_from.day} {self.available_from:%b %Y}"
        return ""


class Project(Described):
    class Role(models.TextChoices):
        PRIME = "prime", "Prime contractor"
        SUBCONTRACTOR = "subcontractor"

    client = models.CharField(max_length=200, blank=True)
    sector = models.CharField(max_length=200, blank=True)
    start = models.CharField(max_length=7, blank=True)  # YYYY-MM
    end = models.CharField(max_length=7, blank=True)
    ongoing = models.BooleanField(default=False)
    role = models.CharField(max_length=15, choices=Role, blank=True)

    def get_absolute_url(self) -> str:
        return f"/projects/{self.pk}/"

    @property
    def dates(self) -> str:
        return " to ".join(filter(None, [self.start, "now" if self.ongoing else self.end]))


class FirmProfile(models.Model):
    """One row. Each list holds an entry a line."""

    name = models.CharField("name of the firm", max_length=200, blank=True)
    vehicles = models.TextField("contract vehicles and frameworks", blank=True, max_length=10_000)
    set_asides = models.TextField("set-aside status", blank=True, max_length=10_000)
    certifications = models.TextField("certifications, clearances and registrations", blank=True, max_length=10_000)
    insurance = models.TextField(blank=True, max_length=10_000)

    def __str__(self) -> str:
        return self.name or "the firm"

    @classmethod
    def load(cls) -> "FirmProfile":
        return cls.objects.first() or cls(pk=1)

    def lines(self) -> list[str]:
        text = "\n".join([self.vehicles, self.set_asides, self.certifications, self.insurance])
        return [line.strip() for line in text.splitlines() if line.strip()]


class Correction(models.Model):
    """A manager's word on one item of a report. The key comes from the item's content, so it outlasts rereading."""

    class Kind(models.TextChoices):
        REQUIREMENT = "requirement"
        ROLE = "role"
        TOPIC = "topic"
        DEADLINE = "deadline"
        GATE = "gate"
        PERSON = "person"
        ATTACHMENT = "attachment"

    bid = models.ForeignKey(Bid, on_delete=models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=15, choices=Kind)
    key = models.CharField(max_length=255)
    values = models.JSONField(default=dict)
    author = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bid", "kind", "key"], name="one_correction")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class BidDecision(models.Model):
    """Append-only, except that an erased person leaves its report and reason."""

    class Choice(models.TextChoices):
        BID = "bid", "Bid"
        NO_BID = "no bid", "No bid"

    bid = models.ForeignKey(Bid, on_delete=models.CASCADE, related_name="decisions")
    choice = models.CharField(max_length=10, choices=Choice)
    reason = models.TextField(max_length=5000)
    author = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    files = models.JSONField(default=list)  # ids of the bid's documents at the time; any change outdates the decision
    report = models.JSONField()

    def __str__(self) -> str:
        return self.get_choice_display()
