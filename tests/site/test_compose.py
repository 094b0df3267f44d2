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
