import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("documents", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="analysis",
                        serialize=False,
                        to="documents.document",
                    ),
                ),
                ("content", models.TextField()),
                ("revision", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="FirmProfile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name of the firm")),
                (
                    "vehicles",
                    models.TextField(blank=True, max_length=10000, verbose_name="contract vehicles and frameworks"),
                ),
                ("set_asides", models.TextField(blank=True, max_length=10000, verbose_name="set-aside status")),
                (
                    "certifications",
                    models.TextField(
                        blank=True, max_length=10000, verbose_name="certifications, clearances and registrations"
                    ),
                ),
                ("insurance", models.TextField(blank=True, max_length=10000)),
            ],
        ),
        migrations.CreateModel(
            name="Bid",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("client", models.CharField(blank=True, max_length=200)),
                ("archived", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("verdict", models.CharField(blank=True, editable=False, max_length=20)),
                ("closing", models.CharField(blank=True, editable=False, max_length=30)),
                (
                    "scope",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bid", to="accounts.scope"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BidDecision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("choice", models.CharField(choices=[("bid", "Bid"), ("no bid", "No bid")], max_length=10)),
                ("reason", models.TextField(max_length=5000)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("files", models.JSONField(default=list)),
                ("report", models.JSONField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "bid",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="decisions", to="bids.bid"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("edited", models.JSONField(default=list, editable=False)),
                ("title", models.CharField(blank=True, max_length=200, verbose_name="job title")),
                ("available", models.BooleanField(default=True, verbose_name="can be proposed for bids")),
                ("available_from", models.DateField(blank=True, null=True)),
                ("job_dates", models.JSONField(default=dict, editable=False)),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)s", to="documents.document"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("edited", models.JSONField(default=list, editable=False)),
                ("client", models.CharField(blank=True, max_length=200)),
                ("sector", models.CharField(blank=True, max_length=200)),
                ("start", models.CharField(blank=True, max_length=7)),
                ("end", models.CharField(blank=True, max_length=7)),
                ("ongoing", models.BooleanField(default=False)),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[("prime", "Prime contractor"), ("subcontractor", "Subcontractor")],
                        max_length=15,
                    ),
                ),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)s", to="documents.document"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="proposal",
                        serialize=False,
                        to="documents.document",
                    ),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="documents.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("requirement", "Requirement"),
                            ("role", "Role"),
                            ("topic", "Topic"),
                            ("deadline", "Deadline"),
                            ("gate", "Gate"),
                            ("person", "Person"),
                            ("attachment", "Attachment"),
                        ],
                        max_length=15,
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                ("values", models.JSONField(default=dict)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "bid",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corrections", to="bids.bid"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("bid", "kind", "key"), name="one_correction")],
            },
        ),
    ]
