"""Django's `makemessages`, taught to find the keys of phrases and refusals too."""

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    xgettext_options = [  # noqa: RUF012
        *makemessages.Command.xgettext_options,
        "--keyword=phrase",
        "--keyword=counted:1,2",
        "--keyword=Refused:2",
    ]
