import pytest

from beekeep.common.errors import ConfigError
from beekeep.common.prices import Price, price_for
from beekeep.proxy.guards.usage import reported_mix
from beekeep.roster.environment import Environment
from beekeep.roster.loading import Roster

PRICE = Price(input=2, cached_input=0.5, output=10)
OTHER = Price(1, 1, 1)


@pytest.mark.parametrize("model", ["gpt-5", "GPT-5", "openai/gpt-5", "gpt-5[high]", "a/gpt-5[low]"])
def test_a_price_covers_its_model_under_any_provider_and_effort(model):
    assert price_for(model, {"gpt-5": PRICE, "*": OTHER}) == PRICE


def test_the_closest_name_wins_and_a_longer_name_is_another_model():
    assert price_for("azure/gpt-5", {"gpt-5": OTHER, "azure/gpt-5": PRICE}) == PRICE
    assert price_for("gpt-5-mini", {"gpt-5": PRICE}) is None
    assert price_for("", {"gpt-5": PRICE, "*": OTHER}) == OTHER


@pytest.mark.parametrize(
    ("usage", "omits_thoughts"),
    [
        pytest.param(
            {"inputTokens": 3e5, "outputTokens": 1e5, "totalTokens": 1e6}, False, id="Codex"
        ),
        pytest.param(
            {"inputTokens": 9e5, "outputTokens": 6e4, "totalTokens": 9.6e5}, True, id="Gemini"
        ),
    ],
)
def test_the_same_use_costs_the_same_however_the_agent_reports_it(usage, omits_thoughts):
    usage = usage | {"cachedReadTokens": 6e5, "thoughtTokens": 4e4}

    mix = reported_mix({"result": {"usage": usage}}, omits_thoughts=omits_thoughts)

    assert PRICE.of(usage["totalTokens"], mix) == pytest.approx(0.3 * 2 + 0.6 * 0.5 + 0.1 * 10)


@pytest.mark.parametrize(
    ("table", "remedy"),
    [
        ("[prices.gpt-5.1]\ninput = 1\noutput = 2", "in quotes if it has a dot"),
        ("[prices.gpt-5]\ninput = 1", "`prices.gpt-5.output` is missing"),
        ('[prices.gpt-5]\ninput = "1,25"\noutput = 2', "such as 2.50"),
        ("[prices.gpt-5]\ninput = -1\noutput = 2", "zero or more"),
        ("[prices.gpt-5]\ninput = 1\noutput = 2\ncache_input = 0", "Rename it to `cached_input`"),
    ],
)
def test_a_wrong_price_is_refused_with_its_remedy(tmp_path, table, remedy):
    with pytest.raises(ConfigError, match=remedy):
        Roster(tmp_path / "roster.toml", Environment(), f'[agents.a]\ncommand = "a"\n{table}')
