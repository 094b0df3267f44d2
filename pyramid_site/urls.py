"""Every HTTP route. Sockets are routed in `asgi`."""

from django.contrib import admin
from django.urls import include, path

from pyramid_site import monitoring

urlpatterns = [
    path("healthz", monitoring.health, name="health"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("api/", include("pyramid_site.api")),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

handler400 = "frontend.errors.bad_request"
handler404 = "frontend.errors.not_found"
handler500 = "frontend.errors.server_error"
