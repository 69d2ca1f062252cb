import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("rfp", "RFP"), ("cv", "CV"), ("project", "Project"), ("labels", "Imported labels")],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("file", models.UUIDField(default=uuid.uuid4, null=True)),
                ("sha256", models.CharField(max_length=64)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("superseded", models.BooleanField(default=False)),
                ("ready", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("segment_count", models.PositiveIntegerField(default=0)),
                ("page_count", models.PositiveIntegerField(null=True)),
                ("unread_pages", models.JSONField(default=list)),
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="next",
                        to="documents.document",
                    ),
                ),
                (
                    "scope",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="accounts.scope"
                    ),
                ),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("analyse", "Analyse"),
                            ("ocr", "Ocr"),
                            ("index", "Index"),
                            ("train", "Train"),
                            ("refresh", "Refresh"),
                            ("assess", "Assess"),
                            ("overview", "Overview"),
                            ("compare", "Compare"),
                            ("discover", "Discover"),
                        ],
                        max_length=10,
                    ),
                ),
                ("subject", models.CharField(max_length=30)),
                (
                    "priority",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Rfp"), (1, "Library"), (2, "Soon"), (3, "Background"), (4, "Idle")]
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("deaths", models.PositiveSmallIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=255)),
                ("heartbeat", models.DateTimeField(null=True)),
                ("stage", models.CharField(blank=True, max_length=100)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                (
                    "document",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="documents.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Segment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("digest", models.CharField(db_index=True, max_length=32)),
                ("kind", models.CharField(default="paragraph", max_length=10)),
                ("text", models.TextField()),
                ("number", models.TextField(blank=True)),
                ("section", models.JSONField(default=list)),
                ("page", models.PositiveIntegerField(null=True)),
                ("boxes", models.JSONField(default=list)),
                ("lead_in", models.TextField(blank=True)),
                ("columns", models.JSONField(default=list)),
                ("cells", models.JSONField(default=list)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="segments",
                        to="documents.document",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("scope", "sha256"), name="same_file_once"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["status", "priority", "id"], name="documents_j_status_c42f35_idx"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "running")), fields=("subject",), name="one_running"
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("attempts", 0), ("status", "waiting")),
                fields=("subject", "kind"),
                name="one_waiting",
            ),
        ),
        migrations.AddIndex(
            model_name="segment",
            index=models.Index(fields=["document", "position"], name="documents_s_documen_a83878_idx"),
        ),
        migrations.AddIndex(
            model_name="segment",
            index=models.Index(fields=["document", "kind", "position"], name="documents_s_documen_7fab50_idx"),
        ),
    ]
