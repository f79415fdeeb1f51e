import pytest

from gramarium.publish.files import BUNDLE


@pytest.fixture(autouse=True)
def built():
    if not BUNDLE.exists():
        pytest.skip("The widgets are not built; run scripts/serve.py --build-only")
