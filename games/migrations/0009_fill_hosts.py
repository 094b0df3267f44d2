"""Copies each archived race's host out of its room, so that hosted races are a query."""

import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

AT_A_TIME = 500


def fill_hosts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    races = apps.get_model('games', 'ArchivedRace').objects.using(database)
    players = apps.get_model('games', 'Player').objects.using(database)
    last = ''
    while batch := list(races.filter(code__gt=last).order_by('code').only('room')[:AT_A_TIME]):
        last = batch[-1].code
        rooms = {race: json.loads(race.room) for race in batch}
        hosts = {race: room['host'] for race, room in rooms.items() if not room.get('challenge')}
        merged_into = dict(players.filter(id__in=hosts.values()).values_list('id', 'merged_into'))
        for race, host in hosts.items():
            race.host_id = (merged_into[host] or host) if host in merged_into else None
        races.bulk_update(hosts, ['host'])


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0008_format_5'),
    ]

    operations = [
        migrations.RunPython(fill_hosts, migrations.RunPython.noop),
    ]
