"""Floors under the scores in docs/figures.md, on data that its publishers labelled."""

import pytest

from benchmarks import bench_countries, bench_stories
from benchmarks.measure import read_rows


@pytest.mark.parametrize(("name", "floor"), [("reuters", 0.73), ("nyt", 0.66)])
def test_country_f1_holds(test_data, name, floor):
    *_, f1 = bench_countries.score(read_rows(test_data / f"text/countries_{name}.csv.gz"))
    assert f1 >= floor


@pytest.mark.parametrize(("name", "floor"), [("dense", 0.66), ("outlets", 0.705)])
def test_story_f1_holds_by_words_alone(test_data, tmp_path, name, floor):
    rows = read_rows(test_data / f"text/stories_{name}.csv.gz")
    assert bench_stories.score(tmp_path / "project", rows, "none") >= floor


@pytest.mark.parametrize(
    ("name", "floor"),
    [("dense", 0.87), ("outlets", 0.735), ("kite", 0.9), ("allsides", 0.87), ("languages", 0.85)],
)
def test_story_f1_holds_with_the_models(test_data, tmp_path, name, floor):
    rows = read_rows(test_data / f"text/stories_{name}.csv.gz")
    assert bench_stories.score(tmp_path / "project", rows, bench_stories.MODEL) >= floor
