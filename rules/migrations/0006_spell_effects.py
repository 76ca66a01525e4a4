"""Spells and rituals gain effects."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0005_talent_purposes"),
    ]

    operations = [
        migrations.AddField(
            model_name="ritual",
            name="damage_kind",
            field=models.SlugField(default="physical"),
        ),
        migrations.AddField(
            model_name="ritual",
            name="effects",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="ritual",
            name="lasting",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="spell",
            name="damage_kind",
            field=models.SlugField(default="physical"),
        ),
        migrations.AddField(
            model_name="spell",
            name="effects",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="spell",
            name="lasting",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
