import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_format_4'),
    ]

    operations = [
        # With no default in the database, SQLite has no table to copy.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name=model_name,
                    name='format',
                    field=models.PositiveSmallIntegerField(default=5),
                )
                for model_name in ('archivedrace', 'daily', 'result')
            ],
        ),
        migrations.CreateModel(
            name='DuelEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format', models.PositiveSmallIntegerField(default=5)),
                ('played_at', models.DateTimeField()),
                ('outcome', models.SmallIntegerField(choices=[(-1, 'Lost'), (0, 'Tied'), (1, 'Won')])),
                ('mu', models.FloatField(help_text="The player's skill before it.")),
                ('sigma', models.FloatField()),
                ('opponent', models.BigIntegerField(help_text="A player's id, which outlasts them. None for a computer.", null=True)),
                ('opponent_game', models.CharField(blank=True, db_index=True, max_length=16)),
                ('opponent_mu', models.FloatField(default=0)),
                ('opponent_sigma', models.FloatField(default=0)),
                ('is_void', models.BooleanField(default=False, help_text="Either game's result is hidden.")),
                ('is_superseded', models.BooleanField(default=False, help_text='A merge kept another rating.')),
                ('change', models.FloatField(help_text="To the player's mu. None if it is not rated.", null=True)),
                ('is_limited', models.BooleanField(default=False, help_text="By a day's gain from one opponent.")),
                ('makes_a_ghost', models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='rating', serialize=False, to='games.player')),
                ('mu', models.FloatField()),
                ('sigma', models.FloatField()),
                ('duels', models.PositiveIntegerField(default=0, help_text='Those that were rated.')),
                ('won', models.PositiveIntegerField(default=0)),
                ('hidden', models.BooleanField(default=False, help_text='From the board, and so are its ghosts.')),
            ],
        ),
        migrations.AddField(
            model_name='archivedrace',
            name='first_round',
            field=models.CharField(blank=True, db_default='', help_text="Its code, in a match's later rounds.", max_length=6),
        ),
        migrations.AddField(
            model_name='archivedrace',
            name='host',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='races_hosted', to='games.player'),
        ),
        migrations.AddField(
            model_name='archivedrace',
            name='kind',
            field=models.CharField(choices=[('friends', 'Friends'), ('classroom', 'Classroom'), ('duel', 'Duel')], db_default='friends', max_length=10),
        ),
        migrations.AddField(
            model_name='archivedrace',
            name='pupils',
            field=models.ManyToManyField(related_name='classrooms', to='games.player'),
        ),
        migrations.AddIndex(
            model_name='archivedrace',
            index=models.Index(fields=['first_round'], name='later_rounds'),
        ),
        migrations.AddField(
            model_name='duelentry',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='duel_entries', to='games.player'),
        ),
        migrations.AddField(
            model_name='duelentry',
            name='race',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='duel_entries', to='games.archivedrace'),
        ),
        migrations.AddField(
            model_name='duelentry',
            name='result',
            field=models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='games.result', to_field='game_id'),
        ),
        migrations.AddIndex(
            model_name='duelentry',
            index=models.Index(fields=['player', 'played_at'], name='own_duels'),
        ),
        migrations.AddIndex(
            model_name='duelentry',
            index=models.Index(condition=models.Q(('makes_a_ghost', True)), fields=['mu'], name='ghosts'),
        ),
    ]
