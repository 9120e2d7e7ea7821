import http.client
import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from timbrary.web.guard import LARGEST_UPLOAD


def operations(client):
    paths = client.get("openapi.json").json()["paths"]
    return [(method, path, each) for path in paths for method, each in paths[path].items()]


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": ""},
        {"Authorization": "Bearer secreT"},
        {"Authorization": "Bearer é".encode()},
        {"Authorization": "", "Cookie": "token=secret"},
        {"Host": "rebound.example:8462"},
        {"Host": "127.0.0.1.example"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Origin": "http://127.0.0.1:3000"},
        {"Origin": "null"},
    ],
)
def test_everything_needs_the_token_the_host_and_the_origin(client, headers):
    others = [("get", "/"), ("get", "/api/openapi.json"), ("options", "/api/page")]
    for method, path, *_ in [*operations(client), *others]:
        address = client.base_url.join(re.sub("{.*}", "1", path))
        response = client.request(method, address, headers=headers)
        assert response.status_code == 403, path
        assert "access-control-allow-origin" not in response.headers


def test_the_token_can_be_in_the_address_and_the_page_has_a_policy(client):
    headers = {"Authorization": "", "Origin": "http://localhost:9", "Host": "localhost:9"}
    response = client.get(client.base_url.join("/?token=secret"), headers=headers)
    assert "<title>Timbrary" in response.text
    assert "set-cookie" not in response.headers
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "path", ["%2e%2e/app.py", "..%2fapi/library", "%2fetc/passwd", "%00", "a" * 999]
)
def test_nothing_but_the_page_is_static(client, path):
    response = client.get(client.base_url.join(f"/static/{path}"), headers={"Authorization": ""})
    assert response.status_code == 404


def test_a_body_past_the_limit_is_refused_unread(client):
    def answer(path, header):
        connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port)
        connection.request("POST", f"/api/{path}?token=secret", headers=header)
        with connection.getresponse() as response:
            return response.status, json.load(response)["message"][-7:]

    assert answer("uploads", {"Content-Length": LARGEST_UPLOAD + 1}) == (413, "100 MB.")
    assert answer("labels", {"Content-Length": 16_000_001}) == (413, " 16 MB.")
    assert answer("uploads", {"Transfer-Encoding": "chunked"}) == (411, "length.")


def test_the_schema_describes_every_operation(client):
    for _, path, operation in operations(client):
        assert operation["description"], path
        assert {"200", "4XX"} <= operation["responses"].keys(), path
    schemas = client.get("openapi.json").json()["components"]["schemas"]
    assert (
        client.post("page", json={}).json()["rows"][0].keys() == schemas["Row"]["properties"].keys()
    )


# No path here is a folder that exists, so nothing is scanned or written outside the test's own.
TEXTS = st.sampled_from(
    [
        *("", " ", "/", "a", "kinds", "sounds", "drum", "drum/kick", "-name", "taxonomy", "loop"),
        *("\0", "\ud800", "\U0010f800", "\U0010fc80", "~nobody-at-all", "/dev/null/\0", "x" * 300),
        *("/dev/null/" + "x" * 300, "/dev/null/a.csv", "kinds:", 'in:"\U0010f800', "labelled"),
    ]
)
SCALARS = TEXTS | st.sampled_from([None, True, -1, 0, 1, 2, 1.5, 2**31 - 1, 2**70, float("nan")])


def values_for(schema, schemas):
    """Mostly of the right shape, to get past the validation."""
    if "$ref" in schema:
        return values_for(schemas[schema["$ref"].split("/")[-1]], schemas)
    if "anyOf" in schema:
        return st.one_of(*(values_for(each, schemas) for each in schema["anyOf"]))
    if "properties" in schema:
        parts = {name: values_for(each, schemas) for name, each in schema["properties"].items()}
        required = {name: parts.pop(name) for name in schema.get("required", [])}
        some = st.lists(st.sampled_from(sorted(parts)), max_size=2) if parts else st.just([])
        return some.flatmap(
            lambda names: st.fixed_dictionaries(required | {n: parts[n] for n in names})
        )
    if schema.get("type") == "array":
        return st.lists(values_for(schema["items"], schemas), max_size=3)
    usual = {
        "string": TEXTS,
        "integer": st.integers(0, 14),
        "object": st.dictionaries(TEXTS, TEXTS),
    }
    return usual.get(schema.get("type"), st.none()) | st.integers(0, 5).flatmap(
        lambda n: usual.get(schema.get("type"), SCALARS) if n else SCALARS
    )


def test_no_bad_request_is_a_server_error(client, scanned, samples, services, monkeypatch):
    scanned.train("kinds", samples)
    schemas = client.get("openapi.json").json()["components"]["schemas"]
    writes_elsewhere = ("/api/scan", "/api/scan/demo", "/api/export", "/api/forget")
    monkeypatch.setenv("PATH", "")  # so that no file manager opens
    chosen = [each for each in operations(client) if each[1] not in writes_elsewhere]

    @settings(max_examples=400, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(chosen), st.data())
    def ask(operation, data):
        method, path, described = operation
        path = re.sub(
            "{.*}", data.draw(st.sampled_from(["1", "1", "0", "-1", "9" * 30, "%ff"])), path
        )
        names = [each["name"] for each in described.get("parameters", []) if each["in"] == "query"]
        query = {
            name: ascii(data.draw(SCALARS)).strip("'") for name in names if data.draw(st.booleans())
        }
        schema = described.get("requestBody", {}).get("content", {}).get("application/json")
        body = data.draw(values_for(schema["schema"], schemas) if schema else SCALARS)
        headers = {"Content-Type": "application/json"}
        response = client.request(
            method, path[5:], params=query, content=json.dumps(body), headers=headers
        )
        assert response.is_success or response.json()["message"]
        assert response.status_code < 500

    ask()


@pytest.mark.parametrize(
    "path",
    [
        "",
        "relative",
        "/dev/null/a",
        "/dev/null/a.csv",
        "/\0",
        "/\U0010f800",
        "/" + "x" * 999 + ".m3u",
    ],
)
def test_bad_paths_are_refused(client, path):
    for route, body in [("scan", {"folders": [path]}), ("forget", {"folders": [path]})]:
        assert client.post(route, json=body).status_code == 400
    response = client.post("export", json={"to": path})
    assert response.status_code == 400 or response.json()["exported"] == 0


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff", b"[" * 100_000, b'{"view": {"x": "\\ud800"}}', b'{"\\ud800": 1}']
)
def test_bad_json_is_refused(client, body):
    response = client.post("page", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)
