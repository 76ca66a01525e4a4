from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("eda_site", "0004_receipt"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="success",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="receipt",
            name="undo",
            field=models.TextField(blank=True),
        ),
    ]
