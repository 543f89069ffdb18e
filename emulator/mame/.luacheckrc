std = "lua53"
max_line_length = 100
read_globals = { "manager", "emu" }
exclude_files = { "**/mame_api.lua" }
