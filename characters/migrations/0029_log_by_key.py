from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0028_templates_to_bestiary"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(fields=["key", "character"], name="log_by_key"),
        ),
        migrations.AlterField(model_name="logline", name="key", field=models.UUIDField()),
    ]
