from pathlib import Path

import pytest

from newsdesk.config.project import Profile
from newsdesk.config.urls import environment
from newsdesk.errors import NewsdeskError


@pytest.mark.parametrize(("value", "folder"), [(2024, Path("2024")), ("~/a", Path.home() / "a")])
def test_folder_may_be_a_number_or_under_home(value, folder):
    assert Profile("", {"output_dir": value}, {}).output_dir == folder


@pytest.mark.parametrize("value", [None, "", ["a"]])
def test_missing_folder_is_named(value):
    with pytest.raises(NewsdeskError, match="output_dir needs a folder"):
        _ = Profile("", {"output_dir": value}, {}).output_dir


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("cp1252", 2)])
def test_env_file_in_another_encoding_is_named(tmp_path, encoding, line):
    (tmp_path / ".env").write_text("KEY=1\n# café\n", encoding)
    with pytest.raises(NewsdeskError, match=rf"\.env, line {line}: this is not UTF-8"):
        environment(tmp_path)
