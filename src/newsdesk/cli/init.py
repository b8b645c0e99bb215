import json
import re
from collections.abc import Iterator
from pathlib import Path

import click

from newsdesk.errors import NewsdeskError
from newsdesk.files import file_digest, write_if_changed
from newsdesk.phrasing import counted

PROJECT_FILES = ("project.yaml", "settings.yaml", "tasks", "sql", "python", "config", "sample")
COMPANIONS = (".gitignore", "docs")  # a folder may have its own already, which are kept
MANIFEST = ".newsdesk-files.json"  # the digest of each file as it was shipped
# What an edited dim_documents.sql of format 1 or 2 needs: each pattern, and what replaces it.
MODEL_UPGRADES = {
    rb"(ref\(['\"])sources(?=['\"]\) }} AS s\b)": rb"\1nd_sources",
    rb"(?m)^( *, )l\.organization(\r?\n)(?!(?s:.*)\bdated\b)": rb"\g<0>\1l.dated\2\1l.timely\2",
}


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--upgrade", is_flag=True, help="Refresh the files that you have not edited.")
def init(folder: Path, upgrade: bool) -> None:
    """Write a working project into FOLDER.

    \b
    Example: newsdesk init mydesk && cd mydesk && sayn run
    """
    files = dict(_shipped_files())
    manifest = folder / MANIFEST
    if upgrade and not manifest.exists():
        raise NewsdeskError(f"{folder} was not made by `newsdesk init`: it has no {MANIFEST}.")
    if not upgrade and (present := [n for n in PROJECT_FILES if (folder / n).exists()]):
        raise NewsdeskError(
            f"{folder} already has {present[0]}. Choose another folder, or use --upgrade."
        )
    before: dict[str, str] = json.loads(manifest.read_text()) if upgrade else {}
    shipped = {name: file_digest(path) for name, path in files.items()}
    changed = 0
    for name in sorted(before.keys() | shipped.keys()):
        target = folder / name
        current = file_digest(target) if target.exists() else None
        if shipped.get(name) in (before.get(name), current):
            continue
        if current != before.get(name):
            click.echo(f"Kept your {name}. The shipped one is {files.get(name, 'withdrawn')}.")
        elif name in files:
            changed += write_if_changed(target, files[name].read_bytes())
        else:
            target.unlink()
            changed += 1
    for model in sorted(folder.glob("sql/*.sql")):
        text = model.read_bytes()
        for pattern, replacement in MODEL_UPGRADES.items():
            text = re.sub(pattern, replacement, text)
        if write_if_changed(model, text):
            click.echo(f"Brought {model} up to date with the tables. Your edits are kept.")
    write_if_changed(manifest, json.dumps(shipped, indent=1).encode())
    if upgrade:
        click.echo(f"Refreshed {counted(changed, 'file')} in {folder.resolve()}.")
    else:
        click.echo(f"Wrote a project to {folder}. Change to it, and try the sample: sayn run")


def _shipped_files() -> Iterator[tuple[str, Path]]:
    package = Path(__file__).parent.parent
    # A wheel carries the files; an editable install runs from the checkout that holds them.
    root = package / "template" if (package / "template/tasks").is_dir() else package.parent.parent
    for name in PROJECT_FILES + COMPANIONS:
        for path in [root / name, *sorted((root / name).rglob("*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                yield path.relative_to(root).as_posix(), path
