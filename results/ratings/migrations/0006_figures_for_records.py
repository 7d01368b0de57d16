from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0005_read_games_again"),
    ]

    operations = [
        migrations.AddField(
            model_name="placing",
            name="best_points",
            field=models.IntegerField(default=0, help_text="Those of its best word."),
        ),
        migrations.AddField(
            model_name="placing",
            name="margin",
            field=models.IntegerField(
                default=0, help_text="The winner's total less the runner-up's. 0 for the others."
            ),
        ),
        migrations.AddField(
            model_name="placing",
            name="table_size",
            field=models.SmallIntegerField(default=0, help_text="How many played."),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["-best_points", "turn", "number"], name="placings_by_word"),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["table_size", "-total", "turn", "number"], name="placings_by_size_and_total"),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["-margin", "turn", "number"], name="placings_by_margin"),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["-total", "turn", "number"], name="placings_by_total"),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["-mean", "turn", "number"], name="placings_by_rating"),
        ),
    ]
