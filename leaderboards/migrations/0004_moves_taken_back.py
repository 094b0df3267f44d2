"""No row needs a new figure: on the days stored so far, moves taken back break no tie."""

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_format_4'),
        ('leaderboards', '0003_sign_outs_and_reviews'),
    ]

    operations = [
        migrations.RemoveIndex(model_name='boardrow', name='board_order'),
        migrations.RemoveField(model_name='boardrow', name='sort_key'),
        # In SQL, because on SQLite Django would copy the whole table.
        migrations.RunSQL(
            'ALTER TABLE leaderboards_boardrow ADD COLUMN taken_back integer DEFAULT 0 NOT NULL',
            state_operations=[
                migrations.AddField(
                    model_name='boardrow',
                    name='taken_back',
                    field=models.IntegerField(db_default=0, help_text='Only those that break ties.'),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name='boardrow',
            index=models.Index(fields=['board', '-score', 'taken_back', 'time_ms', 'player'], name='board_order'),
        ),
    ]
