import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from newsdesk.config.desk_edits import add_desk, add_mute, change_rule, one_line, remove_mute
from newsdesk.config.desks import read_desks, read_mutes
from newsdesk.errors import NewsdeskError

LAYOUTS = [
    "",
    "# one",
    "# one: a\n\n# two\n",
    "---\n# one\n",
    "{}",
    "desks:  # one\n# two\nmute:\n",
    "desks: {}  # one\nmute: []  # two\n",
    "desks: ~\nmute: horoscope  # one",
    '# one\n{"desks": {"a": "x"},  # two\n "mute": ["p",  # three\n "q"]}',
    '{"desks": null, "mute": "p"}',
    "Desks:\n    a: x  # one\n\n# two\nMUTE:\n- p  # three\n- q\n# four\n",
    "\ufeffdesks:\r\n  a:  # one\r\n    Match: >  # two\r\n      x\r\n      y\r\n\r\nmute:\r\n  - p\r\n",
    "mute: [p]\ndesks:\n  a: {match: x, limit: 3}  # one\n  007:\n    match: |\n      é😀\n---\n",
    "desks:\n  b: &base\n    match: x\n  a:\n    <<: *base  # one\n",
]


def accept(*_):
    pass


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "desks.yaml"


def rules(file):
    return {desk.name: desk.match for desk in read_desks(file.parent)}


def mutes(file):
    return [rule for rule, _ in read_mutes(file.parent)]


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=4, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(rule=st.text("ab: -'\"*[],{}&!é😀\\", min_size=1).map(one_line).filter(bool))
def test_every_edit_keeps_the_comments_and_the_other_values(file, layout, rule):
    file.write_bytes(layout.encode())
    before, muted = rules(file), mutes(file)
    assert add_desk(file.parent, "New one", "z", accept) == "new_one"
    changed = dict.fromkeys({"new_one", "a"} & rules(file).keys(), rule)
    for name in changed:
        change_rule(file.parent, name, one_line(rules(file)[name]), rule, accept)
    add_mute(file.parent, "story:1")
    assert (rules(file), mutes(file)) == (before | changed, [*muted, "story:1"])
    for mute in ["story:1", *muted]:
        remove_mute(file.parent, mute)
    assert mutes(file) == []
    text = file.read_bytes().decode()
    assert re.findall(r"# \w+", text) == re.findall(r"# \w+", layout)
    assert "\r" not in layout or text.count("\r\n") == text.count("\n")


def test_json_stays_json_and_a_private_file_stays_private(file):
    file.write_text('{"desks": {"a": "x"}}')
    file.chmod(0o600)
    add_mute(file.parent, "story:1")
    assert json.loads(file.read_text()) == {"desks": {"a": "x"}, "mute": ["story:1"]}
    assert file.stat().st_mode & 0o777 == 0o600


def test_edits_at_once_are_all_kept(file):
    wanted = {f"story:{n}" for n in range(8)}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda rule: add_mute(file.parent, rule), wanted))
    assert set(mutes(file)) == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("desks:\n  a: &rule x\n  b: *rule\n", "anchor"),
        ("desks:\n  a: other\n", "changed meanwhile"),
        ("desks:\n  a: [x\n", "not valid YAML"),
    ],
)
def test_refused_edit_leaves_the_file_alone(file, text, cause):
    file.write_text(text)
    with pytest.raises(NewsdeskError, match=cause):
        change_rule(file.parent, "a", "x", "y", accept)
    assert file.read_text() == text
    assert not list(file.parent.glob(".*"))
