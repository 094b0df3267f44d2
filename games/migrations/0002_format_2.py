import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.RenameModel("RaceResult", "ArchivedRace"),
        migrations.AddField(
            model_name='result',
            name='taken_back',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='archivedrace',
            name='format',
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AlterField(
            model_name='daily',
            name='format',
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AlterField(
            model_name='result',
            name='format',
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.CreateModel(
            name='RaceEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rank', models.PositiveSmallIntegerField()),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='race_entries', to='games.player')),
                ('race', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='games.archivedrace')),
                ('result', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='race_entry', to='games.result')),
            ],
        ),
    ]
