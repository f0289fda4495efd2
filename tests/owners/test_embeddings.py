import sys

import pytest

from beekeep.common.errors import ConfigError
from beekeep.owners import DEFAULT_MODEL
from tests.owners.repos import module


def test_a_real_model_finds_a_file_by_meaning_and_keeps_up_with_new_ones(shop):
    request = "forgotten passphrase, cannot sign"
    assert shop.ask("route", request).files == ()

    shop.update(model=DEFAULT_MODEL)
    with shop.open(budget=400) as index:
        assert index.route(request).files[0].path == "web/pages/login.py"
    shop.write({"zoo/animals.py": module("feed_lion", "groom_tiger")})

    assert shop.ask("route", "wild cats are hungry").files[0].path == "zoo/animals.py"
    shop.update(model="")
    assert shop.ask("route", request).files == ()


def test_a_model_that_cannot_be_loaded_is_not_remembered(shop, tmp_path):
    with pytest.raises(ConfigError, match="Cannot load the model"):
        shop.update(model=str(tmp_path))

    assert shop.update()["model"] is None


def test_an_index_with_only_some_of_its_vectors_is_finished_before_use(shop):
    shop.write({f"m{n}.py": "a = 1\n" for n in range(20)})
    files = shop.update()["files"]

    def interrupt(stage, done, total):
        if stage == "Embedding files":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        shop.update(model=DEFAULT_MODEL, progress=interrupt)

    with shop.open(as_indexed=True) as index:
        assert len(index.route("wild cats").files) == files


@pytest.mark.parametrize("as_indexed", [False, True])
def test_an_index_with_vectors_names_the_extra_if_it_has_gone(shop, monkeypatch, as_indexed):
    shop.update(model=DEFAULT_MODEL)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)

    with pytest.raises(ConfigError, match="extra `embeddings`"), shop.open(as_indexed=as_indexed):
        pass
