from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("hosting", "0002_tally")]

    operations = [migrations.RenameModel("Tally", "RateLimitCounter")]
