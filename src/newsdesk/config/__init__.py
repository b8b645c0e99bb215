"""Reading and checking what the user wrote: the project, its sources and its desks."""
