command_sources += files('search.c')
