"""The process that runs a program: its executor, its watchdog and its sandbox."""
