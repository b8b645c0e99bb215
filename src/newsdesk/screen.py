"""The first thing that a project of an earlier release imports. It is told what to do."""

from newsdesk.errors import NewsdeskError

raise NewsdeskError(
    "This project's python/ folder is from an earlier release. Run `newsdesk init --upgrade .`"
)
