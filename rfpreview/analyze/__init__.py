"""The `analyze` command: a report from files on disk, by the application's own functions, storing nothing."""
