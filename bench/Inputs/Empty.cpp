// Compiling this takes only Clang's start-up, and so the plugin's.
