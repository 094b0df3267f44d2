import sys
from ipaddress import ip_address, ip_network

import pytest

from pyramid_site import environment
from tests.support.processes import ROOT
from tests.support.redis_server import compose_services


def test_only_the_web_service_is_published_and_no_secret_is_built_in():
    services = compose_services()
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    for service in services.values():
        for name, value in service.get("environment", {}).items():
            if name.endswith(("PASSWORD", "KEY", "TOKEN")):
                assert value == f"${{{name}:-}}"
    assert "pyramid@" in services["web"]["environment"]["DATABASE_URL"]


def test_redis_stores_each_move_before_answering_and_evicts_nothing():
    command = " ".join(compose_services()["redis"]["command"])
    assert "--appendonly yes --appendfsync always --maxmemory-policy noeviction" in command


def test_a_clubs_settings_are_passed_on():
    passed = compose_services()["web"]["environment"]
    for name in ("SITE_NAME", "WELCOME", "CONTACT", "TIME_ZONE"):
        assert passed[f"PYRAMID_{name}"] == f"${{PYRAMID_{name}:-}}"


def test_only_the_gateway_is_trusted_on_whatever_subnet_docker_picks(monkeypatch, tmp_path):
    def route(*addresses):
        numbers = (int.from_bytes(ip_address(each).packed, sys.byteorder) for each in addresses)
        return "eth0\t{:08X}\t{:08X}\t0003\n".format(*numbers)

    assert "subnet" not in (ROOT / "docker-compose.yml").read_text()
    setting = compose_services()["web"]["environment"]["PYRAMID_TRUSTED_PROXIES"]
    monkeypatch.setenv("PYRAMID_TRUSTED_PROXIES", setting.partition(":-")[2].removesuffix("}"))
    monkeypatch.setattr(environment, "ROUTES", tmp_path / "route")
    others = "Iface\tDestination\tGateway\tFlags\n" + route("10.0.0.0", "172.19.0.9")
    environment.ROUTES.write_text(others + route("0.0.0.0", "172.19.0.1"))
    assert environment.trusted_proxies() == [ip_network("172.19.0.1/32")]
    environment.ROUTES.write_text(others + route("0.0.0.0", "0.0.0.0"))
    with pytest.raises(environment.StartupError, match="no default route"):
        environment.trusted_proxies()
