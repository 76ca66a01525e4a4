from django.db import migrations


def give_everyone_a_keepsake(apps, schema_editor):
    # As most data migrations do, this takes for granted that it runs on the default database.
    for user in apps.get_model("eda_site", "User").objects.all():
        apps.get_model("later", "Keepsake").objects.create(owner=user, note="A gift")


class Migration(migrations.Migration):
    dependencies = [("later", "0001_initial")]
    operations = [migrations.RunPython(give_everyone_a_keepsake)]
