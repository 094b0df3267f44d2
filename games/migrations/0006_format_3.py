from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_time_zones_and_activity'),
    ]

    # The database holds no default, and SQLite would copy each whole table to change nothing.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name=model_name,
                    name='format',
                    field=models.PositiveSmallIntegerField(default=3),
                )
                for model_name in ('archivedrace', 'daily', 'result')
            ],
        ),
    ]
