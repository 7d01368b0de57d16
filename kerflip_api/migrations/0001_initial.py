from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="KeyFingerprint",
            fields=[("sha256", models.CharField(max_length=64, primary_key=True, serialize=False))],
        ),
        migrations.CreateModel(
            name="PastErasure",
            fields=[
                (
                    "subject",
                    models.CharField(
                        help_text="A player's or a person's id.", max_length=36, primary_key=True, serialize=False
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
    ]
