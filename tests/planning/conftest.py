import pytest

from labrider.planning import engine


@pytest.fixture(params=["never", "always"], ids=["interpreted", "compiled"])
def either_engine(request, monkeypatch):
    if request.param == "always":
        pytest.importorskip("numba")
    monkeypatch.setattr(engine, "mode", request.param)
