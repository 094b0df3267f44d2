from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0006_format_3'),
    ]

    # With no default in the database, SQLite has no table to copy.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name=model_name,
                    name='format',
                    field=models.PositiveSmallIntegerField(default=4),
                )
                for model_name in ('archivedrace', 'daily', 'result')
            ],
        ),
        migrations.AddField(
            model_name='result',
            name='blame',
            field=models.PositiveSmallIntegerField(choices=[(0, 'No Move'), (1, 'Luck'), (2, 'Foreseeable')], help_text='Once the game has been reviewed.', null=True),
        ),
        migrations.AddField(
            model_name='result',
            name='stage',
            field=models.PositiveSmallIntegerField(help_text='Its number in the Climb.', null=True),
        ),
        migrations.AddField(
            model_name='result',
            name='stars',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='result',
            name='endgame',
            field=models.JSONField(help_text='The position that the stage began in.', null=True),
        ),
    ]
