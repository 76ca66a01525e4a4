from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("eda_site", "0002_sign_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_stand_in",
            field=models.BooleanField(default=False),
        ),
    ]
