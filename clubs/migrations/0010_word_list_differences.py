from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0009_makers_from_the_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="words",
            name="base",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
    ]
