"""Django admin, which is not there at all until an admin exists."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.contrib.auth import get_user_model
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse


class GatedAdminSite(admin.AdminSite):
    site_header = site_title = settings.SITE_NAME or "Pyramid Solitaire"
    index_template = "admin/activity.html"

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        # Imported here, because this module is loaded before Django has loaded the models.
        from frontend.activity_charts import activity_context

        return super().index(request, activity_context() | (extra_context or {}))

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        def gated(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            _require_an_admin()
            return guarded(request, *args, **kwargs)

        return gated

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        from games import limits
        from games.players.networks import client_network

        _require_an_admin()
        if request.method == "POST":
            async_to_sync(limits.spend)(limits.ADMIN_LOGINS, client_network(request))
        return super().login(request, extra_context)


class GatedAdminConfig(AdminConfig):
    default_site = "pyramid_site.admin_site.GatedAdminSite"

    def ready(self) -> None:
        from django.contrib.auth.models import Group

        super().ready()
        admin.site.unregister(Group)  # It could be mistaken for the players' groups.


def _require_an_admin() -> None:
    if not get_user_model().objects.filter(is_staff=True, is_active=True).exists():
        raise Http404
