"""The only writers. Each operation locks and reloads its character, asks the engine, and writes."""
