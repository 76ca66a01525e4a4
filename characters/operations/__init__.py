"""Operations are the only writers. Each locks and reloads its rows, asks the engine, and writes."""
