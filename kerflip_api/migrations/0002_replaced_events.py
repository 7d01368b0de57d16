from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("kerflip_api", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReplacedEvent",
            fields=[
                ("hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
    ]
