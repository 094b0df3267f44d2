import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0002_format_2'),
        ('leaderboards', '0001_initial'),
    ]

    operations = [
        migrations.RenameModel("Standing", "BoardRow"),
        migrations.AlterField(
            model_name='boardrow',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.player'),
        ),
        migrations.AlterField(
            model_name='group',
            name='maker',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.player'),
        ),
        migrations.AlterField(
            model_name='membership',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.player'),
        ),
    ]
