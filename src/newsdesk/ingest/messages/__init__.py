"""Archives of e-mail-style messages: cut into raw messages, and those parsed into entries."""
