from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_scene"),
    ]

    operations = [
        migrations.AddField(
            model_name="party",
            name="secret_revision",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
    ]
