from http.client import HTTPConnection
from threading import Thread

import pytest

from gramarium.publish.files import export
from gramarium.publish.server import make_server


@pytest.mark.parametrize(
    ("pattern", "origin", "readable"),
    [
        ("gramarium.js", "null", True),
        ("assets/*.wasm", "https://example.edu", True),
        ("assets/registered-*", "https://example.edu", False),
        ("assets/registered-*", "null", False),
        ("assets/registered-*", "http://localhost:4000", True),
        ("notes.txt", "https://example.edu", False),
    ],
)
def test_other_sites_may_read_the_widgets_but_not_the_instructors_text(
    tmp_path, pattern, origin, readable
):
    export(tmp_path, {"week1": "private"})
    (tmp_path / "notes.txt").touch()
    [file] = tmp_path.glob(pattern)
    with make_server(tmp_path, 0) as server:
        Thread(target=server.handle_request).start()
        connection = HTTPConnection(*server.server_address)
        connection.request(
            "HEAD", f"/{file.relative_to(tmp_path).as_posix()}", headers={"Origin": origin}
        )
        response = connection.getresponse()
    assert (server.server_address[0], response.status) == ("127.0.0.1", 200)
    assert (response.getheader("Access-Control-Allow-Origin") == "*") == readable
