from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0010_word_list_differences"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="given_in_merge",
            field=models.JSONField(default=list, help_text="The fields that it filled in for the one who remains."),
        ),
        migrations.AddField(
            model_name="player",
            name="set_aside",
            field=models.BooleanField(
                default=False, help_text="Their only entry was removed, so namesakes come first."
            ),
        ),
    ]
