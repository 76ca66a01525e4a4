"""This migration adds what a talent is for."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rules", "0004_pack_version")]

    operations = [
        migrations.AddField(
            model_name="talent", name="purposes", field=models.JSONField(blank=True, default=list)
        ),
    ]
