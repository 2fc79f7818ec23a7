"""The scenario language, which the console, script files and recordings share."""
